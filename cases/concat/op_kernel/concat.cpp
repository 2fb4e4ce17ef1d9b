// Each core fills a rectangle of the output: some whole rows, or some bytes of every row.
#include "../../common/kernel_tiles.h"
#include "kernel_operator_list_tensor_intf.h"

#define BY_ROWS 100
#define BY_ROWS_PADDED 101
#define BY_COLUMNS 200
#define BY_COLUMNS_PADDED 201

using namespace AscendC;

using ByteQueue = TQueBind<TPosition::VECIN, TPosition::VECOUT, 1>;

template <bool kPadded>
__aicore__ inline void MoveBytes(ByteQueue& queue, const GlobalTensor<uint8_t>& to, const GlobalTensor<uint8_t>& from,
                                 int64_t bytes) {
  LocalTensor<uint8_t> tile = queue.AllocTensor<uint8_t>();
  kPadded ? samples::CopyIn(tile, from, bytes) : DataCopy(tile, from, bytes);
  queue.EnQue(tile);
  tile = queue.DeQue<uint8_t>();
  kPadded ? samples::CopyOut(to, tile, bytes) : DataCopy(to, tile, bytes);
  queue.FreeTensor(tile);
}

template <bool kPadded>
__aicore__ inline void FillRectangle(GM_ADDR x, GM_ADDR y, const ConcatTilingData& data, samples::Share rows,
                                     samples::Share columns) {
  TPipe pipe;
  ByteQueue queue;
  pipe.InitBuffer(queue, data.buffer_count, data.buffer_bytes);
  ListTensorDesc inputs(reinterpret_cast<__gm__ void*>(x));
  const GlobalTensor<uint8_t> output = samples::TensorAt<uint8_t>(y);
  int64_t part_start = 0;
  for (uint32_t input = 0; input < data.input_count; part_start += data.part_bytes[input++]) {
    const GlobalTensor<uint8_t> part = samples::TensorAt<uint8_t>(inputs.GetDataPtr<uint8_t>(input));
    const int64_t begin = columns.begin > part_start ? columns.begin : part_start;
    const int64_t end = samples::Smaller(columns.end, part_start + data.part_bytes[input]);
    for (int64_t at = begin; at < end; at += data.buffer_bytes) {
      for (int64_t row = rows.begin; row < rows.end; ++row) {
        MoveBytes<kPadded>(queue, output[row * data.row_bytes + at],
                           part[row * data.part_bytes[input] + at - part_start],
                           samples::Smaller(data.buffer_bytes, end - at));
      }
    }
  }
}

extern "C" __global__ __aicore__ void concat(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  const samples::Share share = samples::ShareOfThisCore(data.per_core, data.last_core);
  if (TILING_KEY_IS(BY_ROWS)) {
    FillRectangle<false>(x, y, data, share, {0, data.row_bytes});
  } else if (TILING_KEY_IS(BY_ROWS_PADDED)) {
    FillRectangle<true>(x, y, data, share, {0, data.row_bytes});
  } else if (TILING_KEY_IS(BY_COLUMNS)) {
    FillRectangle<false>(x, y, data, {0, data.rows}, share);
  } else if (TILING_KEY_IS(BY_COLUMNS_PADDED)) {
    FillRectangle<true>(x, y, data, {0, data.rows}, share);
  }
}
