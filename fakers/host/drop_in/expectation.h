// Compares a call's result with what a test of ops-math's kind expects, by that executor's rules.
#pragma once

#include <optional>

#include "fakers/host/drop_in/para_call.h"

namespace tilecheck {

enum class DataForm : uint8_t {
  kWords,        ///< Whole int64 words. The count of workspaces must match.
  kElementwise,  ///< A fixed 80 bytes. More workspaces may be expected than there are.
};

/// What is left empty is not compared.
struct Expectation {
  uint32_t status = 0;
  std::optional<uint64_t> key{};
  std::optional<std::string> data{};
  std::vector<size_t> workspaces{};
  DataForm form = DataForm::kWords;
};

/// One message for each output that differs. Adds to `result.warnings` what the rules let pass.
std::vector<std::string> FindMismatches(ParaResult& result, const Expectation& expected);

}  // namespace tilecheck
