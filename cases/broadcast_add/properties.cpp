#include <tilecheck/property.h>

using namespace tilecheck;

TILECHECK_PROPERTY(SplitIsExact) {
  ExpectSplit(call, call.Elements("y"), call["split.per_core"], call["split.last_core"]);
}
TILECHECK_PROPERTY(BuffersFit) {
  ExpectFitsUb(call, call["tile_elements"] * call["buffer_count"] * call.ElementBytes("y"));
}
TILECHECK_PROPERTY(HugeTensorsGetWideIndexes) { ExpectWideKey(call, {2, 3}); }

const Shape kFull = AnyRank(0, 4, Between(1, 200));
TILECHECK_ACCEPTS(AnyBroadcast, Domain().Input("x1", kFull).Input("x2", Broadcast(kFull)));

const Dim kWidth = Between(2, 1000);
TILECHECK_REJECTS(MismatchedWidths, Domain().Input("x1", {kWidth}).Input("x2", {kWidth + Between(1, 8)}));
