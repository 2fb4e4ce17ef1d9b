// Stands in for the tiling headers of atvoss when no `--with` tree has them. It has what operators take from those
// without calling the library: the compile-info structs and one small helper.
#pragma once

#include <cstdint>

#include "fakers/host/context/shape.h"

namespace Ops::Base {

struct ElewiseCompileInfo {
  uint64_t coreNum = 0;
  uint64_t ubSize = 0;
};

struct BroadcastCompileInfo {
  bool isAscendC = false;
  uint64_t coreNum = 0;
  uint64_t ubSize = 0;
};

struct ReduceOpCompileInfo {
  uint64_t vectorCoreNum = 0;
  uint64_t ubSize = 0;
  uint64_t cacheLineSize = 0;
  uint64_t ubBlockSize = 0;
  uint64_t vRegSize = 0;
};

const gert::Shape& EnsureNotScalar(const gert::Shape& shape);

}  // namespace Ops::Base
