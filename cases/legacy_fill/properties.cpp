#include <tilecheck/property.h>

using namespace tilecheck;

TILECHECK_PROPERTY(SplitIsExact) {
  ExpectSplit(call, call.Elements("y"), call["split.per_core"], call["split.last_core"]);
}
TILECHECK_PROPERTY(BuffersFit) { ExpectFitsUb(call, call["tile_elements"] * call.ElementBytes("y")); }
