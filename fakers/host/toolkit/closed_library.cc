// What tiling functions of matmul and convolution operators look up in the toolkit's closed libophost_comm_legacy.so.
//
// Many of them refuse every call unless that library has prepared its cache, even though they then tile by themselves.
// Preparing changes nothing outside the library, so it succeeds here. Each function that would compute something from
// the cache is unsupported, so that a case which needs it is listed as not tested. The look-up in the knowledge bank is
// absent, which its callers take as a bank without an entry.
#include <dlfcn.h>

#include "fakers/host/probe/probe.h"

namespace Ops::NN {

/// Operators keep the header of this class, whose inline code passes `handle_` to dlsym.
class LegacyCommonMgr {
 public:
  static const LegacyCommonMgr& GetInstance();

 private:
  [[maybe_unused]] void* handle_ = dlopen(nullptr, RTLD_LAZY);
};

const LegacyCommonMgr& LegacyCommonMgr::GetInstance() {
  static const LegacyCommonMgr kInstance;
  return kInstance;
}

}  // namespace Ops::NN

#define TILECHECK_CLOSED_FUNCTION(name) \
  [[noreturn]] void name() { tilecheck::probe::Unsupported(#name " of the closed libophost_comm_legacy.so"); }

extern "C" {

bool LegacyTilingPrepareForOpCache(void* /*context*/) { return true; }
bool LegacyTilingParsePrepareForOpCache(void* /*context*/) { return true; }

TILECHECK_CLOSED_FUNCTION(LegacyBmmCheckHitV3Shape)
TILECHECK_CLOSED_FUNCTION(LegacyCheckSupportConditionQbmm)
TILECHECK_CLOSED_FUNCTION(LegacyGenTbeConvBackwardTiling)
TILECHECK_CLOSED_FUNCTION(LegacyGenTbeMatmulTiling)
TILECHECK_CLOSED_FUNCTION(LegacyGenWqbmmTiling)
TILECHECK_CLOSED_FUNCTION(LegacyMmCheckHitV3Shape)

}  // extern "C"
