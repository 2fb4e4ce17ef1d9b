#include "tools/runners/kernel/kernel_library.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>

#include "harness/model/error.h"

namespace tilecheck::device {
namespace {

std::span<const ElfW(Phdr)> SegmentsAt(uint64_t start) {
  const auto* header = reinterpret_cast<const ElfW(Ehdr)*>(start);
  return {reinterpret_cast<const ElfW(Phdr)*>(start + header->e_phoff), header->e_phnum};
}

}  // namespace

KernelLibrary::KernelLibrary(const std::string& path) {
  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = handle == nullptr ? nullptr : dlsym(handle, "tilecheck_run_core");
  Dl_info info{};
  if (entry == nullptr || dladdr(entry, &info) == 0) throw HarnessError(dlerror());
  entry_ = reinterpret_cast<decltype(entry_)>(entry);
  start_ = reinterpret_cast<uint64_t>(info.dli_fbase);
  for (const ElfW(Phdr) & segment : SegmentsAt(start_)) {
    if (segment.p_type != PT_LOAD) continue;
    size_ = std::max<uint64_t>(size_, segment.p_vaddr + segment.p_memsz);
    if ((segment.p_flags & PF_W) == 0) continue;
    variables_.emplace_back(reinterpret_cast<uint8_t*>(start_ + segment.p_vaddr), segment.p_memsz);
  }
  initial_values_ = SaveVariables();
}

void KernelLibrary::RunCore(const uint64_t* arguments, uint64_t workspace) {
  RestoreVariables(initial_values_);
  entry_(arguments, workspace);
}

std::vector<uint8_t> KernelLibrary::SaveVariables() const {
  std::vector<uint8_t> saved;
  for (const std::span<uint8_t> memory : variables_) saved.insert(saved.end(), memory.begin(), memory.end());
  return saved;
}

void KernelLibrary::RestoreVariables(const std::vector<uint8_t>& saved) {
  const uint8_t* next = saved.data();
  for (const std::span<uint8_t> memory : variables_) {
    std::copy_n(next, memory.size(), memory.begin());
    next += memory.size();
  }
}

}  // namespace tilecheck::device
