// What the vector samples need to know of a chip.
#pragma once

#include <cstdint>

#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace samples {

struct VectorChip {
  int64_t cores;
  int64_t ub_bytes;
  size_t library_workspace_bytes;

  bool Usable() const { return cores > 0 && ub_bytes >= 4096; }
};

inline VectorChip ReadVectorChip(fe::PlatFormInfos* platform_info) {
  const platform_ascendc::PlatformAscendC platform(platform_info);
  uint64_t ub_bytes = 0;
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub_bytes);
  return {platform.GetCoreNumAiv(), static_cast<int64_t>(ub_bytes), platform.GetLibApiWorkSpaceSize()};
}

/// A TilingParse function whose compile info is a VectorChip.
inline ge::graphStatus ParseVectorChip(gert::TilingParseContext* context) {
  auto* chip = context->GetCompiledInfo<VectorChip>();
  *chip = ReadVectorChip(context->GetPlatformInfo());
  return chip->Usable() ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

}  // namespace samples
