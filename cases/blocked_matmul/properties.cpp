#include <tilecheck/property.h>

using namespace tilecheck;

TILECHECK_PROPERTY(BlocksCoverK) {
  ExpectTiles(call, call.DimOf("a", -1), call["k.blocks"], call["k.block"], call["k.tail"]);
}
TILECHECK_PROPERTY(BlocksAreWholeFractals) { ExpectAligned(call, call["n.block"], 16); }
TILECHECK_PROPERTY(SplitIsExact) {
  const int64_t tasks = call["batch"] * call["m.blocks"] * call["n.blocks"] * call["k_parts"];
  ExpectSplit(call, tasks, call["split.per_core"], call["split.last_core"]);
}

const Dim M = Between(1, 512), N = Between(1, 512), K = Between(1, 100000);
TILECHECK_PROPERTY(WorkspaceHoldsPartialProducts, Domain().Input("a", {M, K}).Input("b", {K, N})) {
  if (call["k_parts"] > 1) ExpectWorkspace(call, call["k_parts"] * call.Elements("y") * 4);
}
