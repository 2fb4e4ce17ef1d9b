#include "fakers/host/op_base/platform_util.h"

#include "fakers/host/log/log_levels.h"

namespace tilecheck {

uint32_t ReadFigure(fe::PlatFormInfos* platform, ChipFigure figure) {
  if (platform == nullptr) {
    TILECHECK_LOG(DLOG_ERROR, "the context is null or has no platform");
    return 0;
  }
  const platform_ascendc::PlatformAscendC chip(platform);
  if (figure == ChipFigure::kVectorCores) return chip.GetCoreNumAiv();
  if (figure == ChipFigure::kCubeCores) return chip.GetCoreNumAic();
  if (figure == ChipFigure::kLibraryWorkspace) return chip.GetLibApiWorkSpaceSize();
  uint64_t ub_bytes = 0;
  chip.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub_bytes);
  return static_cast<uint32_t>(ub_bytes);
}

}  // namespace tilecheck
