#include <tilecheck/property.h>

using namespace tilecheck;

TILECHECK_PROPERTY(SplitIsExact) {
  ExpectSplit(call, call.Key() >= 200 ? call["row_bytes"] : call["rows"], call["per_core"], call["last_core"]);
}
TILECHECK_PROPERTY(RowsMakeTheOutput) {
  TILECHECK_EXPECT(call["rows"] * call["row_bytes"] == call.Elements("y") * call.ElementBytes("y"));
}
TILECHECK_PROPERTY(BuffersFit) { ExpectFitsUb(call, call["buffer_bytes"] * call["buffer_count"]); }
TILECHECK_PROPERTY(BuffersAreAligned) { ExpectAligned(call, call["buffer_bytes"], 32); }

Domain Parts(const Dim& count) {
  return Domain().List("x", count, {Between(1, 4096), Each(Between(0, 512))}).Attr("axis", OneOf({1, -1}));
}
TILECHECK_ACCEPTS(UpTo16Parts, Parts(Between(1, 16)));
TILECHECK_REJECTS(MoreParts, Parts(Between(17, 40)));
