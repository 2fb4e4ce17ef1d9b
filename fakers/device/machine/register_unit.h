// What the 950's loads and stores of vector registers mean.
//
// A loop makes one for every 256 bytes, which would be most of the stream. So the accesses that one line makes to
// neighbouring bytes are gathered into a run, and issued as one instruction when the run ends.
#pragma once

#include <vector>

#include "fakers/device/machine/stream.h"

namespace tilecheck::device {

/// `caller` is the same for all accesses from one instruction of the kernel.
class RegisterUnit {
 public:
  explicit RegisterUnit(Stream& stream) : stream_(stream) {}

  Lanes Load(uint64_t address, RegisterForm form, uint64_t caller);
  void Store(uint64_t address, uint64_t bytes, RegisterForm form, Lanes lanes, uint64_t caller);
  /// A store somewhere from `address` to the end of its buffer. The other chips' scatters come here too.
  void Scatter(uint64_t address, uint64_t caller);

  /// Issues the runs. Call it before the core does anything else.
  void Flush() {
    if (is_busy_) IssueAll();
  }

 private:
  struct Run {
    uint64_t caller = 0;
    Operation operation = Operation::kLoad;
    uint32_t site = 0;
    uint32_t alignment = 1;
    Span span{};
    int64_t limit = 0;  ///< The end of the buffer in which it starts.
    Content content{};
  };

  int64_t EndOfBufferAt(int64_t address);
  void Add(Operation operation, Span span, RegisterForm form, const Content& content, uint64_t caller);
  /// Issues the stores to these bytes, other than those of `caller`.
  void IssueStoresTo(Span span, uint64_t caller);
  void Issue(const Run& run);
  void IssueAll();
  Lanes LanesAt(int64_t address, RegisterForm form);

  Stream& stream_;
  std::vector<Run> runs_;
  bool is_busy_ = false;
  Content last_junk_ = Content::OfJunk(Junk::kUnwrittenUb);  // A register does not say why it holds junk.
};

}  // namespace tilecheck::device
