// The questions about the device that tiling puts to AscendCL and to the runtime. The device is the chip under test.
// Whatever would move data or start work is not declared.
#pragma once

#include <cstddef>
#include <cstdint>

using aclError = int;
using aclrtStream = void*;
using aclrtContext = void*;
using aclrtEvent = void*;
using rtError_t = int32_t;
using rtStream_t = void*;

constexpr aclError ACL_SUCCESS = 0;
constexpr aclError ACL_ERROR_NONE = 0;
constexpr aclError ACL_ERROR_INVALID_PARAM = 100000;
constexpr rtError_t RT_ERROR_NONE = 0;
constexpr rtError_t ACL_ERROR_RT_PARAM_INVALID = 107000;

enum aclrtDevAttr {
  ACL_DEV_ATTR_AICPU_CORE_NUM = 1,
  ACL_DEV_ATTR_AICORE_CORE_NUM = 101,
  ACL_DEV_ATTR_CUBE_CORE_NUM = 102,
  ACL_DEV_ATTR_VECTOR_CORE_NUM = 201,
  ACL_DEV_ATTR_LOCAL_MEM_PER_VECTOR_CORE = 204,
  ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE = 204,
  ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE = 301,
  ACL_DEV_ATTR_L2_CACHE_SIZE = 302,
  ACL_DEV_ATTR_NPU_ARCH = 601,
};
enum aclDeviceInfo { ACL_DEVICE_INFO_AI_CORE_NUM, ACL_DEVICE_INFO_VECTOR_CORE_NUM, ACL_DEVICE_INFO_L2_SIZE };
enum aclrtDevResLimitType { ACL_RT_DEV_RES_CUBE_CORE, ACL_RT_DEV_RES_VECTOR_CORE };
enum aclSysParamOpt { ACL_OPT_DETERMINISTIC };

extern "C" {

const char* aclrtGetSocName();
aclError aclrtGetDevice(int32_t* device);
aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t* value);
aclError aclGetDeviceCapability(uint32_t device, aclDeviceInfo question, int64_t* value);
aclError aclrtGetResInCurrentThread(aclrtDevResLimitType cores, uint32_t* count);
aclError aclrtGetDeviceResLimit(int32_t device, aclrtDevResLimitType cores, uint32_t* count);
aclError aclrtGetSysParamOpt(aclSysParamOpt option, int64_t* value);
aclError aclrtCtxGetSysParamOpt(aclSysParamOpt option, int64_t* value);
/// Every package has the profile's `tilecheck.cann_version`, or else 9.0.0, whose API tilecheck follows.
aclError aclsysGetVersionNum(const char* package, int32_t* version);

rtError_t rtGetDevice(int32_t* device);
rtError_t rtGetSocVersion(char* name, uint32_t capacity);
rtError_t rtGetSocSpec(const char* section, const char* key, char* value, uint32_t capacity);
rtError_t rtGetAiCoreCount(uint32_t* count);

}  // extern "C"
