#include "fakers/host/direct/device_memory.h"

#include <algorithm>

#include "fakers/host/context/tensor.h"
#include "fakers/host/toolkit/active_chip.h"

namespace tilecheck::direct {
namespace {

// Tiling data and tables of indexes are far smaller. A larger copy is data, which steers no kernel.
constexpr size_t kMaxRememberedCopyBytes = 1 << 20;

std::vector<std::weak_ptr<Allocation>>& Slots() {
  static std::vector<std::weak_ptr<Allocation>> slots;
  return slots;
}

}  // namespace

void* Allocation::Address(int64_t offset) const { return reinterpret_cast<void*>(DevicePointer{slot, offset}.Word()); }

bool Allocation::Holds(int64_t offset, uint64_t bytes) const {
  return offset >= 0 && bytes <= facts.bytes && static_cast<uint64_t>(offset) <= facts.bytes - bytes;
}

void Allocation::Forget(uint64_t offset, uint64_t bytes) {
  facts.origin = DirectBuffer::Origin::kOther;
  std::map<uint64_t, Piece> remains;
  for (auto piece = pieces.begin(); piece != pieces.end() && piece->first < offset + bytes;) {
    const auto& [start, old] = *piece;
    const uint64_t end = start + old.bytes.size();
    if (end <= offset) {
      ++piece;
      continue;
    }
    const auto keep = [&, start = start, &old = old](uint64_t from, uint64_t to) {
      const auto first = old.bytes.begin() + static_cast<ptrdiff_t>(from - start);
      remains[from] = {Bytes(first, first + static_cast<ptrdiff_t>(to - from)), nullptr, old.call};
    };
    if (start < offset) keep(start, offset);
    if (end > offset + bytes) keep(offset + bytes, end);
    piece = pieces.erase(piece);
  }
  pieces.merge(remains);
}

void Allocation::Write(uint64_t offset, std::span<const uint8_t> bytes, const void* type_marker) {
  const bool stays_known = facts.origin == DirectBuffer::Origin::kZeros && bytes.size() <= kMaxRememberedCopyBytes;
  Forget(offset, bytes.size());
  if (stays_known) facts.origin = DirectBuffer::Origin::kZeros;
  if (bytes.empty() || bytes.size() > kMaxRememberedCopyBytes) return;
  pieces[offset] = {Bytes(bytes.begin(), bytes.end()), type_marker, CallNumber()};
}

void Allocation::Zero() {
  pieces.clear();
  facts.origin = DirectBuffer::Origin::kZeros;
  was_launched_on = false;
}

bool Allocation::Read(uint64_t offset, std::span<uint8_t> into) const {
  if (was_launched_on && facts.may_be_changed) return false;
  if (facts.origin == DirectBuffer::Origin::kInput) {
    // Asking tells the executor that the case needs a value here.
    const auto* contents =
        input_tensor != nullptr ? static_cast<const gert::Tensor*>(input_tensor)->GetData<uint8_t>() : nullptr;
    if (contents != nullptr) std::copy_n(contents + offset, into.size(), into.begin());
    return contents != nullptr;
  }
  for (const auto& [start, piece] : pieces) {
    if (start > offset || offset + into.size() > start + piece.bytes.size()) continue;
    std::copy_n(piece.bytes.begin() + static_cast<ptrdiff_t>(offset - start), into.size(), into.begin());
    return true;
  }
  if (facts.origin != DirectBuffer::Origin::kZeros || !pieces.empty()) return into.empty();
  std::ranges::fill(into, 0);
  return true;
}

std::shared_ptr<Allocation> AllocateOnDevice(uint64_t bytes) {
  auto& slots = Slots();
  const auto slot =
      static_cast<uint64_t>(std::ranges::find_if(slots, &std::weak_ptr<Allocation>::expired) - slots.begin());
  if (bytes > ChipUnderTest().MemoryBytes() || bytes >= DevicePointer::kStart) return nullptr;
  if (slot == DevicePointer::kSlots) probe::Unsupported("more than 4096 allocations on the device at once");
  if (slot == slots.size()) slots.emplace_back();
  auto allocation = std::make_shared<Allocation>(Allocation{.slot = slot, .facts = {.bytes = bytes}});
  slots[slot] = allocation;
  return allocation;
}

DevicePlace FindOnDevice(uint64_t address) {
  const std::optional<DevicePointer> pointer = DevicePointer::In(address);
  if (!pointer || pointer->buffer >= Slots().size()) return {};
  return {Slots()[pointer->buffer].lock(), pointer->offset};
}

DevicePlace FindOnDevice(const void* address) { return FindOnDevice(reinterpret_cast<uint64_t>(address)); }

uint64_t& CallNumber() {
  static uint64_t number = 0;
  return number;
}

}  // namespace tilecheck::direct
