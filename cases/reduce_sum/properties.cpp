#include <tilecheck/property.h>

using namespace tilecheck;

TILECHECK_PROPERTY(SplitIsExact) {
  const bool cores_share_each_sum = call.Key() % 10 == 2;
  const int64_t total = cores_share_each_sum ? call.DimOf("x", call.Attr("axis")) : call.Elements("y");
  ExpectSplit(call, total, call["split.per_core"], call["split.last_core"]);
}
TILECHECK_PROPERTY(BuffersFit) { ExpectFitsUb(call, call["tile_elements"] * call["buffer_count"] * 4); }
TILECHECK_PROPERTY(WorkspaceHoldsPartialSums) {
  if (call.Key() % 10 == 2) ExpectWorkspace(call, call.BlockDim() * call.Elements("y") * 4);
}
TILECHECK_PROPERTY(HugeTensorsGetWideIndexes) { ExpectWideKey(call, {10, 11, 12}); }
TILECHECK_PROPERTY(BucketCornersTile) { ExpectBucketCornersTile(call); }
TILECHECK_ANY_OUTCOME(RunsSomewhere) { ExpectRunsSomewhere(call); }
