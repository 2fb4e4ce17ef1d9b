// Finds the headers that a kernel includes by the layout of an installed toolkit, in the source trees that the user
// has.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/build/host/source_tree.h"

namespace tilecheck {

class KernelHeaders {
 public:
  /// `trees` are the operator's repository and then the `--with` trees.
  KernelHeaders(Paths trees, uint64_t npu_arch) : trees_(std::move(trees)), npu_arch_(npu_arch) {}

  /// Makes `name`, which the compiler did not find from `includer`, stand for the likeliest file of that name. If there
  /// is none it stands for an empty file, which is enough for a header of the host's that the kernel does not use.
  /// Returns false if the name has been provided before.
  bool Provide(const std::string& name, const std::filesystem::path& includer);

  /// The flags that make the compiler find all that was provided. It stores files in `cache`.
  std::vector<std::string> Flags(const std::filesystem::path& cache) const;

  /// The names that were found nowhere.
  std::vector<std::string> Absent() const;

 private:
  std::filesystem::path Find(const std::filesystem::path& name, const std::filesystem::path& includer) const;

  Paths trees_;
  uint64_t npu_arch_;
  std::map<std::string, std::filesystem::path> provided_;
  std::set<std::filesystem::path> library_folders_;
};

}  // namespace tilecheck
