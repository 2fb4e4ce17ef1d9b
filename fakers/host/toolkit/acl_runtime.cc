#include "fakers/host/toolkit/acl_runtime.h"

#include <cstring>
#include <set>

#include "fakers/host/probe/observer.h"
#include "fakers/host/toolkit/active_chip.h"

namespace {

/// CANN 9.0.0 as aclsysGetVersionNum writes it.
constexpr uint64_t kFollowedCannVersion = 90000000;

using tilecheck::ChipUnderTest;

template <class Number>
aclError Answer(Number* out, uint64_t value) {
  if (out == nullptr) return ACL_ERROR_INVALID_PARAM;
  *out = static_cast<Number>(value);
  return ACL_SUCCESS;
}

rtError_t AnswerText(char* out, uint32_t capacity, const std::string& text) {
  if (out == nullptr || text.empty() || text.size() >= capacity) return ACL_ERROR_RT_PARAM_INVALID;
  std::memcpy(out, text.c_str(), text.size() + 1);
  return RT_ERROR_NONE;
}

}  // namespace

const char* aclrtGetSocName() {
  static std::set<std::string> names;  // Callers keep the pointer.
  return names.insert(ChipUnderTest().Soc()).first->c_str();
}

aclError aclrtGetDevice(int32_t* device) { return Answer(device, 0); }

aclError aclrtGetDeviceInfo(uint32_t, aclrtDevAttr attribute, int64_t* value) {
  const tilecheck::PlatformProfile& chip = ChipUnderTest();
  switch (attribute) {
    case ACL_DEV_ATTR_AICPU_CORE_NUM: return Answer(value, chip.Figure("SoCInfo", "ai_cpu_cnt"));
    case ACL_DEV_ATTR_AICORE_CORE_NUM: return Answer(value, chip.Figure("SoCInfo", "ai_core_cnt"));
    case ACL_DEV_ATTR_CUBE_CORE_NUM: return Answer(value, chip.CubeCores());
    case ACL_DEV_ATTR_VECTOR_CORE_NUM: return Answer(value, chip.Figure("SoCInfo", "vector_core_cnt"));
    case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE: return Answer(value, chip.UbBytes());
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE: return Answer(value, chip.MemoryBytes());
    case ACL_DEV_ATTR_L2_CACHE_SIZE: return Answer(value, chip.Figure("SoCInfo", "l2_size"));
    case ACL_DEV_ATTR_NPU_ARCH: return Answer(value, chip.NpuArch());
  }
  tilecheck::probe::Unsupported("this attribute of aclrtGetDeviceInfo");
}

aclError aclGetDeviceCapability(uint32_t device, aclDeviceInfo question, int64_t* value) {
  switch (question) {
    case ACL_DEVICE_INFO_AI_CORE_NUM: return aclrtGetDeviceInfo(device, ACL_DEV_ATTR_AICORE_CORE_NUM, value);
    case ACL_DEVICE_INFO_VECTOR_CORE_NUM: return aclrtGetDeviceInfo(device, ACL_DEV_ATTR_VECTOR_CORE_NUM, value);
    case ACL_DEVICE_INFO_L2_SIZE: return aclrtGetDeviceInfo(device, ACL_DEV_ATTR_L2_CACHE_SIZE, value);
  }
  return ACL_ERROR_INVALID_PARAM;
}

aclError aclrtGetResInCurrentThread(aclrtDevResLimitType cores, uint32_t* count) {
  return Answer(count, cores == ACL_RT_DEV_RES_CUBE_CORE ? ChipUnderTest().CubeCores() : ChipUnderTest().VectorCores());
}

aclError aclrtGetDeviceResLimit(int32_t, aclrtDevResLimitType cores, uint32_t* count) {
  return aclrtGetResInCurrentThread(cores, count);
}

aclError aclrtGetSysParamOpt(aclSysParamOpt option, int64_t* value) {
  if (option != ACL_OPT_DETERMINISTIC) tilecheck::probe::Unsupported("this option of aclrtGetSysParamOpt");
  const tilecheck::probe::Observer* observer = tilecheck::probe::CurrentObserver();
  const tilecheck::Case* running = observer != nullptr ? observer->running_case : nullptr;
  return Answer(value, running != nullptr ? std::max(running->deterministic, running->deterministic_level) : 0);
}

aclError aclrtCtxGetSysParamOpt(aclSysParamOpt option, int64_t* value) { return aclrtGetSysParamOpt(option, value); }

aclError aclsysGetVersionNum(const char* package, int32_t* version) {
  if (package == nullptr) return ACL_ERROR_INVALID_PARAM;
  const uint64_t stated = ChipUnderTest().Figure("tilecheck", "cann_version");
  return Answer(version, stated != 0 ? stated : kFollowedCannVersion);
}

rtError_t rtGetDevice(int32_t* device) { return aclrtGetDevice(device); }

rtError_t rtGetSocVersion(char* name, uint32_t capacity) { return AnswerText(name, capacity, ChipUnderTest().Soc()); }

rtError_t rtGetSocSpec(const char* section, const char* key, char* value, uint32_t capacity) {
  if (section == nullptr || key == nullptr) return ACL_ERROR_RT_PARAM_INVALID;
  return AnswerText(value, capacity, ChipUnderTest().Text(section, key));
}

rtError_t rtGetAiCoreCount(uint32_t* count) { return Answer(count, ChipUnderTest().Figure("SoCInfo", "ai_core_cnt")); }
