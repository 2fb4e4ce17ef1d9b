#include <tilecheck/property.h>

using namespace tilecheck;

// Bare numbers are named by their offsets: columns, rows per core, rows of the last core, and a tile's rows and
// columns.
TILECHECK_PROPERTY(SplitIsExact) {
  ExpectSplit(call, call["at_0"] == 0 ? 0 : call.Elements("x") / call["at_0"], call["at_8"], call["at_16"]);
}
TILECHECK_PROPERTY(TileIsAligned) { ExpectAligned(call, call["at_28"], 8); }
