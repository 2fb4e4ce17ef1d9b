// The machine's scalar loads and stores. A value that is not real reads as zero, and is harmless until it steers.
#include <cstring>
#include <utility>

#include "fakers/device/machine/addresses.h"
#include "fakers/device/machine/machine.h"

namespace tilecheck::device {

uint32_t Machine::SiteOf(uint64_t caller) {
  auto& [cached_caller, site] = site_by_caller_[caller / 4 % site_by_caller_.size()];
  if (cached_caller != caller) {
    cached_caller = caller;
    site = journal_.Site();
  }
  return site;
}

bool Machine::AccessGlobalScalar(uint64_t address, uint64_t bytes, bool is_write, uint64_t caller) {
  const uint32_t region = RequireRegion(address);
  const Rows rows{.begin = OffsetOf(address), .bytes = static_cast<int64_t>(bytes)};
  const bool inside = global_.Check(region, {rows.begin, rows.begin + rows.bytes}, is_write);
  // The plan is read by every core alike, and would hide how the work is shared.
  if (!is_write && launch_.regions[region].role == RegionRole::kParameters) return inside;
  CountTraffic(bytes, is_write);
  if (inside || launch_.trace) global_.Record(region, rows, is_write, CurrentAuthor(SiteOf(caller)));
  return inside;
}

void* Machine::Load(uint64_t address, uint64_t bytes, ValueUse use, uint32_t flow, uint64_t caller) {
  Knowledge knowledge = Knowledge::kUnknown;
  const char* source = nullptr;
  if (IsUnknownValue(address)) {
    source = reinterpret_cast<const char*>(address - kUnknownValueTag);
  } else if (IsInUb(address)) {
    if (ub_.Check(address, bytes, kRead, kNoBuffer) && !core_.ub_out_of_order)
      knowledge = ub_.KnowledgeOf(address, bytes);
    if (knowledge == Knowledge::kReal) return ub_.Contents(address);
    source = knowledge == Knowledge::kAssumed ? core_.assumed_from : "the UB that the model has not computed";
  } else {
    const bool inside = AccessGlobalScalar(address, bytes, false, caller);
    const auto region = static_cast<uint32_t>(RegionOf(address));
    if (inside) knowledge = global_.KnowledgeOf(region);
    if (knowledge == Knowledge::kReal) {
      global_.Read(region, OffsetOf(address), bytes, scratch_.data());
      return scratch_.data();
    }
    source = global_.NameOf(region).c_str();
  }
  if (knowledge > core_.loaded[flow]) {
    core_.loaded[flow] = knowledge;
    loaded_from_[flow] = source;
  }
  if (use == ValueUse::kSteers) Steer(knowledge, source);
  return std::memset(scratch_.data(), 0, bytes);
}

void* Machine::Store(uint64_t address, uint64_t bytes, ValueOrigin origin, uint32_t flow, uint64_t caller) {
  if (!IsInUb(address)) {
    // The atomic mode is the copy engine's, and a scalar store does not go through it.
    const bool atomic = std::exchange(core_.atomic, false);
    AccessGlobalScalar(address, bytes, true, caller);
    core_.atomic = atomic;
  } else if (ub_.Check(address, bytes, kWrite, kNoBuffer)) {
    if (origin == ValueOrigin::kComputed || core_.loaded[flow] == Knowledge::kReal)
      return ub_.Overwrite(address, bytes);
    ub_.Forget(address, bytes, std::max(core_.loaded[flow], ub_.KnowledgeOf(address, bytes)));
  }
  return scratch_.data();
}

void Machine::AtomicUpdate(uint64_t address, uint64_t bytes, uint64_t caller) {
  if (IsInUb(address)) return Touch(address, bytes, kWrite, kNoBuffer);
  const bool atomic = std::exchange(core_.atomic, true);
  AccessGlobalScalar(address, bytes, true, caller);
  core_.atomic = atomic;
}

}  // namespace tilecheck::device
