#include "tools/build/kernel/kernel_headers.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/build/host/include_folder.h"

namespace tilecheck {
namespace {

// How many of the folders in `name` are also in the path of `file`. Installing moves a header, so that "../add/add.h"
// is "add/op_kernel/add.h" in the repository and "lib/math/erf.h" is "adv_api/math/erf.h" in the SDK.
size_t FoldersInCommon(const std::filesystem::path& name, const std::filesystem::path& file) {
  return static_cast<size_t>(std::ranges::count_if(name.parent_path(), [&](const std::filesystem::path& folder) {
    return std::ranges::find(file, folder) != file.end();
  }));
}

}  // namespace

std::filesystem::path KernelHeaders::Find(const std::filesystem::path& name,
                                          const std::filesystem::path& includer) const {
  // Every operator of a run searches the same trees.
  static SourceLibrary library;
  const std::string arch_folder = fmt::format("arch{}", npu_arch_ / 100);
  std::filesystem::path best;
  std::tuple<size_t, bool, size_t, bool, bool, int64_t> best_rank;
  for (const std::filesystem::path& tree : trees_) {
    const auto& by_name = library.Tree(tree).by_name;
    const auto namesakes = by_name.find(name.filename());
    if (namesakes == by_name.end()) continue;
    for (const std::filesystem::path& file : namesakes->second) {
      const std::filesystem::path branch = Branch(file, includer);
      const std::filesystem::path inside = Branch(file, tree);
      if (HasComponent(branch, {"tests", "test", "stub", "examples", "op_api"}) || file == includer) continue;
      const bool for_device =
          HasComponent(inside, {"op_kernel", "kernel", "kernels", "basic_api", "adv_api", "atvoss"});
      // Elsewhere, a namesake is likelier to be the host's than what the kernel means.
      if (!for_device && (tree != trees_[0] || HasComponent(inside, {"op_host"}))) continue;
      const std::tuple rank(FoldersInCommon(name, inside), for_device, SharedDepth(file, includer),
                            !HasComponent(branch, {"experimental"}), HasComponent(inside, {arch_folder, "include"}),
                            -std::distance(inside.begin(), inside.end()));
      if (best.empty() || rank > best_rank) std::tie(best, best_rank) = std::tie(file, rank);
    }
  }
  return best;
}

bool KernelHeaders::Provide(const std::string& name, const std::filesystem::path& includer) {
  if (provided_.contains(name) || std::filesystem::path(name).is_absolute()) return false;
  provided_[name] = Find(std::filesystem::path(name).lexically_normal(), includer);
  return true;
}

std::vector<std::string> KernelHeaders::Flags(const std::filesystem::path& cache) const {
  if (provided_.empty()) return {};
  std::map<std::string, std::string> forwarders;
  for (const auto& [name, file] : provided_) {
    forwarders[name] = file.empty() ? "" : fmt::format("#include \"{}\"\n", file.string());
  }
  return {"-idirafter", StoreIncludeFolder(cache, forwarders)};
}

std::vector<std::string> KernelHeaders::Absent() const {
  std::vector<std::string> absent;
  for (const auto& [name, file] : provided_) {
    if (file.empty()) absent.push_back(name);
  }
  return absent;
}

}  // namespace tilecheck
