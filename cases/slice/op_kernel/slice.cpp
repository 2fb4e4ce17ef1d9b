// Copies the core's share of the window, a contiguous piece at a time.
#include "../../common/kernel_tiles.h"
#include "slice_tiling_data.h"

using namespace AscendC;

// Where an element of the output lies in x.
template <class Index>
__aicore__ inline Index SourceOf(Index element, const SliceTilingData& data) {
  Index source = data.first_element;
  for (int axis = 0; axis < data.rank; element /= data.axes[axis++].size) {
    source += element % data.axes[axis].size * data.axes[axis].stride;
  }
  return source;
}

template <class T, class Index, bool kStrided>
__aicore__ inline void CopyWindow(GM_ADDR x, GM_ADDR y, const SliceTilingData& data) {
  TPipe pipe;
  TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
  pipe.InitBuffer(queue, data.buffer_count, data.tile_elements * sizeof(T));
  const samples::Share share = samples::ShareOfThisCore(data.split.per_core, data.split.last_core);
  for (Index at = share.begin, count = 0; at < share.end; at += count) {
    count = samples::Smaller<Index>(data.tile_elements, share.end - at);
    if (kStrided) count = samples::Smaller<Index>(count, data.axes[0].size - at % data.axes[0].size);
    LocalTensor<T> tile = queue.AllocTensor<T>();
    samples::CopyIn(tile, samples::TensorAt<T>(x)[kStrided ? SourceOf(at, data) : data.first_element + at], count);
    queue.EnQue(tile);
    tile = queue.DeQue<T>();
    samples::CopyOut(samples::TensorAt<T>(y)[at], tile, count);
    queue.FreeTensor(tile);
  }
}

extern "C" __global__ __aicore__ void slice(GM_ADDR x, GM_ADDR offsets, GM_ADDR size, GM_ADDR y, GM_ADDR workspace,
                                            GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(SliceTilingData);
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(1)) {
    CopyWindow<DTYPE_X, int32_t, false>(x, y, data);
  } else if (TILING_KEY_IS(2)) {
    CopyWindow<DTYPE_X, int32_t, true>(x, y, data);
  } else if (TILING_KEY_IS(11)) {
    CopyWindow<DTYPE_X, int64_t, false>(x, y, data);
  } else if (TILING_KEY_IS(12)) {
    CopyWindow<DTYPE_X, int64_t, true>(x, y, data);
  }
}
