// The cube core's moves and loads. cube_unit_products.cc has the multiplication and the fixpipe.
#include "fakers/device/machine/cube_unit.h"

#include <algorithm>

#include "fakers/device/machine/arithmetic.h"

namespace tilecheck::device {
namespace {

Space SpaceOf(Memory memory) {
  if (memory <= Memory::kUb) return memory == Memory::kUb ? Space::kUb : Space::kGlobal;
  return CubeSpaceAt(static_cast<size_t>(memory) - static_cast<size_t>(Memory::kL1));
}

uint32_t AlignmentOf(Memory memory) {
  switch (memory) {
    case Memory::kL0A:
    case Memory::kL0B: return kFractalBytes;
    case Memory::kL0C:
    case Memory::kBiasTable:
    case Memory::kFixpipeBuffer: return 2 * kBlockBytes;
    default: return kBlockBytes;
  }
}

Pipe PipeOfMove(Memory to, Memory from) {
  if (from == Memory::kGlobal) return Pipe::kMte2;
  if (from == Memory::kUb || to == Memory::kGlobal) return Pipe::kMte3;
  return to == Memory::kFixpipeBuffer ? Pipe::kFix : Pipe::kMte1;
}

bool HasNoBytes(const CubeRows& rows) { return rows.bytes == 0 || rows.count == 0 || rows.outer_count == 0; }

uint64_t FieldOf(uint64_t word, int first_bit, int bits) { return word >> first_bit & ((uint64_t{1} << bits) - 1); }

// One direction of a convolution's image.
struct WindowAxis {
  int64_t pixels;
  int64_t padding_before;
  int64_t stride;
  int64_t dilation;
  int64_t windows;

  WindowAxis(uint64_t size, uint64_t before, uint64_t after, uint64_t filter, uint64_t step, uint64_t spread)
      : pixels(static_cast<int64_t>(size)),
        padding_before(static_cast<int64_t>(before)),
        stride(std::max<int64_t>(static_cast<int64_t>(step), 1)),
        dilation(std::max<int64_t>(static_cast<int64_t>(spread), 1)) {
    const int64_t reach = dilation * (static_cast<int64_t>(filter) - 1) + 1;
    windows = std::max<int64_t>((pixels + padding_before + static_cast<int64_t>(after) - reach) / stride + 1, 1);
  }

  /// It lies outside the image where the window is on the padding.
  int64_t PixelOf(int64_t window, int64_t tap) const { return window * stride - padding_before + tap * dilation; }
};

}  // namespace

bool CubeUnit::Fits(const char* what, uint64_t value, uint64_t most) {
  if (value > most) stream_.OverLimit(what, value, most);
  return value <= most;
}

void CubeUnit::SetRow(Access& access, const Place& place, uint64_t offset, uint64_t bytes) {
  if (place.memory == Memory::kGlobal) return stream_.SetGlobal(access, place.address + offset, bytes);
  stream_.SetLocal(access, place.address + offset, bytes, kNoBuffer, offset == 0 ? AlignmentOf(place.memory) : 1);
  access.space = SpaceOf(place.memory);
  if (stream_.cube == nullptr && place.memory != Memory::kUb) access.host = 0;
  if (stream_.cube == nullptr || place.memory != Memory::kUb) return;
  if (place.vector_core >= stream_.device.launch.mix.vectors) {
    stream_.Crash("no vector core", "writes to the UB of a vector core that the kernel's task type does not launch");
  }
  access.host = static_cast<uint8_t>(1 + place.vector_core);
}

void CubeUnit::SetRows(Access& access, const CubeRows& rows) {
  SetRow(access, rows.place, 0, rows.bytes);
  access.rows.Repeat(rows.count, rows.stride).Repeat(rows.outer_count, rows.outer_stride);
}

void CubeUnit::Allocate(Memory memory, uint64_t address, uint64_t bytes, bool is_scratch) {
  if (stream_.cube == nullptr) return;
  const Span span{static_cast<int64_t>(address), static_cast<int64_t>(address + bytes)};
  stream_.cube->bounds.Allocate(SpaceOf(memory), {span, stream_.journal.Site(), is_scratch});
}

void CubeUnit::Move(const CubeRows* to, const CubeRows& from, bool row_by_row) {
  const bool is_from_ub = from.place.memory == Memory::kUb;
  if (is_from_ub == (stream_.cube != nullptr) || stream_.device.launch.mix.cubes == 0) return;
  const uint32_t site = stream_.journal.Site();
  if (HasNoBytes(from) || (to != nullptr && HasNoBytes(*to))) return stream_.IssueEmpty(site);
  Instruction instruction(to == nullptr ? Pipe::kMte1 : PipeOfMove(to->place.memory, from.place.memory),
                          to == nullptr ? Operation::kLoad
                          : row_by_row  ? Operation::kRepack
                                        : Operation::kRearrange,
                          site);
  if (from.place.memory == Memory::kGlobal && IsKernelConstant(from.place.address)) {
    instruction.operation = Operation::kStore;
  } else {
    SetRows(instruction.AddSource(), from);
  }
  if (to != nullptr) SetRows(instruction.target, *to);
  if (instruction.target.space == Space::kGlobal) instruction.manner = copies_.MannerOfWrites();
  stream_.IssueOnCube(instruction);
}

void CubeUnit::Fill(const CubeRows& to, uint64_t constant) {
  if (stream_.cube == nullptr) return;
  Instruction instruction(to.place.memory == Memory::kL1 ? Pipe::kMte2 : Pipe::kMte1, Operation::kStore,
                          stream_.journal.Site());
  if (HasNoBytes(to)) return stream_.IssueEmpty(instruction.site);
  SetRows(instruction.target, to);
  instruction.stored = Content::OfFill(constant);
  stream_.IssueOnCube(instruction);
}

// The hardware fills the last block of each row up with zeros.
void CubeUnit::CopyToNz(const NzCopy& copy) {
  constexpr uint64_t kMostMatrices = 4095;
  constexpr uint64_t kMostRows = 16384;
  constexpr uint64_t kElementsOfAPackedRow = 4;
  if (stream_.cube == nullptr) return;
  const uint32_t site = stream_.journal.Site();
  if (copy.matrices == 0 || copy.rows == 0 || copy.columns == 0) return stream_.IssueEmpty(site);
  if (!IsNewer()) {
    Fits("number of matrices of a copy to NZ", copy.matrices, kMostMatrices);
    Fits("number of rows of a copy to NZ", copy.rows, kMostRows);
  }
  const auto stride = [](uint64_t bytes) { return static_cast<int64_t>(std::min<uint64_t>(bytes, kFarthestReach)); };
  const uint64_t row_bytes = copy.columns * copy.element_bytes;
  const auto issue = [&](Instruction& instruction) {
    instruction.sources[0].rows.Repeat(copy.matrices, stride(copy.from_matrix_stride));
    instruction.target.rows.Repeat(copy.matrices, stride(copy.to_matrix_stride));
    stream_.IssueOnCube(instruction);
  };
  const auto set_blocks = [&](Access& target, uint64_t first, uint64_t count) {
    SetRow(target, {Memory::kL1, copy.to}, first * copy.to_block_stride, kBlockBytes);
    target.rows.Repeat(copy.rows, stride(copy.to_row_stride)).Repeat(count, stride(copy.to_block_stride));
  };
  if (copy.is_dn || copy.packs_rows) {
    Instruction instruction(Pipe::kMte2, Operation::kRearrange, site);
    Access& source = instruction.AddSource();
    stream_.SetGlobal(source, copy.from, copy.is_dn ? copy.rows * copy.element_bytes : row_bytes);
    source.rows.Repeat(copy.is_dn ? copy.columns : copy.rows, stride(copy.from_stride));
    if (copy.packs_rows) {
      SetRow(instruction.target, {Memory::kL1, copy.to}, 0,
             RoundUp(copy.rows * kElementsOfAPackedRow * copy.element_bytes, kBlockBytes));
    } else {
      set_blocks(instruction.target, 0, CeilDiv(row_bytes, kBlockBytes));
    }
    return issue(instruction);
  }
  const auto copy_blocks = [&](uint64_t first, uint64_t count, uint64_t bytes) {
    if (count == 0 || bytes == 0) return;
    Instruction instruction(Pipe::kMte2, Operation::kRepack, site);
    Access& source = instruction.AddSource();
    stream_.SetGlobal(source, copy.from + first * kBlockBytes, bytes);
    source.rows.Repeat(copy.rows, stride(copy.from_stride)).Repeat(count, kBlockBytes);
    set_blocks(instruction.target, first, count);
    issue(instruction);
  };
  copy_blocks(0, row_bytes / kBlockBytes, kBlockBytes);
  copy_blocks(row_bytes / kBlockBytes, 1, row_bytes % kBlockBytes);
}

// The image lies in planes, each with a block of channels for every pixel. An element of a window is numbered by its
// plane, its tap of the filter and its channel. In each plane, this takes all from the first pixel that any window has
// to the last.
void CubeUnit::SetWindows(Access& access, const Img2col& load, uint64_t m_count, uint64_t k_count) {
  const WindowAxis across(FieldOf(load.image, 0, 16), FieldOf(load.image, 32, 8), FieldOf(load.image, 40, 8),
                          load.filter_w, load.stride_w, load.dilation_w);
  const WindowAxis down(FieldOf(load.image, 16, 16), FieldOf(load.image, 48, 8), FieldOf(load.image, 56, 8),
                        load.filter_h, load.stride_h, load.dilation_h);
  const uint64_t block_channels = std::min(8 * kBlockBytes / load.element_bits, load.channels);
  const uint64_t taps = load.filter_w * load.filter_h;
  const uint64_t first_plane = load.k_start / block_channels / taps;
  const uint64_t last_plane =
      std::min((load.k_start + k_count - 1) / block_channels / taps, CeilDiv(load.channels, block_channels) - 1);
  const bool is_in_one_plane = (load.k_start + k_count - 1) / block_channels / taps == first_plane;
  const auto pixel_of = [&](uint64_t window, uint64_t tap) {
    const int64_t number = std::min(static_cast<int64_t>(window), across.windows * down.windows - 1);
    const int64_t y = down.PixelOf(number / across.windows, static_cast<int64_t>(tap / load.filter_w));
    const int64_t x = across.PixelOf(number % across.windows, static_cast<int64_t>(tap % load.filter_w));
    return y * across.pixels + std::clamp<int64_t>(x, 0, std::max<int64_t>(across.pixels - 1, 0));
  };
  const Span pixels = Span{pixel_of(load.m_start, is_in_one_plane ? load.k_start / block_channels % taps : 0),
                           pixel_of(load.m_start + m_count - 1,
                                    is_in_one_plane ? (load.k_start + k_count - 1) / block_channels % taps : taps - 1) +
                               1}
                          .Within({0, across.pixels * down.pixels});
  if (pixels.Size() <= 0 || first_plane > last_plane) return;
  const uint64_t pixel_bytes = CeilDiv(block_channels * load.element_bits, 8);
  const uint64_t plane_bytes = static_cast<uint64_t>(across.pixels * down.pixels) * pixel_bytes;
  SetRow(access, {Memory::kL1, load.from},
         first_plane * plane_bytes + static_cast<uint64_t>(pixels.begin) * pixel_bytes,
         static_cast<uint64_t>(pixels.Size()) * pixel_bytes);
  access.rows.Repeat(last_plane - first_plane + 1, static_cast<int64_t>(plane_bytes));
}

void CubeUnit::LoadWindows(const Img2col& load) {
  if (stream_.cube == nullptr) return;
  Instruction instruction(Pipe::kMte1, Operation::kRearrange, stream_.journal.Site());
  if (load.m_count == 0 || load.k_count == 0 || load.filter_w == 0 || load.filter_h == 0 || load.channels == 0)
    return stream_.IssueEmpty(instruction.site);
  const uint64_t block_elements = 8 * kBlockBytes / load.element_bits;
  const uint64_t repeats = std::max<uint64_t>(FieldOf(load.repeats, 16, 8), 1);
  const bool repeats_along_k = FieldOf(load.repeats, 24, 1) != 0;
  const uint64_t repeat_reach = (repeats - 1) * FieldOf(load.repeats, 0, 16);
  Access& source = instruction.AddSource();
  if (!load.wraps) {
    SetWindows(source, load, load.m_count + (repeats_along_k ? 0 : repeat_reach * kFractalRows),
               load.k_count + (repeats_along_k ? repeat_reach * block_elements : 0));
  }

  // L0B always gets the transposed matrix. Before the 950, L0A gets transposed windows sixteen at a time.
  const bool transposes = load.transposes || load.to.memory == Memory::kL0B;
  const bool rounds_up = transposes && load.to.memory == Memory::kL0A && !IsNewer();
  const uint64_t m_count = (rounds_up ? RoundUp(load.m_count, kFractalRows) : load.m_count);
  uint64_t down = CeilDiv(transposes ? load.k_count : m_count, kFractalRows);
  uint64_t across = CeilDiv(transposes ? m_count : load.k_count, block_elements);
  (repeats_along_k == transposes ? down : across) *= repeats;
  const uint64_t stride = IsNewer() ? std::max(FieldOf(load.repeats, 32, 16), down) : down;
  SetRows(instruction.target, {load.to, down * kFractalBytes, across, static_cast<int64_t>(stride * kFractalBytes)});
  stream_.IssueOnCube(instruction);
}

}  // namespace tilecheck::device
