#include <tilecheck/property.h>

using namespace tilecheck;

const Dim B = Between(1, 64), S = Between(1, 4096), H = MultipleOf(16, 16, 16384);
const Domain kTransformer = Domain().Input("x", {B, S, H}).Optional("gamma", {H});

TILECHECK_ACCEPTS(TransformerShapes, kTransformer.Dtypes("x", {"float16"}));
TILECHECK_PROPERTY(SplitIsExact) { ExpectSplit(call, call["rows"], call["rows_per_core"], call["rows_last_core"]); }
TILECHECK_PROPERTY(TilesAreAligned) { ExpectAligned(call, call["tile_columns"] * call.ElementBytes("x"), 32); }
TILECHECK_PROPERTY(BuffersFit, kTransformer) { ExpectFitsUb(call, call["ub_bytes"]); }
