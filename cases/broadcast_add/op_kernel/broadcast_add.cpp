// Adds the core's share of the output, a tile at a time.
#include "../../common/kernel_tiles.h"
#include "broadcast_add_tiling_data.h"
#include "broadcast_add_tiling_key.h"

using namespace AscendC;

template <class T, class Index>
class BroadcastAdder {
 public:
  __aicore__ inline BroadcastAdder(GM_ADDR x1, GM_ADDR x2, GM_ADDR y, const BroadcastAddTilingData& data)
      : x1_(samples::TensorAt<T>(x1)), x2_(samples::TensorAt<T>(x2)), y_(samples::TensorAt<T>(y)), data_(data) {
    const uint8_t buffers_per_queue = data.buffer_count / 3;
    pipe_.InitBuffer(x1_queue_, buffers_per_queue, data.tile_elements * sizeof(T));
    pipe_.InitBuffer(x2_queue_, buffers_per_queue, data.tile_elements * sizeof(T));
    pipe_.InitBuffer(y_queue_, buffers_per_queue, data.tile_elements * sizeof(T));
  }

  __aicore__ inline void AddFlat(Index begin, Index end) {
    for (Index at = begin, count = 0; at < end; at += count) {
      count = samples::Smaller<Index>(data_.tile_elements, end - at);
      Load(x1_queue_, x1_[at], 1, count);
      Load(x2_queue_, x2_[at], 1, count);
      AddAndStore(at, count);
    }
  }

  // A tile stays within the innermost dim, along which an input is either contiguous or one repeated value.
  __aicore__ inline void AddStrided(Index begin, Index end) {
    const int32_t last = data_.rank - 1;
    for (Index at = begin, count = 0; at < end; at += count) {
      count = samples::Smaller<Index>(data_.dims[last] - at % data_.dims[last], end - at);
      count = samples::Smaller<Index>(data_.tile_elements, count);
      Load(x1_queue_, x1_[OffsetOf(at, data_.x1_strides)], data_.x1_strides[last], count);
      Load(x2_queue_, x2_[OffsetOf(at, data_.x2_strides)], data_.x2_strides[last], count);
      AddAndStore(at, count);
    }
  }

 private:
  using InputQueue = TQue<TPosition::VECIN, 1>;

  __aicore__ inline Index OffsetOf(Index element, const int64_t* strides) const {
    Index offset = 0;
    for (int32_t dim = data_.rank - 1; dim >= 0; element /= data_.dims[dim--]) {
      offset += element % data_.dims[dim] * strides[dim];
    }
    return offset;
  }

  __aicore__ inline void Load(InputQueue& queue, const GlobalTensor<T>& from, int64_t stride, Index count) {
    const LocalTensor<T> tile = queue.AllocTensor<T>();
    if (stride == 0) {
      Duplicate(tile, from.GetValue(0), count);
    } else {
      samples::CopyIn(tile, from, count);
    }
    queue.EnQue(tile);
  }

  __aicore__ inline void AddAndStore(Index at, Index count) {
    LocalTensor<T> x1 = x1_queue_.DeQue<T>();
    LocalTensor<T> x2 = x2_queue_.DeQue<T>();
    LocalTensor<T> y = y_queue_.AllocTensor<T>();
    Add(y, x1, x2, count);
    x1_queue_.FreeTensor(x1);
    x2_queue_.FreeTensor(x2);
    y_queue_.EnQue(y);
    y = y_queue_.DeQue<T>();
    samples::CopyOut(y_[at], y, count);
    y_queue_.FreeTensor(y);
  }

  TPipe pipe_;
  InputQueue x1_queue_;
  InputQueue x2_queue_;
  TQue<TPosition::VECOUT, 1> y_queue_;
  GlobalTensor<T> x1_;
  GlobalTensor<T> x2_;
  GlobalTensor<T> y_;
  const BroadcastAddTilingData& data_;
};

template <uint32_t kReads, bool kWideIndex>
__global__ __aicore__ void broadcast_add(GM_ADDR x1, GM_ADDR x2, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(BroadcastAddTilingData);
  GET_TILING_DATA(data, tiling);
  BroadcastAdder<DTYPE_X1, std::conditional_t<kWideIndex, int64_t, int32_t>> adder(x1, x2, y, data);
  const samples::Share share = samples::ShareOfThisCore(data.split.per_core, data.split.last_core);
  if constexpr (kReads == BROADCAST_ADD_FLAT) {
    adder.AddFlat(share.begin, share.end);
  } else {
    adder.AddStrided(share.begin, share.end);
  }
}
