// Slice: the window of x given by two constant inputs. A size of -1 reaches to the end of its dim.
// One file holds everything, as in a stand-alone project.
#include "../../common/vector_chip.h"
#include "../../common/work_split.h"
#include "../op_kernel/slice_tiling_data.h"
#include "log/log.h"
#include "register/op_def_registry.h"

namespace {

using samples::Dims;

constexpr uint64_t kKeyContiguous = 1;
constexpr uint64_t kKeyStrided = 2;
constexpr uint64_t kKeyWideIndex = 10;  // Added to one of the above.

constexpr int32_t kBuffers = 2;
constexpr int64_t kMinBytesPerCore = 4096;

struct Window {
  Dims offsets;
  Dims sizes;
};

template <class Integer>
std::optional<Dims> ReadIntegers(const gert::Tensor& tensor, size_t count) {
  const Integer* values = tensor.GetData<Integer>();
  if (values == nullptr || tensor.GetShapeSize() != static_cast<int64_t>(count)) return std::nullopt;
  return Dims(values, values + count);
}

std::optional<Dims> ReadConstant(const gert::Tensor* tensor, size_t count) {
  if (tensor == nullptr) return std::nullopt;
  if (tensor->GetDataType() == ge::DT_INT32) return ReadIntegers<int32_t>(*tensor, count);
  if (tensor->GetDataType() == ge::DT_INT64) return ReadIntegers<int64_t>(*tensor, count);
  return std::nullopt;
}

// Logs the reason when there is no window.
template <class Context>
std::optional<Window> ReadWindow(Context* context, const Dims& dims) {
  OP_CHECK_IF(!samples::ElementCount(dims), OP_LOGE(context, "x is too large"), return std::nullopt);
  const auto offsets = ReadConstant(context->GetInputTensor(1), dims.size());
  const auto sizes = ReadConstant(context->GetInputTensor(2), dims.size());
  OP_CHECK_IF(!offsets || !sizes, OP_LOGE(context, "offsets and size need one integer per dim of x"),
              return std::nullopt);
  Window window = {*offsets, *sizes};
  for (size_t i = 0; i < dims.size(); ++i) {
    const int64_t offset = window.offsets[i];
    int64_t& size = window.sizes[i];
    OP_CHECK_IF(offset < 0 || offset > dims[i] || size < -1 || size > dims[i] - offset,
                OP_LOGE(context, "the window leaves x in dim %zu", i), return std::nullopt);
    if (size == -1) size = dims[i] - offset;
  }
  return window;
}

std::vector<SliceAxis> MergeAxes(const Dims& dims, const Dims& sizes) {
  std::vector<SliceAxis> axes = {{1, 1}};
  int64_t stride = 1;
  for (size_t i = dims.size(); i-- > 0; stride *= dims[i]) {
    if (axes.back().size * axes.back().stride == stride) {
      axes.back().size *= sizes[i];
    } else if (sizes[i] != 1) {
      axes.push_back({sizes[i], stride});
    }
  }
  return axes;
}

ge::graphStatus Tiling(gert::TilingContext* context) {
  const samples::VectorChip chip = samples::ReadVectorChip(context->GetPlatformInfo());
  OP_CHECK_IF(!chip.Usable(), OP_LOGE(context, "the chip has no vector cores or too little UB"),
              return ge::GRAPH_FAILED);
  const int element_bytes = ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
  OP_CHECK_IF(element_bytes < 1 || element_bytes > 8, OP_LOGE(context, "x needs a dtype of 1 to 8 bytes"),
              return ge::GRAPH_FAILED);
  const Dims dims = samples::DimsOf(context->GetInputShape(0)->GetStorageShape());
  const auto window = ReadWindow(context, dims);
  if (!window) return ge::GRAPH_FAILED;
  const std::vector<SliceAxis> axes = MergeAxes(dims, window->sizes);
  OP_CHECK_IF(axes.size() > kSliceMaxRank,
              OP_LOGE(context, "%zu dims remain after merging; the limit is %d", axes.size(), kSliceMaxRank),
              return ge::GRAPH_FAILED);

  auto* data = context->GetTilingData<SliceTilingData>();
  OP_CHECK_NULL_WITH_CONTEXT(context, data);
  *data = {};
  const int64_t elements = samples::Product(window->sizes, 0, dims.size());
  data->split = samples::SplitAcrossCores(elements, chip.cores, kMinBytesPerCore / element_bytes);
  for (size_t i = 0; i < dims.size(); ++i) data->first_element = data->first_element * dims[i] + window->offsets[i];
  const int64_t buffer_bytes = samples::AlignDown(chip.ub_bytes / kBuffers, samples::kBlockBytes);
  data->tile_elements = std::min(buffer_bytes / element_bytes, data->split.per_core);
  data->buffer_count = kBuffers;
  data->element_bytes = static_cast<int16_t>(element_bytes);
  data->rank = static_cast<int16_t>(axes.size());
  std::copy(axes.begin(), axes.end(), data->axes);

  const bool wide_index = samples::NeedsWideIndex(samples::Product(dims, 0, dims.size()));
  context->SetTilingKey((axes.size() == 1 ? kKeyContiguous : kKeyStrided) + (wide_index ? kKeyWideIndex : 0));
  context->SetBlockDim(samples::CoresUsed(data->split));
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape(gert::InferShapeContext* context) {
  const auto window = ReadWindow(context, samples::DimsOf(*context->GetInputShape(0)));
  if (!window) return ge::GRAPH_FAILED;
  samples::SetDims(*context->GetOutputShape(0), window->sizes);
  return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {

class Slice : public OpDef {
 public:
  explicit Slice(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> types = {ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_FLOAT16, ge::DT_FLOAT};
    const std::vector<ge::DataType> indexes = {ge::DT_INT64, ge::DT_INT64, ge::DT_INT32, ge::DT_INT32};
    const std::vector<ge::Format> formats(types.size(), ge::FORMAT_ND);
    Input("x").ParamType(REQUIRED).DataType(types).Format(formats);
    Input("offsets").ParamType(REQUIRED).DataType(indexes).Format(formats).ValueDepend(REQUIRED);
    Input("size").ParamType(REQUIRED).DataType(indexes).Format(formats).ValueDepend(REQUIRED);
    Output("y").ParamType(REQUIRED).DataType(types).Format(formats);
    SetInferShape(::InferShape);
    AICore().SetTiling(::Tiling);
    AICore().AddConfig("ascend910b");
    AICore().AddConfig("ascend310b");
  }
};

OP_ADD(Slice);

}  // namespace ops
