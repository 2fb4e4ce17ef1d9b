#include "harness/checks/kernel_text/kernel_scan.h"

#include <algorithm>
#include <functional>

#include "harness/checks/kernel_text/barriers.h"
#include "harness/checks/kernel_text/key_tests.h"
#include "harness/checks/kernel_text/preprocessor.h"
#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

// Narrows the list to the files that satisfy `wanted`, unless none does.
template <class Wanted>
bool Prefer(Paths& files, Wanted wanted) {
  if (std::ranges::none_of(files, wanted)) return false;
  std::erase_if(files, std::not_fn(wanted));
  return true;
}

KernelFacts ScanEntry(const fs::path& entry, const fs::path& folder, uint64_t npu_arch) {
  Preprocessor preprocessor(npu_arch);
  const Tokens& kernel = preprocessor.Run(entry);
  KernelFacts facts = FindKeyTests(kernel);
  if (facts.keys && !preprocessor.MissingInclude().empty()) {
    facts = {.why_unknown = "the kernel includes " + preprocessor.MissingInclude() + ", which was not found"};
  }
  FindBarriers(kernel, folder, facts);
  return facts;
}

}  // namespace

Paths EntryFiles(const fs::path& folder, const OpSignature& signature, uint64_t npu_arch) {
  Paths files;
  std::error_code error;
  for (const auto& entry : fs::recursive_directory_iterator(folder / "op_kernel", error)) {
    if (entry.path().extension() == ".cpp" || entry.path().extension() == ".cc") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  const auto prefer_named = [&](const std::string& name) {
    return Prefer(files, [&](const fs::path& file) { return FoldName(file.stem().string()) == FoldName(name); });
  };
  // Among several files, none of which has the operator's name, any might be another operator's.
  const bool named = prefer_named(signature.kernel_file) || prefer_named(signature.type) ||
                     prefer_named(signature.type + "_kernel") || prefer_named(folder.filename().string());
  if (!named && files.size() > 1) return {};
  const std::string arch_folder = "arch" + std::to_string(npu_arch / 100);
  if (!Prefer(files, [&](const fs::path& file) { return file.parent_path().filename() == arch_folder; })) {
    Prefer(files, [](const fs::path& file) { return file.parent_path().filename() == "op_kernel"; });
  }
  return files;
}

KernelFacts ScanKernel(const fs::path& operator_folder, const OpSignature& signature, const PlatformProfile& profile) {
  const fs::path folder = fs::absolute(operator_folder / "op_kernel").lexically_normal().parent_path();
  const Paths entries = EntryFiles(folder, signature, profile.NpuArch());
  if (entries.size() != 1) {
    return {.why_unknown = (entries.empty() ? "no file" : "more than one file") +
                           (" in " + (folder / "op_kernel").string()) + " is named after " + signature.type};
  }
  try {
    return ScanEntry(entries[0], folder, profile.NpuArch());
  } catch (const InputError& unreadable) {
    return {.why_unknown = unreadable.what()};
  }
}

}  // namespace tilecheck
