// The C functions by which tiling asks about a communication group. Its size comes from the case, and its
// topology from the profile.
// This header expects the types of hccl_types.h, which may be the toolkit's own.
#pragma once

#include <cstdint>

extern "C" {

HcclResult HcomGetRankSize(const char* group, uint32_t* ranks);
HcclResult HcomGetCommHandleByGroup(const char* group, HcclComm* handle);
HcclResult HcclGetRankSize(HcclComm handle, uint32_t* ranks);
HcclResult CommGetNetLayers(HcclComm handle, uint32_t** layers, uint32_t* count);
HcclResult CommGetInstSizeByNetLayer(HcclComm handle, uint32_t layer, uint32_t* ranks);
HcclResult CommGetInstTopoTypeByNetLayer(HcclComm handle, uint32_t layer, uint32_t* wiring);

}  // extern "C"
