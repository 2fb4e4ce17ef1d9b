#include "fakers/host/platform/platform_infos.h"

#include "fakers/host/platform/platform_contents.h"
#include "fakers/host/probe/probe.h"

namespace fe {

bool PlatFormInfos::Init() {
  platform_infos_impl_ = std::make_shared<PlatFormInfosImpl>();
  return true;
}

const PlatFormInfosImpl& PlatFormInfos::Contents() const {
  static const PlatFormInfosImpl kEmpty;
  return platform_infos_impl_ ? *platform_infos_impl_ : kEmpty;
}

// Before Init(), CANN's look-ups report success and write nothing.
bool PlatFormInfos::GetPlatformRes(const std::string& label, const std::string& key, std::string& value) {
  const auto& sections = Contents().chip.sections;
  const auto section = sections.find(label);
  if (section == sections.end()) return !platform_infos_impl_;
  const auto figure = section->second.find(key);
  if (figure == section->second.end()) return false;
  value = figure->second;
  return true;
}

bool PlatFormInfos::GetPlatformRes(const std::string& label, Section& section) {
  const auto& sections = Contents().chip.sections;
  const auto found = sections.find(label);
  if (found == sections.end()) return !platform_infos_impl_;
  section = found->second;
  return true;
}

void PlatFormInfos::SetPlatformRes(const std::string& label, Section& section) {
  if (!platform_infos_impl_) return;
  platform_infos_impl_->chip.sections[label] = section;
  platform_infos_impl_->Refresh();
}

bool PlatFormInfos::GetPlatformResWithLock(const std::string& label, const std::string& key, std::string& value) {
  return GetPlatformRes(label, key, value);
}

bool PlatFormInfos::GetPlatformResWithLock(const std::string& label, Section& section) {
  return GetPlatformRes(label, section);
}

bool PlatFormInfos::GetPlatformResWithLock(std::map<std::string, Section>& sections) {
  if (platform_infos_impl_) sections = platform_infos_impl_->chip.sections;
  return true;
}

void PlatFormInfos::SetPlatformResWithLock(const std::string& label, Section& section) {
  SetPlatformRes(label, section);
}

uint32_t PlatFormInfos::GetCoreNumByType(const std::string& core_type) {
  const bool vector = core_type == "VectorCore" || core_type == "AIV";
  return static_cast<uint32_t>(Contents().chip.Figure("SoCInfo", vector ? "vector_core_cnt" : "ai_core_cnt"));
}

void PlatFormInfos::SetCoreNumByCoreType(const std::string& core_type) {
  const bool mixed_vector = core_type == "MIX_AIV" || core_type == "MIX_VECTOR_CORE";
  const bool mixed = mixed_vector || core_type == "MIX" || core_type == "MIX_AICORE" || core_type == "MIX_AIC_AIV";
  const tilecheck::PlatformProfile& chip = Contents().chip;
  core_num_ = mixed && !chip.Text("SoCInfo", "mix_vector_core_cnt").empty()
                  ? static_cast<uint32_t>(chip.Figure("SoCInfo", "mix_vector_core_cnt"))
                  : GetCoreNumByType(mixed_vector ? "VectorCore" : core_type);
}

void PlatFormInfos::GetLocalMemSize(const LocalMemType& memory, uint64_t& bytes) {
  const auto index = static_cast<size_t>(memory);
  bytes = index < static_cast<size_t>(LocalMemType::RESERVED) ? Contents().memory_bytes[index] : 0;
}

void PlatFormInfos::GetLocalMemBw(const LocalMemType& memory, uint64_t& rate) {
  const char* key = memory == LocalMemType::L2 ? "l2_rate" : "ddr_rate";
  const bool rated = memory == LocalMemType::L2 || memory == LocalMemType::HBM;
  rate = rated ? Contents().chip.Figure("AICoreMemoryRates", key) : 0;
}

IntrinsicDtypes PlatFormInfos::GetAICoreIntrinsicDtype() { return Contents().ai_core_intrinsics; }
IntrinsicDtypes PlatFormInfos::GetVectorCoreIntrinsicDtype() { return Contents().vector_core_intrinsics; }
IntrinsicDtypes PlatFormInfos::GetFixPipeDtypeMap() { return Contents().fix_pipe_intrinsics; }

void PlatFormInfos::SetAICoreIntrinsicDtype(IntrinsicDtypes& dtypes) {
  if (platform_infos_impl_) platform_infos_impl_->ai_core_intrinsics = dtypes;
}

void PlatFormInfos::SetVectorCoreIntrinsicDtype(IntrinsicDtypes& dtypes) {
  if (platform_infos_impl_) platform_infos_impl_->vector_core_intrinsics = dtypes;
}

void PlatFormInfos::SetFixPipeDtypeMap(const IntrinsicDtypes& dtypes) {
  if (platform_infos_impl_) platform_infos_impl_->fix_pipe_intrinsics = dtypes;
}

std::string PlatFormInfos::SaveToBuffer() { tilecheck::probe::Unsupported("fe::PlatFormInfos::SaveToBuffer"); }

bool PlatFormInfos::LoadFromBuffer(const char*, size_t) {
  tilecheck::probe::Unsupported("fe::PlatFormInfos::LoadFromBuffer");
}

struct OptionalInfos::Contents : OptionalInfo {
  IntrinsicDtypes fix_pipe_intrinsics;
};

bool OptionalInfos::Init() {
  contents_ = std::make_shared<Contents>();
  return true;
}

std::string OptionalInfos::GetSocVersion() { return contents_ ? contents_->soc_version : ""; }
std::string OptionalInfos::GetCoreType() { return contents_ ? contents_->core_type : ""; }
uint32_t OptionalInfos::GetAICoreNum() { return contents_ ? contents_->ai_core_num : 0; }
std::string OptionalInfos::GetL1FusionFlag() { return contents_ ? contents_->l1_fusion_flag : ""; }
IntrinsicDtypes OptionalInfos::GetFixPipeDtypeMap() {
  return contents_ ? contents_->fix_pipe_intrinsics : IntrinsicDtypes();
}
void OptionalInfos::SetSocVersionWithLock(std::string soc) { SetSocVersion(std::move(soc)); }

void OptionalInfos::SetSocVersion(std::string soc) {
  if (contents_) contents_->soc_version = std::move(soc);
}

void OptionalInfos::SetCoreType(std::string core_type) {
  if (contents_) contents_->core_type = std::move(core_type);
}

void OptionalInfos::SetAICoreNum(uint32_t count) {
  if (contents_) contents_->ai_core_num = count;
}

void OptionalInfos::SetL1FusionFlag(std::string flag) {
  if (contents_) contents_->l1_fusion_flag = std::move(flag);
}

void OptionalInfos::SetFixPipeDtypeMap(const IntrinsicDtypes& dtypes) {
  if (contents_) contents_->fix_pipe_intrinsics = dtypes;
}

}  // namespace fe
