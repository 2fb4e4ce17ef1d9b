// The memory in which the cores of a mixed launch leave messages for each other: the system's part of the workspace,
// and on the 950 a small buffer that each block has. The library's Matmul client and server talk through it.
//
// It holds real bytes, which start as zeros. A core that reads what another has
// written has heard from that core, so nothing races here. A core that reads the same word from the same place again
// and again, and does nothing else, is polling. It then waits until one of the lines that it has looked at changes.
#pragma once

#include <map>
#include <vector>

#include "fakers/device/machine/range_map.h"
#include "fakers/device/machine/rendezvous.h"
#include "fakers/device/machine/zero_pages.h"

namespace tilecheck::device {

/// The spans are those of an Access in Space::kMessages. All methods are for the running core.
class Messages {
 public:
  static constexpr int64_t kSharedBufferBytes = 3 << 10;

  /// Borrows all four.
  Messages(const Launch& launch, Journal& journal, CoreClocks& clocks, Rendezvous& rendezvous);

  /// Where the block's own buffer starts. The system's part of the workspace starts at 0.
  int64_t StartOfSharedBuffer(uint32_t block) const { return system_bytes_ + block * kSharedBufferBytes; }

  /// Call it before a scalar is read. It may wait for another core.
  void NotePoll(int64_t address, uint32_t site);
  /// The core has done something other than reading messages.
  void NoteWork() { pollers_[journal_.Core()].reads.clear(); }
  bool IsPolling() const { return !pollers_[journal_.Core()].reads.empty(); }

  /// Calls `visit` with each part of `span` and its bytes, or null where those are not known.
  template <class Visit>
  void Read(Span span, const Visit& visit) {
    HearWriters(span);
    is_unknown_.ForEach(span, [&](Span part, bool unknown) { visit(part, unknown ? nullptr : bytes_.At(part.begin)); });
  }

  /// Returns where the caller is to put the bytes, before the core next waits.
  uint8_t* Write(Span span);
  void Fill(Span span, uint32_t word);
  void WriteUnknown(Span span);

 private:
  static constexpr int64_t kLineBytes = 64;

  struct Line {
    Moment signal{};  // Of its last writer.
    uint32_t version = 0;
  };
  struct PolledWord {
    int64_t address;
    uint32_t site;
    const Line* line;
    uint32_t version;
  };
  struct Poller {
    std::vector<PolledWord> reads{};  // Since the core last did something else.
    uint32_t polls = 0;
    uint32_t patience = 0;  // At how many polls it next waits.
    const Line* last_heard = nullptr;
    uint32_t last_heard_version = 0;
  };

  void HearWriters(Span span);
  void Renew(Line& line, const Moment& signal);

  Journal& journal_;
  CoreClocks& clocks_;
  Rendezvous& rendezvous_;
  const int64_t system_bytes_;
  ZeroPages bytes_;
  RangeMap<bool> is_unknown_;
  std::map<int64_t, Line> lines_;  // Those that have had real bytes or been polled, by their number.
  std::vector<Poller> pollers_;
};

}  // namespace tilecheck::device
