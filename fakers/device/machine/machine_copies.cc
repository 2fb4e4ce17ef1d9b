// The machine's copies between global memory and the UB.
#include <dlfcn.h>

#include <algorithm>
#include <span>

#include "fakers/device/machine/addresses.h"
#include "fakers/device/machine/machine.h"

namespace tilecheck::device {
namespace {

// The counts and strides of a wrong plan can be anything. Nothing is this large, and sums of a few do not overflow.
constexpr int64_t kFarthestReach = int64_t{1} << 56;

std::span<const CopyLoop> LoopsOf(const Copy& copy) { return {copy.loops, copy.loop_count}; }

// From the lowest to the highest byte that the loops reach on one side of a copy.
Span Reach(int64_t start, uint64_t row_bytes, const Copy& copy, int64_t CopyLoop::* stride) {
  Span span{start, start + static_cast<int64_t>(std::min<uint64_t>(row_bytes, kFarthestReach))};
  for (const CopyLoop& loop : LoopsOf(copy)) {
    int64_t distance = 0;
    if (__builtin_mul_overflow(loop.count - 1, loop.*stride, &distance)) distance = kFarthestReach;
    (distance < 0 ? span.begin : span.end) += std::clamp(distance, -kFarthestReach, kFarthestReach);
  }
  return span;
}

// Calls `visit` with the global and the local offset of each pass through the loops.
template <class Visit>
void ForEachPass(std::span<const CopyLoop> loops, int64_t global, int64_t local, const Visit& visit) {
  if (loops.empty()) return visit(global, local);
  const CopyLoop& outermost = loops.back();
  for (uint64_t pass = 0; pass < outermost.count; ++pass) {
    ForEachPass(loops.first(loops.size() - 1), global, local, visit);
    global += outermost.global_stride;
    local += outermost.local_stride;
  }
}

}  // namespace

bool Machine::IsKernelConstant(uint64_t address) {
  Dl_info library;
  return !IsGlobal(address) && dladdr(reinterpret_cast<void*>(address & kAddressMask), &library) != 0;
}

void Machine::Transfer(const Copy& copy) {
  uint64_t bytes = copy.row_bytes;
  for (const CopyLoop& loop : LoopsOf(copy)) bytes *= loop.count;
  if (bytes == 0) return;
  const Span local = Reach(static_cast<int64_t>(copy.local), copy.local_row_bytes, copy, &CopyLoop::local_stride);
  if (!copy.to_global && IsKernelConstant(copy.global)) {
    return Touch(static_cast<uint64_t>(local.begin), static_cast<uint64_t>(local.Size()), kWrite, copy.buffer);
  }
  const uint32_t region = RequireRegion(copy.global);
  CountTraffic(bytes, copy.to_global);

  const bool in_ub =
      ub_.Check(static_cast<uint64_t>(local.begin), static_cast<uint64_t>(local.Size()),
                (copy.to_global ? kRead : kWrite) | (copy.block_aligned ? kBlockAligned : kRead), copy.buffer);
  const Span global = Reach(OffsetOf(copy.global), copy.row_bytes, copy, &CopyLoop::global_stride);
  const bool in_region = global_.Check(region, global, copy.to_global);
  if (in_region || launch_.trace) RecordRows(copy, region);

  if (copy.to_global || !in_ub) return;
  const Knowledge knowledge = in_region ? global_.KnowledgeOf(region) : Knowledge::kUnknown;
  ub_.Forget(static_cast<uint64_t>(local.begin), static_cast<uint64_t>(local.Size()),
             knowledge == Knowledge::kAssumed ? knowledge : Knowledge::kUnknown);
  if (knowledge == Knowledge::kAssumed) core_.assumed_from = global_.NameOf(region).c_str();
  if (knowledge == Knowledge::kReal) FillFromGlobal(copy, region);
}

// Only the set of bytes matters here, not their order. So the loops are turned to run forwards and sorted by stride,
// and those whose rows touch become part of the row. The innermost one that is left goes to the log as it is.
void Machine::RecordRows(const Copy& copy, uint32_t region) {
  Rows rows{.begin = OffsetOf(copy.global), .bytes = static_cast<int64_t>(copy.row_bytes)};
  std::array<CopyLoop, kMaxCopyLoops> storage;
  size_t count = 0;
  for (CopyLoop loop : LoopsOf(copy)) {
    if (loop.count == 1 || loop.global_stride == 0) continue;
    if (loop.global_stride < 0) {
      rows.begin += loop.global_stride * static_cast<int64_t>(loop.count - 1);
      loop.global_stride = -loop.global_stride;
    }
    storage[count++] = loop;
  }
  std::span<CopyLoop> loops(storage.data(), count);
  std::ranges::sort(loops, {}, &CopyLoop::global_stride);
  for (; !loops.empty() && rows.count == 1; loops = loops.subspan(1)) {
    if (loops[0].global_stride <= rows.bytes) {
      rows.bytes += loops[0].global_stride * static_cast<int64_t>(loops[0].count - 1);
    } else {
      rows.stride = loops[0].global_stride;
      rows.count = static_cast<int64_t>(loops[0].count);
    }
  }
  const Author author = CurrentAuthor(journal_.Site());
  ForEachPass(loops, rows.begin, 0, [&](int64_t begin, int64_t) {
    Charge();
    rows.begin = begin;
    global_.Record(region, rows, copy.to_global, author);
  });
}

void Machine::FillFromGlobal(const Copy& copy, uint32_t region) {
  const auto start = static_cast<int64_t>(copy.local + copy.left_padding);
  ForEachPass(LoopsOf(copy), OffsetOf(copy.global), start, [&](int64_t global, int64_t local) {
    Charge(1 + copy.row_bytes / kBlockBytes);
    global_.Read(region, global, copy.row_bytes, ub_.Overwrite(static_cast<uint64_t>(local), copy.row_bytes));
  });
}

void Machine::DropTail(uint64_t global, uint64_t bytes, bool to_global) {
  if (!IsGlobal(global)) return;
  const int64_t offset = OffsetOf(global);
  global_.RecordDropped(RequireRegion(global), {offset, offset + static_cast<int64_t>(bytes)}, to_global);
}

}  // namespace tilecheck::device
