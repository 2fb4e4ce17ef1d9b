// A chip as the string maps that a tiling context carries. Copies of both classes share their contents, and until
// Init() they ignore what is set and find nothing.
#pragma once

#include <memory>

#include "fakers/host/platform/platform_figures.h"

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfosImpl;

class PlatFormInfos {
 public:
  using Section = std::map<std::string, std::string>;

  bool Init();

  bool GetPlatformRes(const std::string& label, const std::string& key, std::string& value);
  bool GetPlatformRes(const std::string& label, Section& section);
  void SetPlatformRes(const std::string& label, Section& section);
  bool GetPlatformResWithLock(const std::string& label, const std::string& key, std::string& value);
  bool GetPlatformResWithLock(const std::string& label, Section& section);
  bool GetPlatformResWithLock(std::map<std::string, Section>& sections);
  void SetPlatformResWithLock(const std::string& label, Section& section);

  uint32_t GetCoreNum() const { return core_num_; }
  uint32_t GetCoreNumWithLock() const { return core_num_; }
  uint32_t GetCoreNumByType(const std::string& core_type);
  void SetCoreNum(const uint32_t& count) { core_num_ = count; }
  void SetCoreNumByCoreType(const std::string& core_type);

  void GetLocalMemSize(const LocalMemType& memory, uint64_t& bytes);
  void GetLocalMemBw(const LocalMemType& memory, uint64_t& rate);

  IntrinsicDtypes GetAICoreIntrinsicDtype();
  IntrinsicDtypes GetVectorCoreIntrinsicDtype();
  IntrinsicDtypes GetFixPipeDtypeMap();
  void SetAICoreIntrinsicDtype(IntrinsicDtypes& dtypes);
  void SetVectorCoreIntrinsicDtype(IntrinsicDtypes& dtypes);
  void SetFixPipeDtypeMap(const IntrinsicDtypes& dtypes);

  /// Not implemented: CANN's encoding is a protobuf for the device.
  std::string SaveToBuffer();
  bool LoadFromBuffer(const char* buffer, size_t size);

  /// tilecheck's own: the contents, which are empty before Init().
  const PlatFormInfosImpl& Contents() const;

 private:
  uint32_t core_num_ = 0;
  std::shared_ptr<PlatFormInfosImpl> platform_infos_impl_;
};

class OptionalInfos {
 public:
  bool Init();
  std::string GetSocVersion();
  std::string GetCoreType();
  uint32_t GetAICoreNum();
  std::string GetL1FusionFlag();
  IntrinsicDtypes GetFixPipeDtypeMap();
  void SetSocVersion(std::string soc);
  void SetSocVersionWithLock(std::string soc);
  void SetCoreType(std::string core_type);
  void SetAICoreNum(uint32_t count);
  void SetL1FusionFlag(std::string flag);
  void SetFixPipeDtypeMap(const IntrinsicDtypes& dtypes);

 private:
  struct Contents;
  std::shared_ptr<Contents> contents_;
};

}  // namespace fe
