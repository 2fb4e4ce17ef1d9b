// The rules that most tiling plans share, one line each. See docs/properties.md.
#pragma once

#include <initializer_list>

#include "harness/property/call.h"

namespace tilecheck {

/// Every core but the last takes `per_core` and the last takes `last_core`: together exactly `total`, with no core
/// left empty. With nothing to do, anything goes.
void ExpectSplit(const Call& call, int64_t total, int64_t per_core, int64_t last_core);
/// As above, where the last core takes what is left.
void ExpectSplit(const Call& call, int64_t total, int64_t per_core);
/// As above, with a share for each core. Entries past the block dim are ignored.
void ExpectSplit(const Call& call, int64_t total, const Dims& shares);

/// As ExpectSplit, for `count` tiles in place of cores.
void ExpectTiles(const Call& call, int64_t total, int64_t count, int64_t tile, int64_t last_tile);

void ExpectFitsUb(const Call& call, int64_t bytes);

/// `size` is above zero and a multiple of `alignment`.
void ExpectAligned(const Call& call, int64_t size, int64_t alignment = 1);

/// The workspace at `index` has at least `bytes`.
void ExpectWorkspace(const Call& call, int64_t bytes, size_t index = 0);

/// If any tensor has more than INT32_MAX elements, the plan uses 64-bit indexes.
void ExpectWideIndex(const Call& call, bool is_wide);
/// As above, where these keys select the kernels with 64-bit indexes.
void ExpectWideKey(const Call& call, std::initializer_list<uint64_t> wide_keys);

/// One binary serves the case's whole shape bucket, so each corner of the bucket must tile without a fault. A corner
/// that is rejected is no fault.
void ExpectBucketCornersTile(const Call& call);

/// For TILECHECK_ANY_OUTCOME, on an operator that is declared partially supported: AI Core or the AICPU fall-back
/// takes the case.
void ExpectRunsSomewhere(const Call& call);

/// Tiling accepts the case, or refuses it. For TILECHECK_ANY_OUTCOME.
void ExpectAccepted(const Call& call);
void ExpectRejected(const Call& call);

}  // namespace tilecheck
