#include "fakers/host/executor/output_inference.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "fakers/host/context/tensor_conversion.h"
#include "fakers/host/executor/input_class.h"

namespace tilecheck {
namespace {

template <class Predicate>
bool AnyOutput(const Outcome& outcome, Predicate predicate) {
  bool any = false;
  ForEachTensor(outcome.outputs, [&](const Tensor& tensor) { any |= !tensor.is_null && predicate(tensor); });
  return any;
}

bool IsUnknown(int64_t dim) { return dim == ge::UNKNOWN_DIM || dim == ge::UNKNOWN_DIM_NUM; }

bool Agrees(const Dims& inferred, const Dims& given) {
  if (std::ranges::count(inferred, ge::UNKNOWN_DIM_NUM) > 0) return true;
  // An output that InferShape leaves alone looks like a scalar, and runtimes pass a scalar as [1].
  if (inferred.empty()) return true;
  if (inferred.size() + given.size() == 1 && ElementCount(inferred) == ElementCount(given)) return true;
  return std::ranges::equal(inferred, given,
                            [](int64_t left, int64_t right) { return IsUnknown(left) || left == right; });
}

// InferShape gives the origin shape. In a tiled format, only an input that has the same can tell the storage shape.
bool SetInferredShape(const Dims& inferred, const std::vector<Port>& inputs, Tensor& output) {
  output.shape = inferred;
  output.origin_shape.reset();
  output.infer_shape = false;
  if (IsPlainFormat(output.format)) return true;
  bool known = output.OriginFormat() == output.format;
  ForEachTensor(inputs, [&](const Tensor& input) {
    if (input.format != output.format || input.origin_shape != inferred) return;
    output.shape = input.shape;
    output.origin_shape = inferred;
    output.origin_format = input.origin_format;
    known = true;
  });
  return known;
}

}  // namespace

bool OutputInference::RouteInfers(Route route) const {
  return route == Route::kGraph || (route == Route::kHandWritten && signature_.calls.wrapper_infers_shapes);
}

template <class Function>
OutputInference::Result OutputInference::Call(const char* name, Need need, Outcome& outcome, Function function) {
  const size_t lines = outcome.log.size();
  const size_t findings = outcome.findings.size();
  const bool succeeded = watcher_.Call(Stage::kInferShape, function);
  if (outcome.status == Status::kRejected) {
    const auto reason = std::ranges::find(outcome.log.begin() + static_cast<ptrdiff_t>(lines), outcome.log.end(),
                                          LogLevel::kError, &LogLine::level);
    const bool explained = reason != outcome.log.end();
    Breach(outcome, "{} rejects it{}{}", name, explained ? ": " : "", explained ? reason->text.c_str() : "");
  }
  const bool faulted = outcome.status == Status::kCrashed && outcome.unsupported.empty();
  const auto own_findings = std::span(outcome.findings).subspan(findings);
  // Falling off the end happens whatever the input, so it says nothing against the case.
  const bool fell_off = faulted && watcher_.FellOffEnd();
  for (Finding& finding : own_findings) {
    if (need == Need::kOpinion && !fell_off) finding.circumstances.Add(Circumstance::kInSecondOpinion);
    if (RouteInfers(outcome.route)) continue;
    finding.circumstances.Add(Circumstance::kInUncalledInference);
    finding.message += fmt::format(" (in {}, which the {} route does not call)", name, ToString(outcome.route));
  }
  if (need == Need::kOpinion) {
    if (!succeeded && !fell_off && outcome.unsupported.empty()) Breach(outcome, "{} does not return on it", name);
    outcome.unsupported.clear();
  }
  if (need == Need::kOpinion || faulted) watcher_.TruncateLog(lines);
  if (need == Need::kResults && faulted) guessed_after_ = outcome.findings.size();
  return succeeded ? Result::kAnswered : faulted ? Result::kFaulted : Result::kRefused;
}

DataType OutputInference::InferredType(size_t index) {
  const auto value = type_context_.Output(node_.OutputSlot(index)).GetValue<uint32_t>();
  return value < ge::DT_MAX ? static_cast<DataType>(value) : DataType::kUndefined;
}

bool OutputInference::InferredTypesAreListed(const Case& bound_case, const Outcome& outcome) {
  typed_outputs_ = outcome.outputs;
  size_t index = 0;
  ForEachTensor(typed_outputs_, [&](Tensor& tensor) { tensor.dtype = InferredType(index++); });
  return signature_.ColumnCount() == 0 || FindColumn(signature_, bound_case.inputs, typed_outputs_).has_value();
}

bool OutputInference::InferDataTypes(const Case& bound_case, Outcome& outcome) {
  if (functions_.infer_datatype == nullptr) return true;
  node_.SetOutputTypes(outcome.outputs);
  type_context_.Reset(node_.Info(), node_.InputCount(), node_.OutputCount());
  for (size_t i = 0; i < node_.InputCount(); ++i) {
    const gert::TensorBase* input = node_.TensorAt(i);
    type_context_.Input(i).GetValue<ge::DataType>() = input != nullptr ? input->GetDataType() : ge::DT_UNDEFINED;
  }
  for (size_t i = 0; i < node_.OutputCount(); ++i) type_context_.Output(i).GetValue<ge::DataType>() = ge::DT_UNDEFINED;

  const bool needed = AnyOutput(outcome, [](const Tensor& tensor) { return tensor.dtype == DataType::kUndefined; });
  const Result result = Call("InferDataType", needed ? Need::kResults : Need::kOpinion, outcome,
                             [&] { return functions_.infer_datatype(type_context_.As<gert::InferDataTypeContext>()); });
  if (result != Result::kAnswered) return !needed || result == Result::kFaulted;
  // Only graphs call InferDataType. One that contradicts its own OpDef says nothing about what the other callers pass,
  // so the OpDef then decides.
  const bool is_listed = InferredTypesAreListed(bound_case, outcome);
  if (!is_listed && FindColumn(signature_, bound_case.inputs, outcome.outputs)) return true;
  size_t index = 0;
  bool disagrees = false;
  ForEachTensor(outcome.outputs, [&](Tensor& tensor) {
    const DataType inferred = InferredType(index++);
    if (tensor.dtype == DataType::kUndefined) tensor.dtype = inferred;
    disagrees |= !tensor.is_null && inferred != DataType::kUndefined && inferred != tensor.dtype;
  });
  if (disagrees && is_listed) Breach(outcome, "InferDataType gives the outputs other dtypes");
  return true;
}

void OutputInference::FillFromOpDef(const Case& bound_case, Outcome& outcome) {
  const auto open = [](const Tensor& tensor) {
    return tensor.dtype == DataType::kUndefined || tensor.format == Format::kRESERVED;
  };
  if (!AnyOutput(outcome, open)) return;
  const auto column = FindColumn(signature_, bound_case.inputs, outcome.outputs);
  fits_a_column_ = column.has_value();
  const auto first = std::ranges::find_if(bound_case.inputs, [](const Port& port) { return !port.tensors.empty(); });
  const DataType fallback = first != bound_case.inputs.end() ? first->tensors[0].dtype : DataType::kFloat32;
  for (size_t i = 0; i < outcome.outputs.size(); ++i) {
    const bool listed = column && i < signature_.outputs.size() && *column < signature_.outputs[i].dtypes.size();
    for (Tensor& tensor : outcome.outputs[i].tensors) {
      if (tensor.is_null) continue;
      if (tensor.dtype == DataType::kUndefined)
        tensor.dtype = listed ? signature_.outputs[i].dtypes[*column] : fallback;
      if (tensor.format == Format::kRESERVED)
        tensor.format = listed ? signature_.outputs[i].formats[*column] : Format::kND;
    }
  }
}

void OutputInference::GuessShapes(const Case& bound_case, Outcome& outcome) {
  size_t index = 0;
  for (Port& port : outcome.outputs) {
    // An output that has an input's name is that input, written in place.
    auto model = std::ranges::find_if(
        bound_case.inputs, [&](const Port& input) { return !input.tensors.empty() && input.name == port.name; });
    if (model == bound_case.inputs.end()) {
      model = std::ranges::find_if(bound_case.inputs, [](const Port& input) { return !input.tensors.empty(); });
    }
    for (Tensor& tensor : port.tensors) {
      ReadDims(shapes_[node_.OutputSlot(index++)], inferred_);
      if (tensor.is_null || !tensor.infer_shape) continue;
      if (inferred_.empty() || std::ranges::any_of(inferred_, IsUnknown)) {
        inferred_ = model != bound_case.inputs.end() ? model->tensors[0].OriginShape() : Dims{1};
      }
      SetInferredShape(inferred_, bound_case.inputs, tensor);
    }
  }
}

bool OutputInference::InferShapes(const Case& bound_case, Outcome& outcome) {
  if (functions_.infer_shape == nullptr) return true;
  node_.SetOutputTypes(outcome.outputs);
  shape_context_.Reset(node_.Info(), node_.InputCount() + 1, node_.OutputCount());
  shapes_.clear();
  shapes_.resize(node_.OutputCount());
  for (size_t i = 0; i < node_.InputCount(); ++i) shape_context_.SetInput(i, node_.TensorAt(i));
  for (size_t i = 0; i < shapes_.size(); ++i) shape_context_.SetOutput(i, &shapes_[i]);

  const bool needed = AnyOutput(outcome, [](const Tensor& tensor) { return tensor.infer_shape; });
  const auto infer = [&] { return functions_.infer_shape(shape_context_.As<gert::InferShapeContext>()); };
  const Result result = Call("InferShape", needed ? Need::kResults : Need::kOpinion, outcome, infer);
  if (result == Result::kFaulted) GuessShapes(bound_case, outcome);
  if (result != Result::kAnswered) return !needed || result == Result::kFaulted;
  std::vector<std::pair<size_t, std::string_view>> maybe_scalars;
  size_t index = 0;
  for (size_t i = 0; i < outcome.outputs.size(); ++i) {
    Port& port = outcome.outputs[i];
    const std::string_view name = port.name.empty() ? "an output" : std::string_view(port.name);
    for (Tensor& tensor : port.tensors) {
      const size_t slot = node_.OutputSlot(index++);
      ReadDims(shapes_[slot], inferred_);
      if (tensor.is_null) continue;
      if (!tensor.infer_shape) {
        const bool optional = i < signature_.outputs.size() && signature_.outputs[i].presence == Presence::kOptional;
        if (inferred_.empty() && !optional && ElementCount(tensor.OriginShape()) != 1)
          maybe_scalars.emplace_back(slot, name);
        if (Agrees(inferred_, tensor.OriginShape())) continue;
        Breach(outcome, "InferShape gives {} the shape [{}]", name, fmt::join(inferred_, ", "));
      } else if (std::ranges::any_of(inferred_, IsUnknown) || !SetInferredShape(inferred_, bound_case.inputs, tensor)) {
        tensor.infer_shape = true;
        outcome.status = Status::kRejected;
        fmt::format_to(std::back_inserter(outcome.incomplete),
                       "outputs{}: InferShape gives [{}], which does not settle the shape; give it in the case",
                       port.name.empty() ? fmt::format("[{}]", i) : "." + port.name, fmt::join(inferred_, ", "));
        return false;
      }
    }
  }
  // A second call, on shapes that are not scalars, tells one that InferShape sets from one that it leaves alone.
  if (maybe_scalars.empty()) return true;
  std::ranges::fill(shapes_, gert::Shape{});
  for (const auto& [at, name] : maybe_scalars) shapes_[at] = {1};
  if (Call("InferShape", Need::kOpinion, outcome, infer) != Result::kAnswered) return true;
  for (const auto& [at, name] : maybe_scalars) {
    if (shapes_[at].IsScalar()) Breach(outcome, "InferShape gives {} the shape []", name);
  }
  return true;
}

bool OutputInference::Run(const Case& bound_case, Outcome& outcome) {
  fits_a_column_ = false;
  guessed_after_.reset();
  if (!InferDataTypes(bound_case, outcome)) return false;
  FillFromOpDef(bound_case, outcome);
  if (!InferShapes(bound_case, outcome)) return false;
  node_.SetOutputs(outcome.outputs);
  return true;
}

}  // namespace tilecheck
