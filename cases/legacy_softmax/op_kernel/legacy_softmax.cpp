// Softmax of the core's rows: several in a tile if they fit, or else each in two passes over its pieces.
#include "../../common/kernel_tiles.h"

using namespace AscendC;

// The numbers that tiling adds with AddTilingData, in their order.
struct LegacySoftmaxPlan {
  int64_t columns;
  int64_t rows_per_core;
  int64_t rows_last_core;
  int32_t tile_rows;
  int32_t tile_columns;
};

template <class T, bool kLogarithm>
class RowSoftmax {
 public:
  __aicore__ inline RowSoftmax(GM_ADDR x, GM_ADDR y, const LegacySoftmaxPlan& plan)
      : x_(samples::TensorAt<T>(x)),
        y_(samples::TensorAt<T>(y)),
        plan_(plan),
        rows_(samples::ShareOfThisCore(plan.rows_per_core, plan.rows_last_core)) {
    const uint32_t tile_bytes = plan.tile_rows * plan.tile_columns * sizeof(float);
    pipe_.InitBuffer(tile_buffer_, tile_bytes);
    pipe_.InitBuffer(values_buffer_, tile_bytes);
    pipe_.InitBuffer(work_buffer_, tile_bytes);
  }

  __aicore__ inline void WholeRows() {
    constexpr int64_t kPerBlock = samples::kBlockBytes / sizeof(T);
    const int64_t pitch = (plan_.columns + kPerBlock - 1) / kPerBlock * kPerBlock;
    for (int64_t first = rows_.begin; first < rows_.end; first += plan_.tile_rows) {
      const int64_t rows = samples::Smaller<int64_t>(plan_.tile_rows, rows_.end - first);
      const LocalTensor<T> tile = Load(first * plan_.columns, plan_.columns, rows);
      for (int64_t row = 0; row < rows; ++row) {
        Totals totals;
        Accumulate(tile[row * pitch], plan_.columns, totals);
        Normalise(tile[row * pitch], plan_.columns, totals);
      }
      Store(first * plan_.columns, plan_.columns, rows);
    }
  }

  __aicore__ inline void SplitRows() {
    for (int64_t row = rows_.begin; row < rows_.end; ++row) {
      Totals totals;
      for (int64_t column = 0; column < plan_.columns; column += plan_.tile_columns) {
        Accumulate(Load(row * plan_.columns + column, PieceAt(column), 1), PieceAt(column), totals);
      }
      for (int64_t column = 0; column < plan_.columns; column += plan_.tile_columns) {
        Normalise(Load(row * plan_.columns + column, PieceAt(column), 1), PieceAt(column), totals);
        Store(row * plan_.columns + column, PieceAt(column), 1);
      }
    }
  }

 private:
  // The largest element so far, and the sum of exp(element - largest).
  struct Totals {
    float largest = -3.4e38F;
    float sum = 0;
  };

  __aicore__ inline int64_t PieceAt(int64_t column) const {
    return samples::Smaller<int64_t>(plan_.tile_columns, plan_.columns - column);
  }

  __aicore__ inline LocalTensor<T> Load(int64_t at, int64_t columns, int64_t rows) {
    samples::WaitForAllPipes();
    samples::CopyIn(tile_buffer_.Get<T>(), x_[at], columns, rows);
    samples::WaitForAllPipes();
    return tile_buffer_.Get<T>();
  }

  __aicore__ inline void Store(int64_t at, int64_t columns, int64_t rows) {
    samples::WaitForAllPipes();
    samples::CopyOut(y_[at], tile_buffer_.Get<T>(), columns, rows);
  }

  __aicore__ inline float Result() {
    samples::WaitForAllPipes();
    return work_buffer_.Get<float>().GetValue(0);
  }

  // The scalar unit has no such functions, so a single value goes through the vector unit.
  __aicore__ inline LocalTensor<float> AsVector(float value) {
    Duplicate(work_buffer_.Get<float>(), value, 1);
    PipeBarrier<PIPE_V>();
    return work_buffer_.Get<float>();
  }

  __aicore__ inline void Accumulate(const LocalTensor<T>& piece, int64_t count, Totals& totals) {
    const LocalTensor<float> values = values_buffer_.Get<float>();
    const LocalTensor<float> work = work_buffer_.Get<float>();
    samples::Convert(values, piece, count);
    ReduceMax(work, values, work, count);
    const float largest = -samples::Smaller(-Result(), -totals.largest);
    Exp(work, AsVector(totals.largest - largest), 1);
    totals = {largest, totals.sum * Result()};
    Adds(values, values, -largest, count);
    PipeBarrier<PIPE_V>();
    Exp(values, values, count);
    PipeBarrier<PIPE_V>();
    ReduceSum(work, values, work, count);
    totals.sum += Result();
  }

  __aicore__ inline void Normalise(const LocalTensor<T>& piece, int64_t count, const Totals& totals) {
    const LocalTensor<float> values = values_buffer_.Get<float>();
    samples::Convert(values, piece, count);
    Ln(work_buffer_.Get<float>(), AsVector(totals.sum), 1);
    Adds(values, values, -totals.largest - Result(), count);
    PipeBarrier<PIPE_V>();
    if (!kLogarithm) Exp(values, values, count);
    PipeBarrier<PIPE_V>();
    samples::Convert(piece, values, count);
  }

  TPipe pipe_;
  TBuf<TPosition::VECCALC> tile_buffer_;
  TBuf<TPosition::VECCALC> values_buffer_;
  TBuf<TPosition::VECCALC> work_buffer_;
  GlobalTensor<T> x_;
  GlobalTensor<T> y_;
  const LegacySoftmaxPlan& plan_;
  samples::Share rows_;
};

extern "C" __global__ __aicore__ void legacy_softmax(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA_WITH_STRUCT(LegacySoftmaxPlan, plan, tiling);
  if (TILING_KEY_IS(1)) {
    RowSoftmax<DTYPE_X, false>(x, y, plan).WholeRows();
  } else if (TILING_KEY_IS(2)) {
    RowSoftmax<DTYPE_X, false>(x, y, plan).SplitRows();
  } else if (TILING_KEY_IS(11)) {
    RowSoftmax<DTYPE_X, true>(x, y, plan).WholeRows();
  } else if (TILING_KEY_IS(12)) {
    RowSoftmax<DTYPE_X, true>(x, y, plan).SplitRows();
  }
}
