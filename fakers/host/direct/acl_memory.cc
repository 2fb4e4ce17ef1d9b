#include "fakers/host/direct/acl_memory.h"

#include <algorithm>
#include <cstring>

#include "fakers/host/direct/direct_call.h"
#include "fakers/host/direct/launch_log.h"
#include "fakers/host/direct/owned_memory.h"

namespace tilecheck::direct {
namespace {

// A program's data usually comes from files that a script of its own has yet to write. Its buffer then stays as it was
// allocated, and says nothing about what the kernel would get.
bool IsUnfilled(std::span<const uint8_t> bytes) {
  const auto block = OwnedMemory::Get().on_host.upper_bound(bytes.data());
  if (block == OwnedMemory::Get().on_host.begin()) return false;
  const Bytes& whole = std::prev(block)->second;
  return bytes.data() < whole.data() + whole.size() &&
         std::ranges::all_of(bytes, [](uint8_t byte) { return byte == OwnedMemory::kUnfilledByte; });
}

void CopyToHost(const DevicePlace& from, std::span<uint8_t> to) {
  const Allocation& source = *from.allocation;
  if (source.Read(static_cast<uint64_t>(from.offset), to)) return;
  if (to.size() == source.facts.bytes) MarkAsResult(source);
  StopAtUnknownContents(source);
}

}  // namespace

aclError CopyMemory(void* to, size_t capacity, const void* from, size_t bytes, const void* type_marker) {
  if (bytes == 0) return ACL_SUCCESS;
  const DevicePlace target = FindOnDevice(to);
  const DevicePlace source = FindOnDevice(from);
  if (to == nullptr || from == nullptr || bytes > capacity) return ACL_ERROR_INVALID_PARAM;
  if (target.allocation) RequireInside(target, bytes);
  if (source.allocation) RequireInside(source, bytes);
  const auto offset = static_cast<uint64_t>(target.offset);
  const std::span on_host(static_cast<const uint8_t*>(from), bytes);
  if (target.allocation && (source.allocation || IsUnfilled(on_host))) {
    target.allocation->Forget(offset, bytes);
  } else if (target.allocation) {
    target.allocation->Write(offset, on_host, type_marker);
  } else if (source.allocation) {
    CopyToHost(source, {static_cast<uint8_t*>(to), bytes});
  } else {
    std::memcpy(to, from, bytes);
  }
  return ACL_SUCCESS;
}

aclError MakeHandle(void** handle) {
  static char opaque;
  if (handle == nullptr) return ACL_ERROR_INVALID_PARAM;
  *handle = &opaque;
  return ACL_SUCCESS;
}

}  // namespace tilecheck::direct

aclError aclrtMalloc(void** address, size_t bytes, aclrtMemMallocPolicy) {
  if (address == nullptr || bytes == 0) return ACL_ERROR_INVALID_PARAM;
  const auto allocation = tilecheck::direct::AllocateOnDevice(bytes);
  if (!allocation) return ACL_ERROR_RT_MEMORY_ALLOCATION;
  *address = allocation->Address();
  tilecheck::direct::OwnedMemory::Get().on_device[*address] = allocation;
  return ACL_SUCCESS;
}

aclError aclrtFree(void* address) {
  return tilecheck::direct::OwnedMemory::Get().on_device.erase(address) != 0 ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM;
}

aclError aclrtMallocHost(void** address, size_t bytes) {
  using tilecheck::direct::OwnedMemory;
  if (address == nullptr || bytes == 0) return ACL_ERROR_INVALID_PARAM;
  tilecheck::Bytes block(bytes, OwnedMemory::kUnfilledByte);
  *address = block.data();
  OwnedMemory::Get().on_host[*address] = std::move(block);
  return ACL_SUCCESS;
}

aclError aclrtFreeHost(void* address) {
  return tilecheck::direct::OwnedMemory::Get().on_host.erase(address) != 0 ? ACL_SUCCESS : ACL_ERROR_INVALID_PARAM;
}

aclError aclrtMemset(void* address, size_t capacity, int32_t value, size_t bytes) {
  using namespace tilecheck::direct;
  if (address == nullptr || bytes > capacity) return ACL_ERROR_INVALID_PARAM;
  const DevicePlace place = FindOnDevice(address);
  if (!place.allocation) {
    std::memset(address, value, bytes);
    return ACL_SUCCESS;
  }
  RequireInside(place, bytes);
  if (value == 0 && bytes == place.allocation->facts.bytes) {
    place.allocation->Zero();
  } else {
    place.allocation->Forget(static_cast<uint64_t>(place.offset), bytes);
  }
  return ACL_SUCCESS;
}
