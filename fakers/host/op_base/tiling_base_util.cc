#include "fakers/host/op_base/tiling_base_util.h"

#include "fakers/host/platform/platform_ascendc.h"

namespace Ops::Base {
namespace {

bool IsRegbase(fe::PlatFormInfos* platform) {
  const NpuArch arch = platform_ascendc::PlatformAscendC(platform).GetCurNpuArch();
  return arch == NpuArch::DAV_3510 || arch == NpuArch::DAV_5102;
}

}  // namespace

bool IsRegbaseSocVersion(const gert::TilingContext* context) { return IsRegbase(context->GetPlatformInfo()); }
bool IsRegbaseSocVersion(const gert::TilingParseContext* context) { return IsRegbase(context->GetPlatformInfo()); }

const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
  static const gert::Shape kOneElement{1};
  return shape.IsScalar() ? kOneElement : shape;
}

}  // namespace Ops::Base
