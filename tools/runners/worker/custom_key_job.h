// Runs an operator's own GenSimplifiedKey function, which names its prebuilt binaries.
#pragma once

#include <string>

#include "harness/model/runner.h"

namespace tilecheck {

constexpr const char* kCustomKeyJob = "custom-key";

struct CustomKeyRequest {
  Case completed{};     ///< Bound, with the dtypes and formats of its outputs.
  std::string start{};  ///< What the buffer holds before the call.
  uint64_t milliseconds = 0;

  TILECHECK_FIELDS(completed, start, milliseconds)
};

struct CustomKeyAnswer {
  bool has_function = false;
  std::string key{};
  std::string failure{};  ///< Set in place of the key.

  TILECHECK_FIELDS(has_function, key, failure)
};

std::string RunCustomKeyJob(const std::string& request, Runner& runner);

}  // namespace tilecheck
