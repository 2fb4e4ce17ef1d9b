#include "tools/runners/worker/unset_watch.h"

#include <dlfcn.h>

#include <cstring>

#include "tools/runners/worker/fault_trap.h"

namespace tilecheck {
namespace {

struct UnsetState {
  std::optional<UnsetStandIn> stand_in;
  bool loaded = false;
} unset;

// The stack lies above the heap, and the callers' frames above ours.
bool IsLocalVariable(const void* address) { return address > __builtin_frame_address(0); }

// A constant may equal the pattern, and must not be written to.
bool IsInProgramImage(const void* address) {
  Dl_info image;
  return dladdr(address, &image) != 0;
}

}  // namespace

void WatchUnsetLoads(const std::optional<UnsetStandIn>& stand_in) { unset = {stand_in, false}; }

void NoteLoadOfPattern(void* address, size_t size) {
  if (!InOperatorCall() || (!IsLocalVariable(address) && IsInProgramImage(address))) return;
  unset.loaded = true;
  if (!unset.stand_in) return;
  if (!unset.stand_in->value) {
    std::memset(address, IsLocalVariable(address) ? 0 : kUsualHeapByte, size);
    return;
  }
  // A real value of one or two bytes can equal the pattern by chance, so those are only tried as a flag that is set.
  const uint64_t value = size < sizeof(uint32_t) ? 1 : *unset.stand_in->value;
  std::memcpy(address, &value, size);
}

bool LoadedUnset() { return unset.loaded; }

}  // namespace tilecheck
