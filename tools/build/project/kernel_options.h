// The commands by which CANN's project templates give options to the compiler of an operator's kernel.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tilecheck {

struct KernelOptionsCommand {
  std::string op_type{};                ///< Empty for every operator.
  std::vector<std::string> families{};  ///< In lower case; empty for every chip.
  std::vector<std::string> flags{};

  bool AppliesTo(const std::string& type, const std::string& family) const;
};

/// Reads `add_ops_compile_options`, `npu_op_kernel_options` or `add_kernel_sources`. Nothing for any other command.
std::optional<KernelOptionsCommand> ReadKernelOptions(const std::string& name, std::span<const std::string> words);

}  // namespace tilecheck
