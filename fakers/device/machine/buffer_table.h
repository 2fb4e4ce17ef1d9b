// The buffers that one core has laid out in its UB.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "fakers/device/machine/calls.h"
#include "fakers/device/machine/launch.h"

namespace tilecheck::device {

struct Buffer {
  Span span;
  uint32_t site = 0;
  bool is_scratch = false;  ///< It is a TBuf, and not one of a queue.
  bool is_used = false;     ///< An access was meant to lie in it.
};

/// A pipe lays its buffers end to end, so they are in the order of their addresses. No number is given twice.
class BufferTable {
 public:
  uint32_t Add(const Buffer& buffer) {
    buffers_.push_back(buffer);
    end_ = std::max(end_, buffer.span.end);
    return first_number_ + static_cast<uint32_t>(buffers_.size() - 1);
  }

  void Clear() {
    first_number_ += static_cast<uint32_t>(buffers_.size());
    buffers_.clear();
    end_ = 0;
  }

  /// Null for kNoBuffer, and for a buffer that has been released.
  Buffer* Find(uint32_t number) {
    const uint32_t index = number - first_number_;
    return index < buffers_.size() ? &buffers_[index] : nullptr;
  }

  /// The buffer that holds this byte, or kNoBuffer.
  uint32_t At(int64_t address) const {
    const auto found =
        std::ranges::upper_bound(buffers_, address, {}, [](const Buffer& each) { return each.span.end; });
    if (found == buffers_.end() || found->span.begin > address) return kNoBuffer;
    return first_number_ + static_cast<uint32_t>(found - buffers_.begin());
  }

  /// The buffer that a front end names, or else the one in which the access starts.
  uint32_t Meant(uint32_t named, uint64_t address) const {
    return named != kNoBuffer ? named : At(static_cast<int64_t>(address));
  }

  const std::vector<Buffer>& All() const { return buffers_; }
  /// Where the last one ends.
  int64_t End() const { return end_; }

 private:
  std::vector<Buffer> buffers_;
  uint32_t first_number_ = 0;
  int64_t end_ = 0;
};

}  // namespace tilecheck::device
