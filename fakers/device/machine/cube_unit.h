// What the instructions of a cube core mean, and the one by which a vector core of the 950 writes to L1.
#pragma once

#include "fakers/device/machine/copy_engine.h"
#include "fakers/device/machine/cube_calls.h"

namespace tilecheck::device {

/// Its methods stand for the calls of cube_calls.h. A core passes over those that are not for its kind, as the device's
/// compiler does.
class CubeUnit {
 public:
  /// Borrows both. The copy engine knows whether writes to global memory are atomic.
  CubeUnit(Stream& stream, const CopyEngine& copies) : stream_(stream), copies_(copies) {}

  void Allocate(Memory memory, uint64_t address, uint64_t bytes, bool is_scratch);
  void Move(const CubeRows* to, const CubeRows& from, bool row_by_row);
  void Fill(const CubeRows& to, uint64_t constant);
  void CopyToNz(const NzCopy& copy);
  void LoadWindows(const Img2col& load);
  void Multiply(const Multiplication& call);
  void Fixpipe(const FixpipeCopy& copy);

 private:
  /// Makes `access` one row at `offset` from the place.
  void SetRow(Access& access, const Place& place, uint64_t offset, uint64_t bytes);
  void SetRows(Access& access, const CubeRows& rows);
  void SetWindows(Access& access, const Img2col& load, uint64_t m_count, uint64_t k_count);
  /// Takes `columns` columns out of L0C, in pieces of `width`, from the column `first` on.
  void FixpipeColumns(const FixpipeCopy& copy, uint64_t first, uint64_t columns, uint64_t width, uint32_t site);
  void FixpipeToOneCore(const FixpipeCopy& copy, uint32_t site);
  /// Reports a field that is too large, and returns whether it fits.
  bool Fits(const char* what, uint64_t value, uint64_t most);
  bool IsNewer() const { return ChipOf(stream_.device.launch.npu_arch).has_newer_cube; }

  Stream& stream_;
  const CopyEngine& copies_;
};

}  // namespace tilecheck::device
