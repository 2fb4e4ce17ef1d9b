#include <tilecheck/property.h>

using namespace tilecheck;

TILECHECK_PROPERTY(SplitIsExact) {
  ExpectSplit(call, call.Elements("y"), call["split.per_core"], call["split.last_core"]);
}
TILECHECK_PROPERTY(BuffersFit) {
  ExpectFitsUb(call, call["tile_elements"] * call["buffer_count"] * call.ElementBytes("x"));
}
TILECHECK_PROPERTY(HugeTensorsGetWideIndexes) { ExpectWideKey(call, {11, 12}); }

const Dim kLength = Between(1, 100000), kStart = Between(0, kLength - 1);
const Domain kVector = Domain().Input("x", {kLength}).Constant("offsets", {kStart});
TILECHECK_ACCEPTS(WindowsInside, kVector.Constant("size", {Between(1, kLength - kStart)}));
TILECHECK_REJECTS(WindowsPastTheEnd, kVector.Constant("size", {kLength - kStart + Between(1, 100)}));
