#include "tools/build/project/kernel_options.h"

#include <algorithm>

#include "harness/model/names.h"

namespace tilecheck {

bool KernelOptionsCommand::AppliesTo(const std::string& type, const std::string& family) const {
  // A compute unit may be one chip of the family, such as ascend910b1.
  const auto is_of_family = [&](const std::string& unit) {
    return unit == family ||
           (unit.starts_with(family) && std::isdigit(static_cast<unsigned char>(unit[family.size()])) != 0);
  };
  return (op_type.empty() || FoldName(op_type) == FoldName(type)) &&
         (families.empty() || std::ranges::any_of(families, is_of_family));
}

std::optional<KernelOptionsCommand> ReadKernelOptions(const std::string& name, std::span<const std::string> words) {
  if (name != "add_ops_compile_options" && name != "npu_op_kernel_options" && name != "add_kernel_sources")
    return std::nullopt;
  constexpr std::string_view kKeywords[] = {"OP_NAME",    "COMPUTE_UNIT",   "COMPUTE_UNITS", "OPTIONS",
                                            "KERNEL_SRC", "SIMPLIFIED_KEY", "AUTO_SYNC",     "IMPL_MODE"};
  KernelOptionsCommand command;
  // The last word before any keyword names the operator too.
  std::string_view keyword = "OP_NAME";
  for (const std::string& word : words) {
    if (std::ranges::count(kKeywords, word) != 0) {
      keyword = word;
    } else if (keyword == "OP_NAME") {
      command.op_type = word == "ALL" ? "" : word;
    } else if (keyword.starts_with("COMPUTE_UNIT")) {
      command.families.push_back(Lowercase(word));
    } else if (keyword == "OPTIONS") {
      std::ranges::copy(Split(word, ' '), std::back_inserter(command.flags));
    }
  }
  return command;
}

}  // namespace tilecheck
