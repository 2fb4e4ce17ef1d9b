// The calls through which a compiled kernel tells the device model what its cube core does. They add to those of
// calls.h. Kernels include this file, so it is C++17.
//
// The cube unit multiplies *fractals*: pieces of a matrix with 16 rows of 32 bytes. A matrix comes from global memory
// into L1, and from there into L0A if it is the left one and into L0B if it is the right one. The product is summed up
// in L0C, and the fixpipe takes it out. "ND" is a matrix that lies row by row, "DN" column by column, and "NZ" in
// fractals.
#pragma once

#include <cstdint>

#include "fakers/device/machine/calls.h"

namespace tilecheck::device {

constexpr uint64_t kFractalRows = 16;
constexpr uint64_t kFractalBytes = kFractalRows * kBlockBytes;

enum class Memory : uint8_t { kGlobal, kUb, kL1, kL0A, kL0B, kL0C, kBiasTable, kFixpipeBuffer };

struct Place {
  Memory memory;
  uint64_t address;
  uint32_t vector_core = 0;  ///< For the UB, which of the block's vector cores it belongs to.
};

/// One side of a move: a row of bytes, repeated by two loops. Strides run from start to start, in bytes.
struct CubeRows {
  Place place;
  uint64_t bytes;
  uint64_t count = 1;
  int64_t stride = 0;
  uint64_t outer_count = 1;
  int64_t outer_stride = 0;
};

/// A copy of matrices from global memory into L1, where each row is cut into blocks. All strides are in bytes.
struct NzCopy {
  uint64_t to;
  uint64_t from;
  uint64_t element_bytes;
  uint64_t matrices;
  uint64_t rows;
  uint64_t columns;
  uint64_t from_stride;  ///< From row to row, or from column to column if the matrices are DN.
  uint64_t from_matrix_stride;
  uint64_t to_block_stride;  ///< Between the blocks of one row.
  uint64_t to_row_stride;
  uint64_t to_matrix_stride;
  bool is_dn = false;
  bool packs_rows = false;  ///< Each row has at most four elements, and takes only their room.
};

/// A load that lays the windows of a convolution out as the rows of a matrix. With a window of one pixel it loads a
/// part of any matrix. `m` counts windows, and `k` the elements of one.
struct Img2col {
  Place to;
  uint64_t from;
  uint64_t element_bits;
  uint64_t k_count;
  uint64_t m_count;
  uint64_t k_start;
  uint64_t m_start;
  uint64_t stride_w;
  uint64_t stride_h;
  uint64_t filter_w;
  uint64_t filter_h;
  uint64_t dilation_w;
  uint64_t dilation_h;
  uint64_t channels;
  bool transposes;
  /// The register with the image's width and height in 16 bits each, and then a byte for the padding at the left, the
  /// right, the top and the bottom.
  uint64_t image;
  /// The register with the stride of the repeats in 16 bits, their number in 8, a bit that makes them run along `k`,
  /// and from bit 32 the 950's stride of the target, in fractals.
  uint64_t repeats;
  bool wraps;  ///< The kernel has set a boundary at which the addresses in L1 start again.
};

/// What a product is added to.
enum class ProductStart : uint8_t { kZero, kBias, kSumSoFar };

struct Multiplication {
  uint64_t product;
  uint64_t left;
  uint64_t right;
  uint64_t bias;
  uint64_t left_bits;  ///< Of an element.
  uint64_t right_bits;
  uint64_t m;
  uint64_t k;
  uint64_t n;
  ProductStart start;
  bool has_unit_flag;            ///< The hardware orders it with the fixpipe, fractal by fractal.
  bool rows_are_even;            ///< The left matrix has an even number of fractals in each row.
  bool one_row_is_a_vector;      ///< If `m` is 1, the left matrix lies end to end, and not in fractals.
  bool right_is_sparse = false;  ///< It holds only half of its rows.
};

enum class ResultLayout : uint8_t { kNz, kNd, kDn };
/// How the 950 shares a result between the UBs of two vector cores.
enum class ResultSplit : uint8_t { kNone, kByRows, kByColumns };

struct FixpipeCopy {
  Place to;
  uint64_t from;
  uint64_t element_bits;  ///< Of the target.
  uint64_t m;
  uint64_t n;
  /// From row to row, in elements. For NZ it is between columns of fractals, and before the 950 in blocks.
  uint64_t to_stride;
  uint64_t from_stride;  ///< Between columns of fractals, in rows.
  ResultLayout layout;
  bool splits_channels;  ///< Fractals of 32-bit results are cut into two of 8 columns.
  bool has_unit_flag;
  /// For ND and DN, the register with the number of matrices in 16 bits, their stride in L0C in 16, and then their
  /// stride in the target.
  uint64_t matrices;
  ResultSplit split = ResultSplit::kNone;
};

}  // namespace tilecheck::device

extern "C" {

/// A scratch buffer is a TBuf, as opposed to one of a queue.
void tilecheck_cube_allocate(tilecheck::device::Memory memory, uint64_t address, uint64_t bytes, bool is_scratch);

/// If `row_by_row`, both sides have the same loops, and each row of `to` is made of that row of `from`. `to` is null
/// if the bytes go to a memory that the model does not have.
void tilecheck_cube_move(const tilecheck::device::CubeRows* to, const tilecheck::device::CubeRows* from,
                         bool row_by_row);
void tilecheck_cube_fill(const tilecheck::device::CubeRows* to, uint64_t constant);
void tilecheck_cube_copy_to_nz(const tilecheck::device::NzCopy* copy);
void tilecheck_cube_img2col(const tilecheck::device::Img2col* load);
void tilecheck_cube_multiply(const tilecheck::device::Multiplication* multiplication);
void tilecheck_cube_fixpipe(const tilecheck::device::FixpipeCopy* copy);
/// A flag that the hardware ties to the instructions around it, so that `to` waits for what `from` has been given.
void tilecheck_cube_hand_over(tilecheck::device::Pipe from, tilecheck::device::Pipe to);
}
