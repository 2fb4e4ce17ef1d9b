// The view of a chip that Ascend C tiling functions use.
#pragma once

#include <csignal>
#include <cstdint>

#include "fakers/host/platform/npu_arch.h"

#define ASCENDC_ASSERT(condition, report) \
  do {                                    \
    if (!(condition)) {                   \
      report;                             \
      std::raise(SIGABRT);                \
    }                                     \
  } while (0)

namespace fe {
class PlatFormInfos;
}

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

enum class SocVersion {
  ASCEND910,
  ASCEND910B,
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_95 = ASCEND950,
  ASCEND910_55,
  AS31XM1 = ASCEND910_55,  // The two share a value in CANN too.
  ASCEND031,
  ASCEND035,
  ASCEND310,
  ASCEND610,
  ASCEND610Lite,
  ASCEND910_93,
  BS9SX1A,
  BS9SX2A,
  HI3796CV300CS,
  HI3796CV300ES,
  MC61AM21A,
  MC62,
  SD3403,
  KIRINX90,
  KIRIN9030,
  MC32DM11A,
  ASCEND350,
  RESERVED_VERSION = 99999,
};

enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

/// Borrows the platform. Every getter aborts if that is null.
class PlatformAscendC {
 public:
  explicit PlatformAscendC(fe::PlatFormInfos* platform) : platformInfo_(platform) {}

  uint32_t GetCoreNum() const;
  uint32_t GetCoreNumAic() const;
  uint32_t GetCoreNumAiv() const;
  uint32_t GetCoreNumVector() const;
  uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const;
  uint32_t CalcTschNumBlocks(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const;

  /// All ones on a chip that has no such workspace.
  uint32_t GetLibApiWorkSpaceSize() const;
  uint32_t GetResCubeGroupWorkSpaceSize() const;
  uint32_t GetResGroupBarrierWorkSpaceSize() const;

  void GetCoreMemSize(const CoreMemType& memory, uint64_t& bytes) const;
  void GetCoreMemBw(const CoreMemType& memory, uint64_t& rate) const;
  void ReserveLocalMemory(ReservedSize size);

  SocVersion GetSocVersion() const;
  NpuArch GetCurNpuArch() const;
  uint32_t GetVecRegLen() const;

 private:
  fe::PlatFormInfos& Platform() const;

  fe::PlatFormInfos* platformInfo_;
  uint32_t reservedMemSize_ = 0;
};

class PlatformAscendCManager {
 public:
  /// The chip of that name, or the one under test. Null if there is none.
  static PlatformAscendC* GetInstance(const char* soc = nullptr);
};

}  // namespace platform_ascendc
