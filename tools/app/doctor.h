// The use case `doctor`: finds each part of the toolchain, then builds and runs a tiny operator in every way that the
// other use cases do.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tools/app/session/backend.h"

namespace tilecheck {

struct Diagnosis {
  enum class State : uint8_t {
    kWorks,
    kBroken,
    kNotTried,  ///< Something that it needs is broken.
  };

  std::string name{};
  State state = State::kWorks;
  std::string detail{};  ///< What was found, or what is wrong.
  std::string fix{};     ///< For one that is broken, the command that installs what it lacks.
};

/// `done` is told of each as soon as it is known. If `with` is not empty, the rules of the kernel check are tried over
/// the SDK in it as well; it throws InputError if there is none.
std::vector<Diagnosis> Diagnose(Backend& backend, const std::vector<std::filesystem::path>& with,
                                const std::function<void(const Diagnosis&)>& done);

}  // namespace tilecheck
