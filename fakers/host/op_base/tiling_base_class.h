// The base of tiling classes that a template registry tries in order of priority.
#pragma once

#include <memory>
#include <string>

#include "fakers/host/context/tiling_context.h"
#include "fakers/host/platform/platform_ascendc.h"

#ifdef ASCENDC_OP_TEST
#define ASCENDC_EXTERN_C extern "C"
#else
#define ASCENDC_EXTERN_C
#endif

namespace Ops::Base {

struct AiCoreParams {
  uint64_t ubSize{}, numBlocks{}, aicNum{}, l1Size{}, l0aSize{}, l0bSize{}, l0cSize{};
};

struct CompileInfoCommon {
  uint32_t aivNum, aicNum;
  uint64_t ubSize, l1Size, l0aSize, l0bSize, l0cSize, l2CacheSize;
  int64_t coreNum;
  int32_t socVersion;
  uint32_t rsvd;
};

class TilingBaseClass {
 public:
  explicit TilingBaseClass(gert::TilingContext* context) : context_(context) {}
  virtual ~TilingBaseClass();

  /// Runs the steps below in their order until one fails. GRAPH_PARAM_INVALID means that the next class should try.
  ge::graphStatus DoTiling();
  virtual void Reset(gert::TilingContext* context) { context_ = context; }

 protected:
  virtual ge::graphStatus GetShapeAttrsInfo() = 0;
  virtual ge::graphStatus GetPlatformInfo() = 0;
  virtual bool IsCapable() = 0;
  virtual ge::graphStatus DoOpTiling() = 0;
  virtual ge::graphStatus DoLibApiTiling() = 0;
  virtual ge::graphStatus GetWorkspaceSize() = 0;
  virtual ge::graphStatus PostTiling() = 0;
  virtual uint64_t GetTilingKey() const = 0;
  virtual void DumpTilingInfo();

  /// Logs the key and the data at debug level, and returns 0.
  int64_t DefaultTilingInfoDump();
  static uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores);

  template <class Shape>
  std::string GetShapeDebugStr(const Shape& shape) const {
    std::string text = "[";
    for (size_t i = 0; i < shape.GetDimNum(); ++i)
      text.append(i == 0 ? "" : ", ").append(std::to_string(shape.GetDim(i)));
    return text + "]";
  }
  std::string GetTensorDebugStr(const gert::StorageShape* shape, const gert::CompileTimeTensorDesc* desc) const;
  std::string GetTilingContextDebugStr() const;
  std::string GetTilingDataDebugStr() const;

  gert::TilingContext* context_;
  std::unique_ptr<platform_ascendc::PlatformAscendC> ascendcPlatform_;
  uint32_t blockDim_ = 0;
  uint64_t workspaceSize_ = 0;
  uint64_t tilingKey_ = 0;
  AiCoreParams aicoreParams_;
};

}  // namespace Ops::Base
