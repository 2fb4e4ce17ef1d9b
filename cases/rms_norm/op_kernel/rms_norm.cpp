// Normalises the core's rows: several in a tile if they fit, or else each in two passes over its pieces.
#include "../../common/kernel_tiles.h"

using namespace AscendC;

template <class T, bool kHasGamma>
class RowNormaliser {
 public:
  __aicore__ inline RowNormaliser(GM_ADDR x, GM_ADDR gamma, GM_ADDR y, const RmsNormTilingData& data)
      : x_(samples::TensorAt<T>(x)),
        gamma_(samples::TensorAt<T>(gamma)),
        y_(samples::TensorAt<T>(y)),
        data_(data),
        rows_(samples::ShareOfThisCore(data.rows_per_core, data.rows_last_core)) {
    const uint32_t tile_elements = data.tile_rows * data.tile_columns;
    pipe_.InitBuffer(x_queue_, 2, tile_elements * sizeof(T));
    pipe_.InitBuffer(y_queue_, 2, tile_elements * sizeof(T));
    pipe_.InitBuffer(work_buffer_, tile_elements * sizeof(float));
    if (kHasGamma) pipe_.InitBuffer(gamma_buffer_, data.tile_columns * sizeof(float));
  }

  __aicore__ inline void NormWholeRows() {
    LoadGamma(0, data_.columns);
    for (int64_t first = rows_.begin; first < rows_.end; first += data_.tile_rows) {
      const int64_t rows = samples::Smaller<int64_t>(data_.tile_rows, rows_.end - first);
      LocalTensor<T> x = Load(x_[first * data_.columns], data_.columns, rows);
      const LocalTensor<T> y = y_queue_.AllocTensor<T>();
      for (uint32_t start = 0; start < rows * data_.tile_columns; start += data_.tile_columns) {
        Scale(y[start], x[start], SumOfSquares(x[start], data_.columns), data_.columns);
      }
      x_queue_.FreeTensor(x);
      Store(y_[first * data_.columns], y, data_.columns, rows);
    }
  }

  __aicore__ inline void NormSplitRows() {
    for (int64_t row = rows_.begin; row < rows_.end; ++row) {
      float squares = 0;
      for (int64_t column = 0; column < data_.columns; column += data_.tile_columns) {
        LocalTensor<T> x = Load(x_[row * data_.columns + column], PieceAt(column), 1);
        squares += SumOfSquares(x, PieceAt(column));
        x_queue_.FreeTensor(x);
      }
      for (int64_t column = 0; column < data_.columns; column += data_.tile_columns) {
        LoadGamma(column, PieceAt(column));
        LocalTensor<T> x = Load(x_[row * data_.columns + column], PieceAt(column), 1);
        const LocalTensor<T> y = y_queue_.AllocTensor<T>();
        Scale(y, x, squares, PieceAt(column));
        x_queue_.FreeTensor(x);
        Store(y_[row * data_.columns + column], y, PieceAt(column), 1);
      }
    }
  }

 private:
  __aicore__ inline int64_t PieceAt(int64_t column) const {
    return samples::Smaller<int64_t>(data_.tile_columns, data_.columns - column);
  }

  __aicore__ inline LocalTensor<T> Load(const GlobalTensor<T>& from, int64_t columns, int64_t rows) {
    const LocalTensor<T> tile = x_queue_.AllocTensor<T>();
    samples::CopyIn(tile, from, columns, rows);
    x_queue_.EnQue(tile);
    return x_queue_.DeQue<T>();
  }

  __aicore__ inline void Store(const GlobalTensor<T>& to, LocalTensor<T> tile, int64_t columns, int64_t rows) {
    y_queue_.EnQue(tile);
    tile = y_queue_.DeQue<T>();
    samples::CopyOut(to, tile, columns, rows);
    y_queue_.FreeTensor(tile);
  }

  __aicore__ inline void LoadGamma(int64_t column, int64_t count) {
    if (!kHasGamma) return;
    LocalTensor<T> gamma = Load(gamma_[column], count, 1);
    samples::Convert(gamma_buffer_.Get<float>(), gamma, count);
    x_queue_.FreeTensor(gamma);
  }

  __aicore__ inline float SumOfSquares(const LocalTensor<T>& x, int64_t count) {
    const LocalTensor<float> work = work_buffer_.Get<float>();
    samples::Convert(work, x, count);
    Mul(work, work, work, count);
    PipeBarrier<PIPE_V>();
    ReduceSum(work, work, work, count);
    samples::WaitForAllPipes();
    return work.GetValue(0);
  }

  __aicore__ inline void Scale(const LocalTensor<T>& y, const LocalTensor<T>& x, float squares, int64_t count) {
    const LocalTensor<float> work = work_buffer_.Get<float>();
    samples::Convert(work, x, count);
    const float root_mean_square = sqrt(squares / static_cast<float>(data_.columns) + data_.epsilon);
    Muls(work, work, 1.0F / root_mean_square, count);
    PipeBarrier<PIPE_V>();
    if (kHasGamma) Mul(work, work, gamma_buffer_.Get<float>(), count);
    PipeBarrier<PIPE_V>();
    samples::Convert(y, work, count);
  }

  TPipe pipe_;
  TQue<TPosition::VECIN, 1> x_queue_;
  TQue<TPosition::VECOUT, 1> y_queue_;
  TBuf<TPosition::VECCALC> work_buffer_;
  TBuf<TPosition::VECCALC> gamma_buffer_;
  GlobalTensor<T> x_;
  GlobalTensor<T> gamma_;
  GlobalTensor<T> y_;
  const RmsNormTilingData& data_;
  samples::Share rows_;
};

extern "C" __global__ __aicore__ void rms_norm(GM_ADDR x, GM_ADDR gamma, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(10)) {
    RowNormaliser<DTYPE_X, false>(x, gamma, y, data).NormWholeRows();
  } else if (TILING_KEY_IS(11)) {
    RowNormaliser<DTYPE_X, true>(x, gamma, y, data).NormWholeRows();
  } else if (TILING_KEY_IS(20)) {
    RowNormaliser<DTYPE_X, false>(x, gamma, y, data).NormSplitRows();
  } else if (TILING_KEY_IS(21)) {
    RowNormaliser<DTYPE_X, true>(x, gamma, y, data).NormSplitRows();
  }
}
