// For tiling that registers nothing: a plain function that a framework's binding calls before it launches the kernel.
// An adapter says what the inputs are, calls that function, and hands its plan back. docs/adapters.md has more.
//
//   TILECHECK_ADAPTER(Spread, op) {
//     op.Input("x", {"rows", "width"}, {ge::DT_FLOAT16}).Output("y", {"rows", "width"});
//   }
//   TILECHECK_PLAN(Spread, call) {
//     const SpreadPlan plan = PlanSpread(call["rows"], call["width"]);
//     return call.Launch(plan, plan.cores);
//   }
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "fakers/host/context/infer_contexts.h"
#include "fakers/host/context/tiling_context.h"
#include "fakers/host/op_def/op_def.h"
#include "fakers/host/probe/probe.h"

namespace tilecheck {

/// What an adapted operator takes. A shape is a list of names, and dims with one name are equal, as the binding's own
/// checks would make them. A name that is a number is a fixed size.
class AdaptedOperator {
 public:
  using DimNames = std::vector<std::string>;

  /// The lists of dtypes run side by side, as in an OpDef. A list of one holds throughout, and an empty one is that of
  /// the first input.
  AdaptedOperator& Input(const char* name, DimNames dims, std::vector<ge::DataType> dtypes = {});
  /// An input that a case may leave out.
  AdaptedOperator& OptionalInput(const char* name, DimNames dims, std::vector<ge::DataType> dtypes = {});
  /// Each of its dims is a number, or has the name of an input's dim or of an integer attribute.
  AdaptedOperator& Output(const char* name, DimNames dims, std::vector<ge::DataType> dtypes = {});
  AdaptedOperator& Int(const char* name, int64_t usual);
  AdaptedOperator& Float(const char* name, float usual);
  AdaptedOperator& Bool(const char* name, bool usual);
  AdaptedOperator& String(const char* name, const char* usual);
  /// A family that it runs on, such as "ascend910b". With none, it runs on any.
  AdaptedOperator& Chip(const char* family);

  // The rest serves the two macros.
  struct Port {
    std::string name;
    DimNames dims;
    std::vector<ge::DataType> dtypes;
    bool is_optional = false;
  };
  explicit AdaptedOperator(const char* type) : type_(type), definition_(type) {}
  const std::vector<Port>& Inputs() const { return inputs_; }
  ops::OpDef Definition(gert::OpImplRegisterV2::TilingKernelFunc tiling,
                        gert::OpImplRegisterV2::InferShapeKernelFunc infer, const char* file, int line) const;
  /// The value of a dim or an integer attribute; throws std::logic_error if nothing has that name.
  int64_t ValueOf(const std::string& name, const gert::ExtendedKernelContext& context) const;
  size_t AttributeIndex(const std::string& name) const;
  /// Where the context holds the input; nothing if the case leaves it out.
  std::optional<size_t> InputIndex(const std::string& name, const gert::ExtendedKernelContext& context) const;
  ge::graphStatus InferShapes(gert::InferShapeContext* context) const;

 private:
  ops::OpAttrDef& AddAttribute(const char* name);

  std::string type_;
  ops::OpDef definition_;  ///< With the attributes and the chips.
  std::vector<Port> inputs_;
  std::vector<Port> outputs_;
  std::vector<std::string> attributes_;
};

/// One call of an adapted operator. The plain function asks PlatformAscendCManager about the chip, as it does in
/// production.
class AdaptedCall {
 public:
  AdaptedCall(const AdaptedOperator& op, gert::TilingContext* context) : op_(op), context_(context) {}

  /// A dim or an integer attribute.
  int64_t operator[](const char* name) const { return op_.ValueOf(name, *context_); }
  float Float(const char* name) const { return *context_->GetAttrs()->GetFloat(op_.AttributeIndex(name)); }
  bool Bool(const char* name) const { return *context_->GetAttrs()->GetBool(op_.AttributeIndex(name)); }
  std::string String(const char* name) const { return context_->GetAttrs()->GetStr(op_.AttributeIndex(name)); }
  bool Has(const char* input) const { return op_.InputIndex(input, *context_).has_value(); }
  ge::DataType DataType(const char* input) const {
    const std::optional<size_t> index = op_.InputIndex(input, *context_);
    if (!index) throw std::logic_error(std::string("the case leaves out ") + input + ", so it has no dtype");
    return context_->GetInputDesc(*index)->GetDataType();
  }
  gert::TilingContext* Context() const { return context_; }

  /// Refuses the case, as the binding would. Throwing std::runtime_error or std::invalid_argument does the same.
  ge::graphStatus Reject(const std::string& reason, const char* file = __builtin_FILE(),
                         int line = __builtin_LINE()) const {
    probe::Log(kErrorLevel, file, line, "%s", reason.c_str());
    return ge::GRAPH_FAILED;
  }

  /// Accepts the case. `data` is the struct that the kernel gets.
  template <class Data>
  ge::graphStatus Launch(const Data& data, int64_t block_dim, uint64_t tiling_key = 0,
                         uint64_t workspace_bytes = 0) const {
    std::memcpy(static_cast<void*>(context_->GetTilingData<Data>()), &data, sizeof data);
    context_->SetBlockDim(block_dim < 0 || block_dim > UINT32_MAX ? UINT32_MAX : static_cast<uint32_t>(block_dim));
    context_->SetTilingKey(tiling_key);
    context_->GetWorkspaceSizes(1)[0] = workspace_bytes;
    return ge::GRAPH_SUCCESS;
  }

  // Inline, and so instrumented: the fuzzer learns from the comparisons which dims are tied.
  ge::graphStatus Run(ge::graphStatus (*plan)(const AdaptedCall&), const char* file, int line) const {
    for (const AdaptedOperator::Port& input : op_.Inputs()) {
      const std::optional<size_t> index = op_.InputIndex(input.name, *context_);
      if (!index || context_->GetInputShape(*index)->GetStorageShape().GetDimNum() == input.dims.size()) continue;
      return Reject("the rank of " + input.name + " must be " + std::to_string(input.dims.size()), file, line);
    }
    for (const AdaptedOperator::Port& input : op_.Inputs()) {
      const std::optional<size_t> index = op_.InputIndex(input.name, *context_);
      for (size_t dim = 0; index && dim < input.dims.size(); ++dim) {
        const int64_t wanted = op_.ValueOf(input.dims[dim], *context_);
        if (context_->GetInputShape(*index)->GetStorageShape().GetDim(dim) == wanted) continue;
        return Reject("dim " + std::to_string(dim) + " of " + input.name + " must be " + std::to_string(wanted), file,
                      line);
      }
    }
    try {
      return plan(*this);
    } catch (const std::runtime_error& refusal) {
      return Reject(refusal.what(), file, line);
    } catch (const std::invalid_argument& refusal) {
      return Reject(refusal.what(), file, line);
    }
  }

 private:
  static constexpr int kErrorLevel = 3;

  const AdaptedOperator& op_;
  gert::TilingContext* context_;
};

}  // namespace tilecheck

#define TILECHECK_ADAPTER(Type, op)                                     \
  static void TilecheckDeclare##Type(::tilecheck::AdaptedOperator& op); \
  static const ::tilecheck::AdaptedOperator& TilecheckAdapted##Type() { \
    static const ::tilecheck::AdaptedOperator kDeclared = [] {          \
      ::tilecheck::AdaptedOperator declared(#Type);                     \
      TilecheckDeclare##Type(declared);                                 \
      return declared;                                                  \
    }();                                                                \
    return kDeclared;                                                   \
  }                                                                     \
  static void TilecheckDeclare##Type(::tilecheck::AdaptedOperator& op)

#define TILECHECK_PLAN(Type, call)                                                                                    \
  static ge::graphStatus TilecheckPlan##Type(const ::tilecheck::AdaptedCall& call);                                   \
  [[maybe_unused]] static const int tilecheck_added_##Type =                                                          \
      ::ops::OpDefFactory::OpDefRegister(#Type, [](const char*) {                                                     \
        return TilecheckAdapted##Type().Definition(                                                                   \
            [](gert::TilingContext* context) {                                                                        \
              return ::tilecheck::AdaptedCall(TilecheckAdapted##Type(), context)                                      \
                  .Run(TilecheckPlan##Type, __FILE__, __LINE__);                                                      \
            },                                                                                                        \
            [](gert::InferShapeContext* context) { return TilecheckAdapted##Type().InferShapes(context); }, __FILE__, \
            __LINE__);                                                                                                \
      });                                                                                                             \
  static ge::graphStatus TilecheckPlan##Type(const ::tilecheck::AdaptedCall& call)
