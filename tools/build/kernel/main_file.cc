#include "tools/build/kernel/main_file.h"

#include <fmt/format.h>

#include <ranges>

#include "tools/build/kernel/variant.h"

namespace tilecheck {
namespace {

std::string HostsStruct(const KernelSource& source, uint64_t key) {
  const auto& registered = source.tiling_classes.registered;
  auto found = registered.find(fmt::format("{}_{}", source.signature.type, key));
  if (found == registered.end()) found = registered.find(source.signature.type);
  return found == registered.end() ? "" : found->second;
}

// The host aligns each class, and pads its end, to 8 bytes. That holds for the SDK's own too, such as TCubeTiling.
std::string PlainStruct(const TilingClass& tiling_class) {
  std::string text = fmt::format("struct alignas(8) {} {{\n", tiling_class.name);
  for (const TilingClass::Member& member : tiling_class.members) {
    text += fmt::format("  {} {}{};\n",
                        member.nested_class.empty() ? KernelTypeName(member.type) : "alignas(8) " + member.nested_class,
                        member.name, member.count == 0 ? "" : fmt::format("[{}]", member.count));
  }
  return text + "};\n";
}

}  // namespace

std::string TextBeforeKernel(const KernelSource& source, const KernelSurvey& survey, uint64_t key,
                             const std::set<std::string>& sdk_structs) {
  const std::string tiling_struct = survey.tiling_struct.empty() ? HostsStruct(source, key) : survey.tiling_struct;
  std::set<std::string> wanted = survey.names_used;
  if (wanted.contains("TILECHECK_TILING_STRUCT")) {
    if (tiling_struct.empty()) {
      throw KernelSkipped(fmt::format(
          "it calls GET_TILING_DATA, but neither REGISTER_TILING_DEFAULT nor REGISTER_TILING_DATA_CLASS names a "
          "struct for the key {}",
          key));
    }
    wanted.insert(tiling_struct);
  }
  // Going backwards, a class is met before those that it holds.
  std::string structs;
  for (const TilingClass& tiling_class : std::views::reverse(source.tiling_classes.classes)) {
    const std::string& name = tiling_class.name;
    if (!wanted.contains(name) || survey.structs_defined.contains(name) || sdk_structs.contains(name)) continue;
    structs.insert(0, PlainStruct(tiling_class));
    for (const TilingClass::Member& member : tiling_class.members) wanted.insert(member.nested_class);
  }
  return fmt::format("{}#define TILECHECK_TILING_STRUCT {}\n", structs, tiling_struct);
}

std::string TextAfterKernel(const KernelSurvey& survey) { return fmt::format("TILECHECK_ENTRY({})\n", survey.entry); }

}  // namespace tilecheck
