// CANN's builders of contexts, which existing tests and their fakers derive from. All pointers are borrowed.
// Build() throws for a node without a type, inputs or outputs. Without a platform it logs why and gives a null
// context, as CANN does. A null compile info is passed on to the operator.
#pragma once

#include <memory>
#include <vector>

#include "fakers/host/context/infer_contexts.h"
#include "fakers/host/context/tiling_context.h"
#include "fakers/host/context/tiling_parse_context.h"
#include "fakers/host/graph/ascend_string.h"

namespace gert {

class ContextBuilderImpl;
class ContextHolderImpl;

class ContextHolderVoid {
 public:
  ContextHolderVoid();
  explicit ContextHolderVoid(std::unique_ptr<ContextHolderImpl> built);
  ContextHolderVoid(ContextHolderVoid&& other) noexcept;
  ContextHolderVoid& operator=(ContextHolderVoid&& other) noexcept;
  ~ContextHolderVoid();

  void* GetContext() const;

 private:
  std::unique_ptr<ContextHolderImpl> built_;
};

/// Owns a context.
template <class Context>
class ContextHolder {
 public:
  ContextHolder() = default;
  explicit ContextHolder(ContextHolderVoid&& holder) : holder_(std::move(holder)) {}

  Context* GetContext() { return static_cast<Context*>(holder_.GetContext()); }

 private:
  ContextHolderVoid holder_;
};

/// The earlier form of the builders, in which `MutableOpInfo()` describes the node. Its source is not public, so this
/// follows the fakers that use it: they describe each tensor here, pass only its shape as the tensor, and leave the
/// vector of workspaces uninitialised.
class OpInfoEditor {
 public:
  explicit OpInfoEditor(ContextBuilderImpl& recipe);

  OpInfoEditor& OpType(const ge::AscendString& type);
  OpInfoEditor& OpName(const ge::AscendString& name);
  OpInfoEditor& IONum(size_t inputs, size_t outputs);
  OpInfoEditor& IOInstanceNum(const std::vector<uint32_t>& inputs, const std::vector<uint32_t>& outputs);
  OpInfoEditor& SetInputTd(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage,
                           const ExpandDimsType& expand_dims = {});
  OpInfoEditor& SetOutputTd(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage,
                            const ExpandDimsType& expand_dims = {});
  /// Attributes count by their order, whatever their names. It takes the types that AppendAttr does.
  template <class Value>
  OpInfoEditor& Attr(const ge::AscendString& name, const Value& value);

 private:
  ContextBuilderImpl& recipe_;
};

/// The node's part of every builder. Give the numbers of inputs and outputs before describing any.
template <class Builder>
class OpContextBuilderBase {
 public:
  OpContextBuilderBase(const OpContextBuilderBase&) = delete;
  OpContextBuilderBase& operator=(const OpContextBuilderBase&) = delete;
  virtual ~OpContextBuilderBase();

  Builder& OpType(const ge::AscendString& type);
  Builder& OpName(const ge::AscendString& name);
  /// One tensor per IR input and output. Ignored once there are counts.
  Builder& IONum(size_t inputs, size_t outputs);
  Builder& IOInstanceNum(const std::vector<uint32_t>& inputs, const std::vector<uint32_t>& outputs);

  Builder& AppendAttr(bool value);
  Builder& AppendAttr(int64_t value);
  Builder& AppendAttr(float value);
  Builder& AppendAttr(const ge::AscendString& value);
  Builder& AppendAttr(const std::vector<bool>& value);
  Builder& AppendAttr(const std::vector<int64_t>& value);
  Builder& AppendAttr(const std::vector<float>& value);
  Builder& AppendAttr(const std::vector<ge::AscendString>& value);
  Builder& AppendAttr(const std::vector<std::vector<int64_t>>& value);

  OpInfoEditor MutableOpInfo() { return OpInfoEditor(*impl_); }

 protected:
  OpContextBuilderBase();

  std::unique_ptr<ContextBuilderImpl> impl_;
};

class OpTilingContextBuilder : public OpContextBuilderBase<OpTilingContextBuilder> {
 public:
  /// Each tensor also gives the descriptor at its position.
  OpTilingContextBuilder& InputTensors(const std::vector<Tensor*>& tensors);
  OpTilingContextBuilder& OutputTensors(const std::vector<Tensor*>& tensors);
  OpTilingContextBuilder& CompileInfo(const void* compile_info);
  OpTilingContextBuilder& PlatformInfo(const void* platform_info);
  /// Ignores a value other than 0 and 1.
  OpTilingContextBuilder& Deterministic(int32_t deterministic);
  /// Ignores a level outside 0 to 3.
  OpTilingContextBuilder& DeterministicLevel(int32_t level);
  OpTilingContextBuilder& TilingData(const gert::TilingData* data, Chain::Deleter deleter = nullptr);
  OpTilingContextBuilder& TilingDataSize(size_t capacity);
  OpTilingContextBuilder& Workspace(const ContinuousVector* sizes);
  OpTilingContextBuilder& SimtBlockDim(const Dim3* threads);
  OpTilingContextBuilder& SimtGridDim(const Dim3* blocks);
  ContextHolder<TilingContext> Build();
};

class OpTilingParseContextBuilder : public OpContextBuilderBase<OpTilingParseContextBuilder> {
 public:
  OpTilingParseContextBuilder& InputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage,
                                               const ExpandDimsType& expand_dims = {});
  OpTilingParseContextBuilder& OutputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage,
                                                const ExpandDimsType& expand_dims = {});
  OpTilingParseContextBuilder& CompiledJson(const char* json);
  OpTilingParseContextBuilder& CompiledInfo(const void* compile_info);
  OpTilingParseContextBuilder& PlatformInfo(const void* platform_info);
  ContextHolder<TilingParseContext> Build();
};

class OpInferShapeContextBuilder : public OpContextBuilderBase<OpInferShapeContextBuilder> {
 public:
  OpInferShapeContextBuilder& InputTensors(const std::vector<Tensor*>& tensors);
  OpInferShapeContextBuilder& OutputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage,
                                               const ExpandDimsType& expand_dims = {});
  ContextHolder<InferShapeContext> Build();
};

class OpInferShapeRangeContextBuilder : public OpContextBuilderBase<OpInferShapeRangeContextBuilder> {
 public:
  OpInferShapeRangeContextBuilder& InputTensorsRange(const std::vector<Range<Tensor>*>& ranges);
  OpInferShapeRangeContextBuilder& OutputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin,
                                                    ge::Format storage, const ExpandDimsType& expand_dims = {});
  ContextHolder<InferShapeRangeContext> Build();
};

class OpInferDataTypeContextBuilder : public OpContextBuilderBase<OpInferDataTypeContextBuilder> {
 public:
  OpInferDataTypeContextBuilder& InputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin,
                                                 ge::Format storage, const ExpandDimsType& expand_dims = {});
  OpInferDataTypeContextBuilder& OutputTensorDesc(size_t index, ge::Format origin, ge::Format storage,
                                                  const ExpandDimsType& expand_dims = {});
  ContextHolder<InferDataTypeContext> Build();
};

class OpKernelContextBuilder : public OpContextBuilderBase<OpKernelContextBuilder> {
 public:
  OpKernelContextBuilder& InputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage,
                                          const ExpandDimsType& expand_dims = {});
  OpKernelContextBuilder& OutputTensorDesc(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage,
                                           const ExpandDimsType& expand_dims = {});
  OpKernelContextBuilder& Inputs(const std::vector<void*>& values);
  OpKernelContextBuilder& Outputs(const std::vector<void*>& values);
  ContextHolder<KernelContext> Build();
};

}  // namespace gert

// The earlier builders made this name global, and their fakers rely on it.
using ge::AscendString;  // NOLINT(misc-unused-using-decls)
