// The class through which an operator declares its inputs, outputs, attributes and chips, and OP_ADD. Setters that are
// defined here with an empty body steer CANN's code generators, and make no difference to a tiling call.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "fakers/host/registry/op_impl_registry.h"

namespace ge {
class Operator;
}

namespace tilecheck {
struct AttrSpec;
class OpDefReader;
}  // namespace tilecheck

namespace optiling {
using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator&, ge::AscendString&);
using PARAM_GENERALIZE_FUNC = ge::graphStatus (*)(const ge::Operator&, const ge::AscendString&, ge::AscendString&);
}  // namespace optiling

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FormatCheckOption : uint32_t { DEFAULT, STRICT, MAX };
enum class DependScope : uint32_t { ALL, TILING, INVALID_SCOPE };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE, INVALID_TYPE };
enum class HcclServerType : uint32_t { AICPU, AICORE, CCU, MAX };
enum class CommentSection : uint32_t {
  CATEGORY,
  BRIEF,
  CONSTRAINTS,
  RESTRICTIONS,
  SEE,
  THIRDPARTYFWKCOMPAT,
  SECTION_MAX
};
enum class ScalarType : uint32_t {
  UINT64,
  INT64,
  UINT32,
  INT32,
  UINT16,
  INT16,
  UINT8,
  INT8,
  FLOAT32,
  FLOAT16,
  INVALID_DTYPE = ~0U
};

struct ScalarVar {
  ScalarVar() = default;
  template <class Number>
  ScalarVar(ScalarType, Number) {}
};

/// One input or output.
class OpParamDef {
 public:
  explicit OpParamDef(const char* name) : name_(name) {}

  OpParamDef& ParamType(Option presence);
  /// Position i of these lists, across all inputs and outputs, is one legal combination.
  OpParamDef& DataType(std::vector<ge::DataType> types);
  OpParamDef& Format(std::vector<ge::Format> formats);
  /// Each entry of these lists combines with everything else.
  OpParamDef& DataTypeList(std::vector<ge::DataType> types);
  OpParamDef& FormatList(std::vector<ge::Format> formats);
  OpParamDef& Follow(const char* name, FollowType what = FollowType::ALL);
  OpParamDef& ValueDepend(Option option, DependScope scope = DependScope::ALL);
  OpParamDef& Scalar();
  OpParamDef& ScalarList();
  /// The dtype that a scalar is converted to: a fixed one, or that of another input.
  OpParamDef& To(ge::DataType type) { return DataTypeList({type}); }
  OpParamDef& To(const char* name) { return Follow(name, FollowType::DTYPE); }
  OpParamDef& OutputShapeDependOnCompute();
  /// Only the fact that an output is initialised is kept, since no value is ever computed.
  OpParamDef& InitValue(uint64_t);
  OpParamDef& InitValue(const ScalarVar&) { return InitValue(uint64_t{0}); }
  OpParamDef& InitValue(const std::vector<ScalarVar>&) { return InitValue(uint64_t{0}); }

  OpParamDef& UnknownShapeFormat(const std::vector<ge::Format>&) { return *this; }
  OpParamDef& DataTypeForBinQuery(const std::vector<ge::DataType>&) { return *this; }
  OpParamDef& FormatForBinQuery(const std::vector<ge::Format>&) { return *this; }
  OpParamDef& AutoContiguous() { return *this; }
  OpParamDef& IgnoreContiguous() { return *this; }
  OpParamDef& Version(uint32_t) { return *this; }
  OpParamDef& Comment(const char*) { return *this; }

 private:
  friend class OpPortDefs;
  friend class tilecheck::OpDefReader;

  /// The dtypes or the formats, as enum values.
  struct Choices {
    std::vector<int32_t> values;
    bool independent = false;
    std::string follows;
  };

  std::string name_;
  Option presence_ = REQUIRED;
  Choices types_;
  Choices formats_;
  bool value_depend_ = false;
  bool scalar_ = false;
  bool scalar_list_ = false;
  bool initialised_ = false;
  bool sized_by_kernel_ = false;
};

/// Inputs and outputs in the order of their first mention.
class OpPortDefs {
 public:
  OpParamDef& Input(const char* name) { return Named(inputs_, name); }
  OpParamDef& Output(const char* name) { return Named(outputs_, name); }

 private:
  friend class tilecheck::OpDefReader;
  static OpParamDef& Named(std::list<OpParamDef>& ports, const char* name);

  std::list<OpParamDef> inputs_;
  std::list<OpParamDef> outputs_;
};

class OpAttrDef {
 public:
  explicit OpAttrDef(const char* name);

  OpAttrDef& AttrType(Option presence);
  /// Each sets the type and, if given, the default.
  OpAttrDef& Bool();
  OpAttrDef& Bool(bool value);
  OpAttrDef& Int();
  OpAttrDef& Int(int64_t value);
  OpAttrDef& Float();
  OpAttrDef& Float(float value);
  OpAttrDef& String();
  OpAttrDef& String(const char* value);
  OpAttrDef& ListBool();
  OpAttrDef& ListBool(const std::vector<bool>& value);
  OpAttrDef& ListInt();
  OpAttrDef& ListInt(const std::vector<int64_t>& value);
  OpAttrDef& ListFloat();
  OpAttrDef& ListFloat(const std::vector<float>& value);
  OpAttrDef& ListListInt();
  OpAttrDef& ListListInt(const std::vector<std::vector<int64_t>>& value);

  OpAttrDef& Version(uint32_t) { return *this; }
  OpAttrDef& Comment(const char*) { return *this; }

  ge::AscendString GetName() const;
  bool IsRequired() const { return required_; }

 private:
  friend class tilecheck::OpDefReader;

  std::shared_ptr<tilecheck::AttrSpec> spec_;
  bool required_ = true;
};

/// What differs on one chip. Its inputs and outputs override those of the same name.
class OpAICoreConfig : public OpPortDefs {
 public:
  OpAICoreConfig() = default;
  OpAICoreConfig(const char* /*chip*/) {}

  OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value);

  OpAICoreConfig& DynamicCompileStaticFlag(bool) { return *this; }
  OpAICoreConfig& DynamicFormatFlag(bool) { return *this; }
  OpAICoreConfig& DynamicRankSupportFlag(bool) { return *this; }
  OpAICoreConfig& DynamicShapeSupportFlag(bool) { return *this; }
  OpAICoreConfig& NeedCheckSupportFlag(bool) { return *this; }
  OpAICoreConfig& PrecisionReduceFlag(bool) { return *this; }

 private:
  friend class tilecheck::OpDefReader;

  std::string kernel_file_;
};

class OpAICoreDef {
 public:
  OpAICoreDef& SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function, const char* file = __builtin_FILE(),
                         int line = __builtin_LINE());
  gert::OpImplRegisterV2::TilingKernelFunc& GetTiling() { return tiling_; }
  OpAICoreDef& AddConfig(const char* chip);
  OpAICoreDef& AddConfig(const char* chip, const OpAICoreConfig& config);
  OpAICoreDef& LaunchWithZeroEleOutputTensors(bool launches);

  OpAICoreDef& SetCheckSupport(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef& SetOpSelectFormat(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef& SetOpSupportInfo(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef& SetOpSpecInfo(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef& SetParamGeneralize(optiling::PARAM_GENERALIZE_FUNC) { return *this; }

 private:
  friend class tilecheck::OpDefReader;

  gert::OpImplRegisterV2::TilingKernelFunc tiling_ = nullptr;
  const char* tiling_file_ = "";
  int tiling_line_ = 0;
  bool launches_when_empty_ = false;
  std::vector<std::pair<std::string, OpAICoreConfig>> configs_;
};

class OpAICPUDef {
 public:
  OpAICPUDef& Engine(const char*) { return *this; }
  OpAICPUDef& ComputeCost(const char*) { return *this; }
  OpAICPUDef& OpKernelLib(const char*) { return *this; }
  OpAICPUDef& KernelSo(const char*) { return *this; }
  OpAICPUDef& FunctionName(const char*) { return *this; }
  OpAICPUDef& FlagPartial(bool) { return *this; }
  OpAICPUDef& FlagAsync(bool) { return *this; }
  OpAICPUDef& UserDefined(bool) { return *this; }
  OpAICPUDef& ExtendCfgInfo(const char*, const char*) { return *this; }
};
using OpHostCPUDef = OpAICPUDef;

class OpMC2Def {
 public:
  OpMC2Def& HcclGroup(const char*) { return *this; }
  OpMC2Def& HcclGroup(const std::vector<const char*>&) { return *this; }
  void HcclServerType(enum HcclServerType, const char* /*chip*/ = nullptr) {}
};

class OpDef : public OpPortDefs {
 public:
  explicit OpDef(const char* type);
  OpDef(const OpDef& other);
  OpDef& operator=(const OpDef& other);
  ~OpDef();

  OpAttrDef& Attr(const char* name);
  OpAICoreDef& AICore() { return ai_core_; }
  OpDef& SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function);
  OpDef& SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc function);
  OpDef& SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function);
  gert::OpImplRegisterV2::InferShapeKernelFunc& GetInferShape() { return infer_shape_; }
  gert::OpImplRegisterV2::InferShapeRangeKernelFunc& GetInferShapeRange() { return infer_shape_range_; }
  gert::OpImplRegisterV2::InferDataTypeKernelFunc& GetInferDataType() { return infer_data_type_; }

  OpAICPUDef& AICPU() { return cpu_; }
  OpHostCPUDef& HostCPU() { return cpu_; }
  OpMC2Def& MC2() { return mc2_; }
  OpDef& Comment(CommentSection, const char*) { return *this; }
  OpDef& FormatMatchMode(FormatCheckOption) { return *this; }
  OpDef& EnableFallBack() { return *this; }

 private:
  friend class tilecheck::OpDefReader;

  std::string type_;
  std::list<OpAttrDef> attrs_;
  OpAICoreDef ai_core_;
  OpAICPUDef cpu_;
  OpMC2Def mc2_;
  gert::OpImplRegisterV2::InferShapeKernelFunc infer_shape_ = nullptr;
  gert::OpImplRegisterV2::InferShapeRangeKernelFunc infer_shape_range_ = nullptr;
  gert::OpImplRegisterV2::InferDataTypeKernelFunc infer_data_type_ = nullptr;
};

using OpAICoreConfigFunc = OpAICoreConfig (*)();

struct OpDefFactory {
  /// Registers the definition, its tiling function and its infer functions. `create` is called at the first look-up.
  static int OpDefRegister(const char* type, OpDef (*create)(const char*));
};

struct OpConfigRegistry {
  /// Adds a chip to a definition in another file.
  static int RegisterOpAICoreConfig(const char* type, const char* chip, OpAICoreConfigFunc create);
};

}  // namespace ops

#define OP_ADD(op_type, ...)                           \
  static const int VAR_UNUSED op_def_added_##op_type = \
      ::ops::OpDefFactory::OpDefRegister(#op_type, [](const char* name) -> ::ops::OpDef { return op_type(name); })

#define REGISTER_OP_AICORE_CONFIG(op_type, chip, ...)                                   \
  static const int VAR_UNUSED TILECHECK_PASTE(op_config_added_##op_type, __COUNTER__) = \
      ::ops::OpConfigRegistry::RegisterOpAICoreConfig(#op_type, #chip, __VA_ARGS__)
