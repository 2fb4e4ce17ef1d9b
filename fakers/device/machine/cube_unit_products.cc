// The cube core's multiplication, and the fixpipe that takes its results out.
#include <algorithm>

#include "fakers/device/machine/arithmetic.h"
#include "fakers/device/machine/cube_unit.h"

namespace tilecheck::device {
namespace {

// In L0C every element has 32 bits, and a fractal has 16 by 16 of them.
constexpr uint64_t kProductRowBytes = kFractalRows * sizeof(uint32_t);
constexpr uint64_t kProductFractalBytes = kFractalRows * kProductRowBytes;
constexpr uint64_t kMostOfADimension = 4095;

constexpr int64_t Signed(uint64_t bytes) { return static_cast<int64_t>(bytes); }

}  // namespace

// L0B has the fractals of each step along k side by side, and L0C those of each column of the product.
void CubeUnit::Multiply(const Multiplication& call) {
  if (stream_.cube == nullptr) return;
  Instruction instruction(Pipe::kMatrix, Operation::kMultiply, stream_.journal.Site());
  if (call.has_unit_flag) stream_.order.HandOver(Pipe::kFix, Pipe::kMatrix);
  if (!Fits("m of a multiplication", call.m, kMostOfADimension) ||
      !Fits("k of a multiplication", call.k, kMostOfADimension) ||
      !Fits("n of a multiplication", call.n, kMostOfADimension) || call.m == 0 || call.k == 0 || call.n == 0) {
    return stream_.IssueEmpty(instruction.site);
  }
  const uint64_t rows = CeilDiv(call.m, kFractalRows);
  const uint64_t columns = CeilDiv(call.n, kFractalRows);
  const uint64_t depth = CeilDiv(call.k * call.left_bits, 8 * kBlockBytes);
  instruction.depth = Signed(depth);

  Access& left = instruction.AddSource();
  if (call.m == 1 && call.one_row_is_a_vector) {
    SetRows(left, {{Memory::kL0A, call.left}, kBlockBytes, depth, kBlockBytes});
  } else {
    const uint64_t along_k = IsNewer() ? rows : 1;
    const uint64_t along_m = IsNewer() ? 1 : RoundUp(depth, call.rows_are_even ? 2 : 1);
    SetRows(left, {{Memory::kL0A, call.left},
                   kFractalBytes,
                   depth,
                   Signed(along_k * kFractalBytes),
                   rows,
                   Signed(along_m * kFractalBytes)});
  }
  // A sparse matrix has half as many steps along k, and is taken as if each of its fractals were two.
  const uint64_t right_bytes = kFractalBytes * call.right_bits / call.left_bits / (call.right_is_sparse ? 2 : 1);
  SetRows(
      instruction.AddSource(),
      {{Memory::kL0B, call.right}, right_bytes, depth, Signed(columns * right_bytes), columns, Signed(right_bytes)});
  SetRows(instruction.target,
          {{Memory::kL0C, call.product}, kProductFractalBytes, rows * columns, kProductFractalBytes});
  instruction.target.alignment = kProductFractalBytes;
  if (call.start == ProductStart::kSumSoFar) instruction.AddSource() = instruction.target;
  if (call.start == ProductStart::kBias) {
    SetRows(instruction.AddSource(),
            {{Memory::kBiasTable, call.bias}, kProductRowBytes, rows, 0, columns, kProductRowBytes});
  }
  stream_.device.footprints.NoteMultiplication(
      call.m * call.k * call.n,
      rows * columns * kFractalRows * kFractalRows * (depth * 8 * kBlockBytes / call.left_bits));
  stream_.IssueOnCube(instruction);
}

// Where the pieces are as wide as a fractal of L0C, each row of one is followed by itself.
void CubeUnit::FixpipeColumns(const FixpipeCopy& copy, uint64_t first, uint64_t columns, uint64_t width,
                              uint32_t site) {
  if (columns == 0) return;
  const bool is_nz = copy.layout == ResultLayout::kNz;
  const bool is_followed = width <= kFractalRows && !copy.splits_channels && copy.layout != ResultLayout::kDn;
  Instruction instruction(Pipe::kFix, is_followed ? Operation::kRepack : Operation::kRearrange, site);
  const auto bytes_of = [&](uint64_t elements) { return CeilDiv(elements * copy.element_bits, 8); };

  Access& source = instruction.AddSource();
  SetRow(source, {Memory::kL0C, copy.from}, first / kFractalRows * copy.from_stride * kProductRowBytes,
         is_followed ? width * sizeof(uint32_t) : kProductRowBytes);
  source.rows.Repeat(copy.m, kProductRowBytes)
      .Repeat(CeilDiv(columns, kFractalRows), Signed(copy.from_stride * kProductRowBytes));

  Access& target = instruction.target;
  if (is_nz) {
    const uint64_t stride = IsNewer() ? bytes_of(copy.to_stride) : copy.to_stride * kBlockBytes;
    const uint64_t whole_width = std::max(width, 8 * kBlockBytes / copy.element_bits);
    SetRow(target, copy.to, first / whole_width * stride, bytes_of(width));
    target.rows.Repeat(copy.m, Signed(bytes_of(width))).Repeat(columns / width, Signed(stride));
  } else if (copy.layout == ResultLayout::kNd) {
    SetRow(target, copy.to, bytes_of(first), bytes_of(width));
    target.rows.Repeat(copy.m, Signed(bytes_of(copy.to_stride))).Repeat(columns / width, Signed(bytes_of(width)));
  } else {
    SetRow(target, copy.to, 0, bytes_of(copy.m));
    target.rows.Repeat(columns, Signed(bytes_of(copy.to_stride)));
  }
  if (!is_nz) {
    const uint64_t matrices = copy.matrices & UINT16_MAX;
    const uint64_t unit = IsNewer() ? kProductRowBytes : kProductFractalBytes;
    source.rows.Repeat(matrices, Signed((copy.matrices >> 16 & UINT16_MAX) * unit));
    target.rows.Repeat(matrices, Signed(bytes_of(copy.matrices >> 32 & (IsNewer() ? UINT32_MAX : UINT16_MAX))));
  }
  if (target.space == Space::kGlobal) instruction.manner = copies_.MannerOfWrites();
  stream_.IssueOnCube(instruction);
}

// In NZ, narrow elements are merged into fractals that are a block wide, and a last one may be narrower.
void CubeUnit::FixpipeToOneCore(const FixpipeCopy& copy, uint32_t site) {
  if (copy.m == 0 || copy.n == 0) return stream_.IssueEmpty(site);
  if (copy.layout == ResultLayout::kDn) return FixpipeColumns(copy, 0, copy.n, copy.n, site);
  uint64_t width = kFractalRows;
  uint64_t columns = copy.n;
  if (copy.layout == ResultLayout::kNz) {
    width = copy.splits_channels ? kFractalRows / 2 : std::max(kFractalRows, 8 * kBlockBytes / copy.element_bits);
    columns = RoundUp(copy.n, std::min(width, kFractalRows));
  }
  const uint64_t rest = columns % width;
  FixpipeColumns(copy, 0, columns - rest, width, site);
  FixpipeColumns(copy, columns - rest, rest, rest, site);
}

void CubeUnit::Fixpipe(const FixpipeCopy& copy) {
  if (stream_.cube == nullptr) return;
  const uint32_t site = stream_.journal.Site();
  if (copy.has_unit_flag) stream_.order.HandOver(Pipe::kMatrix, Pipe::kFix);
  if (!Fits("n of a fixpipe", copy.n, kMostOfADimension) ||
      (copy.layout != ResultLayout::kNz && (copy.matrices & UINT16_MAX) == 0))
    return stream_.IssueEmpty(site);
  if (copy.split == ResultSplit::kNone) return FixpipeToOneCore(copy, site);
  const bool by_rows = copy.split == ResultSplit::kByRows;
  FixpipeCopy half = copy;
  (by_rows ? half.m : half.n) /= 2;
  for (half.to.vector_core = 0; half.to.vector_core < 2; ++half.to.vector_core) {
    FixpipeToOneCore(half, site);
    half.from += (by_rows ? half.m : half.n / kFractalRows * copy.from_stride) * kProductRowBytes;
  }
}

}  // namespace tilecheck::device
