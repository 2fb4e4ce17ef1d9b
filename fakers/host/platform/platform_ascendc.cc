#include "fakers/host/platform/platform_ascendc.h"

#include <cstdlib>

#include "fakers/host/platform/platform_contents.h"
#include "fakers/host/probe/probe.h"

namespace platform_ascendc {
namespace {

constexpr uint32_t kMebibyte = 1 << 20;

}  // namespace

fe::PlatFormInfos& PlatformAscendC::Platform() const {
  if (platformInfo_ != nullptr) return *platformInfo_;
  tilecheck::probe::Log(3, "platform_ascendc.h", 0, "PlatformAscendC was made from a null platform");
  std::abort();
}

uint32_t PlatformAscendC::GetCoreNum() const { return Platform().GetCoreNum(); }
uint32_t PlatformAscendC::GetCoreNumAic() const { return Platform().Contents().cube_cores; }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return Platform().Contents().vector_cores; }
SocVersion PlatformAscendC::GetSocVersion() const { return Platform().Contents().soc; }
NpuArch PlatformAscendC::GetCurNpuArch() const { return Platform().Contents().arch; }
uint32_t PlatformAscendC::GetVecRegLen() const { return Platform().Contents().vector_register_bytes; }

uint32_t PlatformAscendC::GetCoreNumVector() const {
  return GetSocVersion() == SocVersion::ASCEND310P ? Platform().GetCoreNumByType("VectorCore") : 0;
}

uint32_t PlatformAscendC::CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const {
  return CalcTschNumBlocks(slices, cube_cores, vector_cores);
}

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const {
  const uint32_t vectors_per_cube = cube_cores == 0 ? 0 : vector_cores / cube_cores;
  if (vectors_per_cube == 0) return slices;
  const uint32_t blocks = (slices + vectors_per_cube - 1) / vectors_per_cube;
  return vectors_per_cube == 2 && blocks > cube_cores ? 0 : blocks;
}

uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const {
  switch (GetCurNpuArch()) {
    case NpuArch::DAV_RESV: return UINT32_MAX;
    case NpuArch::DAV_2201:
    case NpuArch::DAV_3510: return 16 * kMebibyte;
    default: return 2 * kMebibyte;
  }
}

uint32_t PlatformAscendC::GetResCubeGroupWorkSpaceSize() const {
  return GetSocVersion() == SocVersion::ASCEND910B ? kMebibyte : UINT32_MAX;
}

uint32_t PlatformAscendC::GetResGroupBarrierWorkSpaceSize() const { return GetResCubeGroupWorkSpaceSize(); }

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memory, uint64_t& bytes) const {
  const fe::PlatFormInfosImpl& chip = Platform().Contents();
  const auto index = static_cast<size_t>(memory);
  bytes = index < chip.memory_bytes.size() ? chip.memory_bytes[index] : 0;
  if (chip.soc == SocVersion::ASCEND910B && (memory == CoreMemType::UB || memory == CoreMemType::L1)) bytes -= 256;
  if (memory == CoreMemType::UB) bytes -= reservedMemSize_;
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& memory, uint64_t& rate) const {
  Platform().GetLocalMemBw(static_cast<fe::LocalMemType>(memory), rate);
}

void PlatformAscendC::ReserveLocalMemory(ReservedSize size) { reservedMemSize_ = 8192U << static_cast<int>(size); }

}  // namespace platform_ascendc
