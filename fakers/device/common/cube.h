// The cube core's moves, in the units that both front ends share.
#pragma once

#include "fakers/device/common/copies.h"
#include "fakers/device/machine/cube_calls.h"

namespace tilecheck::device {

template <class T>
inline constexpr uint64_t kElementBits = 8 * sizeof(T);

constexpr int64_t Fractals(int64_t count) { return count * static_cast<int64_t>(kFractalBytes); }

/// Returns the buffer's number, which only those of the UB have.
inline uint32_t Allocate(Memory memory, uint64_t address, uint64_t bytes, bool is_scratch) {
  if (memory == Memory::kUb) return tilecheck_allocate(address, bytes, is_scratch);
  tilecheck_cube_allocate(memory, address, bytes, is_scratch);
  return kNoBuffer;
}

inline void MoveRows(const CubeRows& to, const CubeRows& from, bool row_by_row = true) {
  tilecheck_cube_move(&to, &from, row_by_row);
}

/// Rows of `length` units, with gaps of so many `gap_unit`s between them.
inline CubeRows GappedRows(Place place, uint64_t rows, uint64_t length, uint64_t gap, uint64_t unit = kBlockBytes,
                           uint64_t gap_unit = kBlockBytes) {
  return {place, length * unit, rows, static_cast<int64_t>(length * unit + gap * gap_unit)};
}

/// A copy of whole blocks into L1, or out of it. The length of a row and both gaps are in blocks.
inline void MoveBlocks(Place to, Place from, uint64_t rows, uint64_t row_blocks, uint64_t from_gap, uint64_t to_gap) {
  CheckLimit("number of rows of a copy", rows, kMaxCopyRows);
  // Block by block, so that junk in a part of a row is followed.
  const auto blocks = [&](Place place, uint64_t gap) {
    return CubeRows{place,       kBlockBytes, row_blocks,
                    kBlockBytes, rows,        static_cast<int64_t>((row_blocks + gap) * kBlockBytes)};
  };
  MoveRows(blocks(to, to_gap), blocks(from, from_gap));
}

/// The bias table holds 32-bit numbers, so those of 16 bits take twice their room there. The 910B counts in units of
/// two blocks.
inline void MoveToBiasTable(uint64_t to, uint64_t from, bool widens, uint64_t rows, uint64_t length, uint64_t from_gap,
                            uint64_t to_gap) {
  const uint64_t unit = __NPU_ARCH__ == 3510 ? kBlockBytes : 2 * kBlockBytes;
  MoveRows(GappedRows({Memory::kBiasTable, to}, rows, widens ? 2 * length : length, to_gap, unit, unit),
           GappedRows({Memory::kL1, from}, rows, length, from_gap, unit));
}

/// The load of the 910B. It takes every `from_stride`-th fractal from the one numbered `first`.
inline void LoadFractals(Place to, Place from, uint64_t first, uint64_t count, int64_t from_stride, uint64_t to_gap) {
  from.address += first * kFractalBytes;
  MoveRows({to, kFractalBytes, count, Fractals(to_gap + 1)}, {from, kFractalBytes, count, Fractals(from_stride)});
}

/// How many fractals make a square of elements, which is what the hardware transposes.
constexpr uint64_t FractalsOfASquare(uint64_t element_bits) { return element_bits == 32 ? 2 : 16 / element_bits; }

/// Loads `count` squares and transposes each. All strides count fractals.
inline void LoadSquares(Place to, uint64_t from, uint64_t element_bits, uint64_t count, int64_t from_stride,
                        int64_t from_fractal_stride, uint64_t to_stride, uint64_t to_fractal_stride) {
  const uint64_t fractals = FractalsOfASquare(element_bits);
  MoveRows({to, kFractalBytes, fractals, Fractals(to_fractal_stride), count, Fractals(to_stride)},
           {{Memory::kL1, from}, kFractalBytes, fractals, Fractals(from_fractal_stride), count, Fractals(from_stride)},
           fractals == 1);
}

/// A part of a matrix that lies in columns of fractals. Everything counts fractals.
struct FractalPart {
  uint64_t first_row;
  uint64_t first_column;
  uint64_t rows;
  uint64_t columns;
  int64_t from_stride;  ///< From column to column.
  uint64_t to_stride;
};

/// The load of the 950.
inline void LoadPart(Place to, Place from, uint64_t element_bits, const FractalPart& part, bool transposes) {
  from.address += (part.first_column * part.from_stride + part.first_row) * kFractalBytes;
  const CubeRows source{from, kFractalBytes, part.rows, kFractalBytes, part.columns, Fractals(part.from_stride)};
  if (!transposes)
    return MoveRows({to, kFractalBytes, part.rows, kFractalBytes, part.columns, Fractals(part.to_stride)}, source);
  // A transposed fractal has as many rows as the first had elements in a row.
  const uint64_t columns = (part.rows * element_bits + 15) / 16;
  const uint64_t rows = (part.columns * 16 + element_bits - 1) / element_bits;
  MoveRows({to, kFractalBytes, columns, Fractals(part.to_stride), rows, kFractalBytes}, source, element_bits == 16);
}

/// `length` and `gap` count blocks in L1, and fractals in L0.
inline void FillRows(Place to, uint64_t rows, uint64_t length, uint64_t gap, uint64_t constant) {
  const uint64_t unit = to.memory == Memory::kL1 ? kBlockBytes : kFractalBytes;
  const CubeRows filled = GappedRows(to, rows, length, gap, unit, unit);
  tilecheck_cube_fill(&filled, constant);
}

/// A copy to NZ as its AscendC parameters have it: the source's strides and that of the matrices count elements, and
/// the others blocks.
inline void CopyNdToNz(uint64_t to, uint64_t from, uint64_t element_bytes, uint64_t matrices, uint64_t rows,
                       uint64_t columns, uint64_t from_matrix_stride, uint64_t from_stride, uint64_t to_block_stride,
                       uint64_t to_row_stride, uint64_t to_matrix_stride) {
  const NzCopy copy{to,
                    from,
                    element_bytes,
                    matrices,
                    rows,
                    columns,
                    from_stride * element_bytes,
                    from_matrix_stride * element_bytes,
                    to_block_stride * kBlockBytes,
                    to_row_stride * kBlockBytes,
                    to_matrix_stride * element_bytes};
  tilecheck_cube_copy_to_nz(&copy);
}

/// `layout_flag` asks the 910B for rows of an even number of fractals, and tells the 950 that one row is a matrix too.
inline Multiplication MultiplicationOf(uint64_t product, uint64_t left, uint64_t right, uint64_t bias,
                                       uint64_t element_bits, uint64_t m, uint64_t k, uint64_t n, uint64_t unit_flag,
                                       bool layout_flag, bool adds_bias, bool starts_at_zero) {
  constexpr bool kIs950 = __NPU_ARCH__ == 3510;
  return {product,
          left,
          right,
          bias,
          element_bits,
          element_bits,
          m,
          k,
          n,
          starts_at_zero ? ProductStart::kZero
          : adds_bias    ? ProductStart::kBias
                         : ProductStart::kSumSoFar,
          unit_flag != 0,
          !kIs950 && layout_flag && element_bits == 32,
          !kIs950 || !layout_flag};
}

}  // namespace tilecheck::device
