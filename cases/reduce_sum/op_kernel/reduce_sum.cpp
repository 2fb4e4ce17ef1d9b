// Sums in floats. Where the cores share each sum, they leave their parts in the workspace and core 0 adds those up.
#include "../../common/kernel_tiles.h"

using namespace AscendC;

// An input seen as [outer, length, inner], and the part of `length` to add up.
struct SumShape {
  int64_t length;
  int64_t inner;
  samples::Share terms;
};

template <class Index>
class Summer {
 public:
  __aicore__ inline explicit Summer(const ReduceSumTilingData& data) : tile_(data.tile_elements) {
    pipe_.InitBuffer(raw_buffer_, data.tile_elements * sizeof(float));
    pipe_.InitBuffer(terms_buffer_, data.tile_elements * sizeof(float));
    pipe_.InitBuffer(sums_buffer_, data.tile_elements * sizeof(float));
  }

  template <class In, class Out>
  __aicore__ inline void Sum(const GlobalTensor<In>& x, const GlobalTensor<Out>& y, const SumShape& shape,
                             samples::Share outputs) {
    const LocalTensor<float> sums = sums_buffer_.Get<float>();
    for (Index at = outputs.begin, count = 0; at < outputs.end; at += count) {
      const Index column = at % shape.inner;
      count = samples::Smaller<Index>(tile_, samples::Smaller<Index>(shape.inner - column, outputs.end - at));
      Duplicate(sums, 0.0F, count);
      const GlobalTensor<In> first = x[(at - column) * shape.length + column];
      // Where the terms of one sum are neighbours, a tile holds many of them. Elsewhere it holds one of each sum.
      for (Index term = shape.terms.begin, taken = 0; term < shape.terms.end; term += taken) {
        taken = shape.inner == 1 ? samples::Smaller<Index>(tile_, shape.terms.end - term) : 1;
        const LocalTensor<float> terms = LoadTerms(first[term * shape.inner], taken * count);
        if (taken > 1) ReduceSum(terms, terms, raw_buffer_.Get<float>(), taken);
        Add(sums, sums, terms, count);
        samples::WaitForAllPipes();
      }
      samples::Convert(raw_buffer_.Get<Out>(), sums, count);
      samples::WaitForAllPipes();
      samples::CopyOut(y[at], raw_buffer_.Get<Out>(), count);
      samples::WaitForAllPipes();
    }
  }

 private:
  template <class In>
  __aicore__ inline LocalTensor<float> LoadTerms(const GlobalTensor<In>& from, Index count) {
    samples::CopyIn(raw_buffer_.Get<In>(), from, count);
    samples::WaitForAllPipes();
    samples::Convert(terms_buffer_.Get<float>(), raw_buffer_.Get<In>(), count);
    return terms_buffer_.Get<float>();
  }

  TPipe pipe_;
  TBuf<TPosition::VECCALC> raw_buffer_;
  TBuf<TPosition::VECCALC> terms_buffer_;
  TBuf<TPosition::VECCALC> sums_buffer_;
  Index tile_;
};

// With no terms, this fills the output with zeros.
template <class Index>
__aicore__ inline void WholeSums(GM_ADDR x, GM_ADDR y, const ReduceSumTilingData& data) {
  Summer<Index>(data).Sum(samples::TensorAt<DTYPE_X>(x), samples::TensorAt<DTYPE_X>(y),
                          {data.length, data.inner, {0, data.length}},
                          samples::ShareOfThisCore(data.split.per_core, data.split.last_core));
}

template <class Index>
__aicore__ inline void SharedSums(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, const ReduceSumTilingData& data) {
  const GlobalTensor<float> parts = samples::TensorAt<float>(workspace);
  const int64_t parts_per_core = data.partial_bytes_per_core / samples::kFloatBytes;
  const samples::Share all_sums = {0, data.outer * data.inner};
  Summer<Index> summer(data);
  summer.Sum(samples::TensorAt<DTYPE_X>(x), parts[GetBlockIdx() * parts_per_core],
             {data.length, data.inner, samples::ShareOfThisCore(data.split.per_core, data.split.last_core)}, all_sums);
  SyncAll();
  if (GetBlockIdx() != 0) return;
  summer.Sum(parts, samples::TensorAt<DTYPE_X>(y), {GetBlockNum(), parts_per_core, {0, GetBlockNum()}}, all_sums);
}

extern "C" __global__ __aicore__ void reduce_sum(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(0) || TILING_KEY_IS(1)) {
    WholeSums<int32_t>(x, y, data);
  } else if (TILING_KEY_IS(2)) {
    SharedSums<int32_t>(x, y, GetUserWorkspace(workspace), data);
  } else if (TILING_KEY_IS(10) || TILING_KEY_IS(11)) {
    WholeSums<int64_t>(x, y, data);
  } else if (TILING_KEY_IS(12)) {
    SharedSums<int64_t>(x, y, GetUserWorkspace(workspace), data);
  }
}
