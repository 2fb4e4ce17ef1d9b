// The cube core's side of BlockedMatmul. For each of its blocks of the result, it takes K a step at a time through L1
// into L0A and L0B, sums the products up in L0C, and writes the block out.
#pragma once

#include "blocked_matmul_tiling_data.h"
#include "kernel_operator.h"

template <class T, class Result, bool kTransposeB>
class BlockMultiplier {
 public:
  __aicore__ inline BlockMultiplier(AscendC::TPipe& pipe, GM_ADDR a, GM_ADDR b, GM_ADDR result,
                                    const BlockedMatmulTilingData& data)
      : data_(data) {
    a_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(a));
    b_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(b));
    result_.SetGlobalBuffer(reinterpret_cast<__gm__ Result*>(result));
    pipe.InitBuffer(a_in_l1_, 2, data.m.block * data.k.block * sizeof(T));
    pipe.InitBuffer(b_in_l1_, 2, data.k.block * data.n.block * sizeof(T));
    pipe.InitBuffer(a_in_l0_, 2, data.m.block * data.k.block * sizeof(T));
    pipe.InitBuffer(b_in_l0_, 2, data.k.block * data.n.block * sizeof(T));
    pipe.InitBuffer(sums_, 1, data.m.block * data.n.block * sizeof(float));
  }

  // A task is one part of K for one block of the result.
  __aicore__ inline void Run() {
    const int64_t first = AscendC::GetBlockIdx() * data_.split.per_core;
    const int64_t count =
        AscendC::GetBlockIdx() + 1 == AscendC::GetBlockNum() ? data_.split.last_core : data_.split.per_core;
    for (int64_t task = first; task < first + count; ++task) {
      const int64_t block = task / data_.k_parts;
      MultiplyPart(block / data_.n.blocks / data_.m.blocks, PieceOf(data_.m, block / data_.n.blocks % data_.m.blocks),
                   PieceOf(data_.n, block % data_.n.blocks), task % data_.k_parts);
    }
  }

 private:
  static constexpr int64_t kFractalRows = 16;
  static constexpr int64_t kBlockElements = samples::kBlockBytes / sizeof(T);

  struct Piece {
    int64_t start;
    uint16_t length;
    uint16_t padded;  // To whole fractals.
  };

  __aicore__ static inline Piece PieceOf(const MatmulAxis& axis, int64_t index) {
    const auto length = static_cast<uint16_t>(index + 1 == axis.blocks ? axis.tail : axis.block);
    return {index * axis.block, length, static_cast<uint16_t>(AscendC::AlignUp(length, kFractalRows))};
  }

  __aicore__ inline void MultiplyPart(int64_t batch, Piece m, Piece n, int64_t part) {
    const int64_t first_step = part * data_.k.blocks / data_.k_parts;
    const int64_t end_step = (part + 1) * data_.k.blocks / data_.k_parts;
    const int64_t first_row = batch * data_.m.length + m.start;
    AscendC::LocalTensor<float> sums = sums_.template AllocTensor<float>();
    for (int64_t step = first_step; step < end_step; ++step) {
      const Piece k = PieceOf(data_.k, step);
      Load(a_in_l1_, a_in_l0_, a_[first_row * data_.k.length + k.start], m, k, data_.k.length, false);
      if constexpr (kTransposeB) {
        LoadRightAsItIs(b_[n.start * data_.k.length + k.start], n, k);
      } else {
        Load(b_in_l1_, b_in_l0_, b_[k.start * data_.n.length + n.start], k, n, data_.n.length, true);
      }
      AscendC::LocalTensor<T> left = a_in_l0_.template DeQue<T>();
      AscendC::LocalTensor<T> right = b_in_l0_.template DeQue<T>();
      // A single row would be taken for a vector, which lies differently.
      AscendC::Mmad(
          sums, left, right,
          AscendC::MmadParams(m.length == 1 ? m.padded : m.length, n.length, k.length, 0, false, step == first_step));
      a_in_l0_.FreeTensor(left);
      b_in_l0_.FreeTensor(right);
    }
    sums_.EnQue(sums);
    sums = sums_.template DeQue<float>();
    AscendC::FixpipeParamsV220 rows(n.length, m.length, m.padded, data_.n.length, false);
    if constexpr (sizeof(Result) == 2) rows.quantPre = std::is_same_v<Result, half> ? F322F16 : F322BF16;
    const int64_t rows_before = part * data_.batch * data_.m.length + first_row;
    AscendC::Fixpipe(result_[rows_before * data_.n.length + n.start], sums, rows);
    sums_.FreeTensor(sums);
  }

  // The stride of a copy has 16 bits on the 910B, so the rows of a wider matrix are copied one by one.
  template <class Queue>
  __aicore__ inline AscendC::LocalTensor<T> CopyToL1(Queue& queue, const AscendC::GlobalTensor<T>& from, Piece rows,
                                                     Piece columns, int64_t stride) {
    const AscendC::LocalTensor<T> tile = queue.template AllocTensor<T>();
    const bool is_wide = stride > UINT16_MAX;
    const uint16_t rows_at_once = is_wide ? 1 : rows.length;
    for (int64_t row = 0; row < rows.length; row += rows_at_once) {
      AscendC::DataCopy(tile[row * kBlockElements], from[row * stride],
                        AscendC::Nd2NzParams(1, rows_at_once, columns.length, 0, is_wide ? columns.length : stride,
                                             rows.padded, 1, 0));
    }
    queue.EnQue(tile);
    return queue.template DeQue<T>();
  }

  // With a filter of one pixel, the load of a convolution's windows takes a whole tile, and lays it out as the chip
  // wants.
  template <class L1Queue, class L0Queue>
  __aicore__ inline void Load(L1Queue& in_l1, L0Queue& in_l0, const AscendC::GlobalTensor<T>& from, Piece rows,
                              Piece columns, int64_t stride, bool transposes) {
    AscendC::LocalTensor<T> tile = CopyToL1(in_l1, from, rows, columns, stride);
    const AscendC::LocalTensor<T> operand = in_l0.template AllocTensor<T>();
    AscendC::LoadData3DParamsV2<T> windows;
    windows.l1H = 1;
    windows.l1W = windows.mExtension = rows.padded;
    windows.channelSize = windows.kExtension = AscendC::AlignUp(columns.length, kBlockElements);
    windows.enTranspose = transposes;
    AscendC::LoadData(operand, tile, windows);
    in_l0.EnQue(operand);
    in_l1.FreeTensor(tile);
  }

  // A transposed b lies in L1 just as L0B wants it. One load takes at most 255 fractals.
  __aicore__ inline void LoadRightAsItIs(const AscendC::GlobalTensor<T>& from, Piece n, Piece k) {
    AscendC::LocalTensor<T> tile = CopyToL1(b_in_l1_, from, n, k, data_.k.length);
    const AscendC::LocalTensor<T> operand = b_in_l0_.template AllocTensor<T>();
    const auto fractals = static_cast<uint8_t>(n.padded / kFractalRows * AscendC::DivCeil(k.length, kBlockElements));
    AscendC::LoadData(operand, tile, AscendC::LoadData2DParams(0, fractals, 1, 0, 0, false, 0));
    b_in_l0_.EnQue(operand);
    b_in_l1_.FreeTensor(tile);
  }

  const BlockedMatmulTilingData& data_;
  AscendC::GlobalTensor<T> a_;
  AscendC::GlobalTensor<T> b_;
  AscendC::GlobalTensor<Result> result_;
  AscendC::TQue<AscendC::TPosition::A1, 1> a_in_l1_;
  AscendC::TQue<AscendC::TPosition::B1, 1> b_in_l1_;
  AscendC::TQue<AscendC::TPosition::A2, 1> a_in_l0_;
  AscendC::TQue<AscendC::TPosition::B2, 1> b_in_l0_;
  AscendC::TQue<AscendC::TPosition::CO1, 1> sums_;
};
