// What a PlatFormInfos holds. Operators never see it.
#pragma once

#include <array>

#include "fakers/host/platform/platform_ascendc.h"
#include "fakers/host/platform/platform_infos.h"
#include "harness/model/platform_profile.h"

namespace fe {

class PlatFormInfosImpl {
 public:
  /// Parses the figures below out of `chip`. Tiling functions ask for them on every call.
  void Refresh();

  tilecheck::PlatformProfile chip;
  IntrinsicDtypes ai_core_intrinsics;
  IntrinsicDtypes vector_core_intrinsics;
  IntrinsicDtypes fix_pipe_intrinsics;

  std::array<uint64_t, static_cast<size_t>(platform_ascendc::CoreMemType::RESERVED)> memory_bytes{};
  uint32_t cube_cores = 0;
  uint32_t vector_cores = 0;
  uint32_t vector_register_bytes = 0;
  platform_ascendc::SocVersion soc = platform_ascendc::SocVersion::RESERVED_VERSION;
  NpuArch arch = NpuArch::DAV_RESV;
};

}  // namespace fe
