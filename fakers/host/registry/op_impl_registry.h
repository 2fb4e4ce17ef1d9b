// The IMPL_OP macros. Registrations of one op type merge, and a later function replaces an earlier one.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "fakers/host/context/infer_contexts.h"
#include "fakers/host/context/tiling_context.h"
#include "fakers/host/context/tiling_parse_context.h"
#include "fakers/host/graph/ascend_string.h"

#define VAR_UNUSED __attribute__((unused))

using aclrtExceptionInfo = struct rtExceptionInfo;

namespace tilecheck {
struct Registration;
}

namespace gert {

// Contexts of functions that an operator may register, but that play no part in tiling.
class ExeResGenerationContext;
class InferFormatContext;
class OpCheckContext;
class OpExecuteContext;
class OpExecuteLaunchContext;
class OpExecutePrepareContext;

enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

class OpImplRegisterV2 {
 public:
  using OpType = ge::AscendString;
  using KernelFunc = UINT32 (*)(KernelContext*);
  using TilingKernelFunc = UINT32 (*)(TilingContext*);
  using TilingParseFunc = UINT32 (*)(TilingParseContext*);
  using InferShapeKernelFunc = UINT32 (*)(InferShapeContext*);
  using InferShapeRangeKernelFunc = UINT32 (*)(InferShapeRangeContext*);
  using InferDataTypeKernelFunc = UINT32 (*)(InferDataTypeContext*);
  using GenSimplifiedKeyKernelFunc = UINT32 (*)(TilingContext*, char*);
  using CompileInfoCreatorFunc = void* (*)();
  using CompileInfoDeleterFunc = void (*)(void*);
  using InferFormatFunc = UINT32 (*)(InferFormatContext*);
  using OpExecFunc = UINT32 (*)(OpExecuteContext*);
  using OpExecPrepareFunc = UINT32 (*)(OpExecutePrepareContext*);
  using OpExecLaunchFunc = UINT32 (*)(OpExecuteLaunchContext*);
  using OpCalcParamKernelFunc = UINT32 (*)(ExeResGenerationContext*);
  using OpGenTaskKernelFunc = UINT32 (*)(const ExeResGenerationContext*, std::vector<std::vector<uint8_t>>&);
  using OP_CHECK_FUNC_V2 = ge::graphStatus (*)(const OpCheckContext*, ge::AscendString&);
  using ExceptionDumpFunc = void (*)(aclrtExceptionInfo*, void*);
  using Indexes = std::initializer_list<int32_t>;

  explicit OpImplRegisterV2(const char* op_type);

  OpImplRegisterV2& Tiling(TilingKernelFunc function, size_t max_tiling_data_size = 2048,
                           const char* file = __builtin_FILE(), int line = __builtin_LINE());
  template <class CompileInfo>
  OpImplRegisterV2& TilingParse(KernelFunc function) {
    return SetParse(
        function, []() -> void* { return new CompileInfo(); },
        [](void* info) { delete static_cast<CompileInfo*>(info); });
  }
  template <class CompileInfo>
  OpImplRegisterV2& TilingParse(TilingParseFunc function) {
    return TilingParse<CompileInfo>(reinterpret_cast<KernelFunc>(function));
  }
  OpImplRegisterV2& GenSimplifiedKey(GenSimplifiedKeyKernelFunc function);
  OpImplRegisterV2& InferShape(InferShapeKernelFunc function);
  OpImplRegisterV2& InferShapeRange(InferShapeRangeKernelFunc function);
  OpImplRegisterV2& InferDataType(InferDataTypeKernelFunc function);
  OpImplRegisterV2& InferOutDataTypeSameWithFirstInput();

  /// These take IR indexes.
  OpImplRegisterV2& InputsDataDependency(Indexes inputs);
  OpImplRegisterV2& TilingInputsDataDependency(Indexes inputs,
                                               std::initializer_list<TilingPlacement> placements = {TILING_ON_HOST});
  OpImplRegisterV2& HostInputs(Indexes inputs);
  OpImplRegisterV2& OutputShapeDependOnCompute(Indexes outputs);
  OpImplRegisterV2& NullableOutputs(Indexes outputs);

  /// An attribute that follows those of the IR, with or without a default.
  OpImplRegisterV2& PrivateAttr(const char* name);
  OpImplRegisterV2& PrivateAttr(const char* name, bool value);
  OpImplRegisterV2& PrivateAttr(const char* name, int64_t value);
  OpImplRegisterV2& PrivateAttr(const char* name, float value);
  OpImplRegisterV2& PrivateAttr(const char* name, const char* value);
  OpImplRegisterV2& PrivateAttr(const char* name, const std::vector<int64_t>& value);
  OpImplRegisterV2& PrivateAttr(const char* name, const std::vector<float>& value);

  // Accepted, and never called.
  OpImplRegisterV2& InferFormat(InferFormatFunc) { return *this; }
  OpImplRegisterV2& OpExecuteFunc(OpExecFunc) { return *this; }
  OpImplRegisterV2& Op2StageExecuteFuncs(OpExecPrepareFunc, OpExecLaunchFunc) { return *this; }
  OpImplRegisterV2& CalcOpParam(OpCalcParamKernelFunc) { return *this; }
  OpImplRegisterV2& GenerateTask(OpGenTaskKernelFunc) { return *this; }
  OpImplRegisterV2& CheckSupport(OP_CHECK_FUNC_V2) { return *this; }
  OpImplRegisterV2& OpSelectFormat(OP_CHECK_FUNC_V2) { return *this; }
  OpImplRegisterV2& ExceptionDumpParseFunc(ExceptionDumpFunc) { return *this; }

 private:
  OpImplRegisterV2& SetParse(KernelFunc function, CompileInfoCreatorFunc create, CompileInfoDeleterFunc destroy);

  tilecheck::Registration* registration_;
};

struct OpImplKernelRegistry {
  using OpType = OpImplRegisterV2::OpType;
  using KernelFunc = OpImplRegisterV2::KernelFunc;
  using TilingKernelFunc = OpImplRegisterV2::TilingKernelFunc;
  using TilingParseFunc = OpImplRegisterV2::TilingParseFunc;
  using InferShapeKernelFunc = OpImplRegisterV2::InferShapeKernelFunc;
  using InferShapeRangeKernelFunc = OpImplRegisterV2::InferShapeRangeKernelFunc;
  using InferDataTypeKernelFunc = OpImplRegisterV2::InferDataTypeKernelFunc;
  using GenSimplifiedKeyKernelFunc = OpImplRegisterV2::GenSimplifiedKeyKernelFunc;
  using CompileInfoCreatorFunc = OpImplRegisterV2::CompileInfoCreatorFunc;
  using CompileInfoDeleterFunc = OpImplRegisterV2::CompileInfoDeleterFunc;

  /// What is registered for one op type. The masks have a bit per IR index.
  struct OpImplFunctions {
    bool HasDataDependency() const { return inputs_dependency != 0; }
    bool HasTilingInputDataDependency() const { return tiling_dependency != 0; }
    bool HasHostInput() const { return host_inputs != 0; }
    bool IsOutputShapeDependOnCompute() const { return output_shape_depend_compute != 0; }
    bool IsInputDataDependency(size_t index) const { return Has(inputs_dependency, index); }
    bool IsTilingInputDataDependency(size_t index) const { return Has(tiling_dependency, index); }
    bool IsSupportTilingDependencyPlacement(uint32_t where) const { return Has(tiling_dependency_placements, where); }
    bool IsHostInput(size_t index) const { return Has(host_inputs, index); }
    bool IsOutputShapeDependOnCompute(size_t index) const { return Has(output_shape_depend_compute, index); }
    bool IsNullableOutput(size_t index) const { return Has(nullable_outputs_, index); }

    InferShapeKernelFunc infer_shape = nullptr;
    InferShapeRangeKernelFunc infer_shape_range = nullptr;
    InferDataTypeKernelFunc infer_datatype = nullptr;
    TilingKernelFunc tiling = nullptr;
    KernelFunc tiling_parse = nullptr;
    CompileInfoCreatorFunc compile_info_creator = nullptr;
    CompileInfoDeleterFunc compile_info_deleter = nullptr;
    GenSimplifiedKeyKernelFunc gen_simplifiedkey = nullptr;
    size_t max_tiling_data_size = 0;
    uint64_t inputs_dependency = 0;
    uint64_t tiling_dependency = 0;
    uint64_t tiling_dependency_placements = 0;
    uint64_t host_inputs = 0;
    uint64_t output_shape_depend_compute = 0;
    uint64_t nullable_outputs_ = 0;

   private:
    static bool Has(uint64_t mask, size_t index) { return index < 64 && ((mask >> index) & 1) != 0; }
  };
  using OpImplFunctionsV2 = OpImplFunctions;
};

}  // namespace gert

namespace optiling {

using SinkTilingFunc = std::function<ge::graphStatus(gert::TilingContext*)>;

/// Registers the tiling function that runs on the device. It serves an operator that has no other.
class DeviceOpImplRegister {
 public:
  DeviceOpImplRegister(const char* op_type);
  DeviceOpImplRegister& Tiling(SinkTilingFunc function, const char* file = __builtin_FILE(),
                               int line = __builtin_LINE());

 private:
  tilecheck::Registration* registration_;
};

}  // namespace optiling

#define TILECHECK_PASTE_NOW(left, right) left##right
#define TILECHECK_PASTE(left, right) TILECHECK_PASTE_NOW(left, right)

#define IMPL_OP(op_type)                                                                                \
  static ::gert::OpImplRegisterV2 VAR_UNUSED TILECHECK_PASTE(op_impl_register_##op_type, __COUNTER__) = \
      ::gert::OpImplRegisterV2(#op_type)
#define IMPL_OP_DEFAULT() IMPL_OP(DefaultImpl)
#define IMPL_OP_INFERSHAPE(op_type) \
  ::gert::OpImplRegisterV2 VAR_UNUSED op_impl_register_infershape_##op_type = ::gert::OpImplRegisterV2(#op_type)
#define IMPL_OP_OPTILING(op_type) \
  ::gert::OpImplRegisterV2 VAR_UNUSED op_impl_register_optiling_##op_type = ::gert::OpImplRegisterV2(#op_type)
#define DEVICE_IMPL_OP_OPTILING(op_type)                                                 \
  static ::optiling::DeviceOpImplRegister VAR_UNUSED device_op_impl_register_##op_type = \
      ::optiling::DeviceOpImplRegister(#op_type)
