#include "tools/build/kernel/kernel_headers.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/files/text_file.h"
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

// "lib/include" for "lib/include/cat/gemm.h" and "cat/gemm.h". It is empty unless the file lies in a folder `include`
// under just that name, as the headers of a library do.
std::filesystem::path IncludeFolderOf(const std::filesystem::path& file, const std::filesystem::path& name) {
  const std::string ending = "/include/" + name.string();
  const std::string path = file.string();
  return name.has_parent_path() && path.ends_with(ending) ? path.substr(0, path.size() - name.string().size() - 1) : "";
}

// Whether it is a header of a library for kernels, such as catlass. The host's libraries lie in such folders too, but
// have no device code.
bool IsOfLibrary(const std::filesystem::path& file, const std::filesystem::path& name) {
  const std::filesystem::path folder = IncludeFolderOf(file, name);
  if (folder.empty()) return false;
  const auto has_device_code = [](const std::filesystem::directory_entry& header) {
    if (!header.is_regular_file()) return false;
    const std::string text = ReadFile(header);
    return text.find("__aicore__") != std::string::npos || text.find("AscendC::") != std::string::npos;
  };
  return std::ranges::any_of(std::filesystem::recursive_directory_iterator(folder / *name.begin()), has_device_code);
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
          HasComponent(inside, {"op_kernel", "kernel", "kernels", "basic_api", "adv_api", "std", "atvoss"}) ||
          IsOfLibrary(file, name);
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
  const std::filesystem::path& file = provided_[name] = Find(std::filesystem::path(name).lexically_normal(), includer);
  // A library has hundreds of headers, and each that is missing would take another run of the preprocessor.
  if (IsOfLibrary(file, name)) library_folders_.insert(IncludeFolderOf(file, name));
  return true;
}

std::vector<std::string> KernelHeaders::Flags(const std::filesystem::path& cache) const {
  if (provided_.empty()) return {};
  std::map<std::string, std::string> forwarders;
  for (const auto& [name, file] : provided_) {
    forwarders[name] = file.empty() ? "" : fmt::format("#include \"{}\"\n", file.string());
  }
  std::vector<std::string> flags = {"-idirafter", StoreIncludeFolder(cache, forwarders)};
  for (const std::filesystem::path& folder : library_folders_) flags.insert(flags.end(), {"-idirafter", folder});
  return flags;
}

std::vector<std::string> KernelHeaders::Absent() const {
  std::vector<std::string> absent;
  for (const auto& [name, file] : provided_) {
    if (file.empty()) absent.push_back(name);
  }
  return absent;
}

}  // namespace tilecheck
