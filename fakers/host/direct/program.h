// A program whose `main` launches kernels, as an operator without inputs.
#pragma once

#include <type_traits>

namespace tilecheck::direct {

int RegisterProgram(const char* type, void (*run)(int count, char** arguments), const char* file = __builtin_FILE(),
                    int line = __builtin_LINE());

/// `main` may take the arguments or not.
template <auto kMain>
void RunMain(int count, char** arguments) {
  if constexpr (std::is_invocable_v<decltype(kMain)>) {
    kMain();
  } else if constexpr (std::is_invocable_v<decltype(kMain), int, char**>) {
    kMain(count, arguments);
  } else {
    kMain(count, const_cast<const char**>(arguments));
  }
}

}  // namespace tilecheck::direct
