#include "harness/property/ready_made.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/aicpu/engine.h"
#include "harness/buckets/corners.h"

namespace tilecheck {
namespace {

// The numbers of a wrong plan may be anything, so sums and products stop at the limits of their type.
int64_t Plus(int64_t a, int64_t b) {
  int64_t sum = 0;
  return !__builtin_add_overflow(a, b, &sum) ? sum : a < 0 ? INT64_MIN : INT64_MAX;
}
int64_t Times(int64_t a, int64_t b) {
  int64_t product = 0;
  return !__builtin_mul_overflow(a, b, &product) ? product : (a < 0) != (b < 0) ? INT64_MIN : INT64_MAX;
}

template <class... Arguments>
void Fail(const Call& call, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  call.Expect(false, fmt::format(format, std::forward<Arguments>(arguments)...));
}

void ExpectCover(const Call& call, const char* unit, int64_t total, int64_t count, int64_t each, int64_t last) {
  if (total == 0) return;
  const int64_t covered = Plus(Times(count - 1, each), last);
  if (count < 1 || last <= 0 || (count > 1 && each <= 0)) {
    Fail(call, "a {} has no work: {} {}s take {} each and the last {}, of {}", unit, count, unit, each, last, total);
  } else if (covered != total) {
    Fail(call, "the split covers {} of {}: {} {}s take {} each and the last {}", covered, total, count, unit, each,
         last);
  }
}

}  // namespace

void ExpectSplit(const Call& call, int64_t total, int64_t per_core, int64_t last_core) {
  ExpectCover(call, "core", total, call.BlockDim(), per_core, last_core);
}

void ExpectSplit(const Call& call, int64_t total, int64_t per_core) {
  ExpectSplit(call, total, per_core, std::min(per_core, Plus(total, Times(1 - call.BlockDim(), per_core))));
}

void ExpectSplit(const Call& call, int64_t total, const Dims& shares) {
  if (total == 0) return;
  int64_t covered = 0;
  for (int64_t core = 0; core < call.BlockDim(); ++core) {
    const int64_t share = core < std::ssize(shares) ? shares[static_cast<size_t>(core)] : 0;
    if (share <= 0) return Fail(call, "core {} of {} has no work", core, call.BlockDim());
    covered = Plus(covered, share);
  }
  if (covered != total) Fail(call, "the shares of {} cores cover {} of {}", call.BlockDim(), covered, total);
}

void ExpectTiles(const Call& call, int64_t total, int64_t count, int64_t tile, int64_t last_tile) {
  ExpectCover(call, "tile", total, count, tile, last_tile);
}

void ExpectFitsUb(const Call& call, int64_t bytes) {
  if (bytes < 0 || bytes > call.UbBytes()) Fail(call, "the buffers take {} bytes of a UB of {}", bytes, call.UbBytes());
}

void ExpectAligned(const Call& call, int64_t size, int64_t alignment) {
  if (size <= 0) return Fail(call, "the size {} is not positive", size);
  if (alignment <= 0 || size % alignment != 0) Fail(call, "the size {} is not a multiple of {}", size, alignment);
}

void ExpectWorkspace(const Call& call, int64_t bytes, size_t index) {
  const std::vector<uint64_t>& sizes = call.Result().plan.workspaces;
  const uint64_t size = index < sizes.size() ? sizes[index] : 0;
  if (size < static_cast<uint64_t>(bytes))
    Fail(call, "workspace {} has {} bytes, but {} are needed", index, size, bytes);
}

void ExpectWideIndex(const Call& call, bool is_wide) {
  if (is_wide || call.Result().input_class == InputClass::kEmpty) return;

  for (const auto* ports : {&call.TheCase().inputs, &call.Result().outputs}) {
    for (const Port& port : *ports) {
      for (const Tensor& tensor : port.tensors) {
        const int64_t count = ElementCount(tensor.shape).value_or(0);
        if (count > INT32_MAX)
          return Fail(call, "{} has {} elements, but the plan (key {}) uses 32-bit indexes", port.name, count,
                      call.Key());
      }
    }
  }
}

void ExpectWideKey(const Call& call, std::initializer_list<uint64_t> wide_keys) {
  ExpectWideIndex(call, std::ranges::find(wide_keys, call.Key()) != wide_keys.end());
}

void ExpectBucketCornersTile(const Call& call) {
  for (const Case& corner : BucketCorners(call.TheCase(), call.Signature())) {
    const Outcome outcome = call.Run(corner);
    if (outcome.input_class > InputClass::kLarge) continue;
    const auto fault = std::ranges::find(outcome.findings, Severity::kError, &Finding::severity);
    if (fault == outcome.findings.end() || outcome.status == Status::kRejected) continue;
    return Fail(call, "the corner {} of the same bucket has a {} fault: {}", ToString(corner), ToString(fault->kind),
                fault->message);
  }
}

void ExpectRunsSomewhere(const Call& call) {
  if (!RunsNowhere(call.TheCase(), call.Result())) return;
  Fail(call, "runs nowhere: {}", ChooseEngine(call.TheCase(), call.Result(), Support::kPartial).reason);
}

void ExpectAccepted(const Call& call) {
  const Outcome& outcome = call.Result();
  if (outcome.Accepted()) return;
  Fail(call, "must be accepted, but was {} in {}{}", ToString(outcome.status), ToString(outcome.stage),
       outcome.Reason().empty() ? "" : ": " + outcome.Reason());
}

void ExpectRejected(const Call& call) {
  if (call.Result().status != Status::kRejected)
    Fail(call, "must be rejected, but was {}", ToString(call.Result().status));
}

}  // namespace tilecheck
