// The listener that knows the sizes of a cube core's memories, and the buffers in them. There is one for each such
// core.
//
// The library allocates some of these memories whole for each of its objects, and then shares them out by hand. So a
// memory is too small only if an access goes past its end, and not already if its buffers do.
#pragma once

#include <array>

#include "fakers/device/machine/buffer_table.h"
#include "fakers/device/machine/instruction.h"
#include "fakers/device/machine/journal.h"

namespace tilecheck::device {

class CubeBounds {
 public:
  /// Borrows both.
  CubeBounds(const Launch& launch, Journal& journal) : launch_(launch), journal_(journal) {}

  void Allocate(Space space, const Buffer& buffer) { buffers_[CubeIndexOf(space)].Add(buffer); }
  void ReleaseBuffers() { buffers_ = {}; }

  /// An access that lies outside its memory loses its space, so that the other listeners pass it over.
  void Check(Access& access, bool is_write, uint32_t site);

 private:
  void CheckOverrun(const Access& write, uint32_t site);
  void Report(FindingKind kind, const char* rule, const Access& access, bool is_write, const std::string& but,
              uint32_t site);

  const Launch& launch_;
  Journal& journal_;
  std::array<BufferTable, kCubeSpaceCount> buffers_;
};

}  // namespace tilecheck::device
