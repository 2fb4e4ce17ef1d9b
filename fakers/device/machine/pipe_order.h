// The listener that knows what happens before what among the pipes of one core.
//
// Each pipe counts time, which moves on whenever it signals, and knows up to which time of each other pipe all is
// done: a vector clock. An event, a lock or a barrier hands that knowledge on. Each byte of a local memory remembers
// when each pipe last read and wrote it, and an access races with one whose time its own pipe does not know yet.
//
// The compiler adds the waits between the scalar pipe and the others by itself, so here the scalar pipe waits whenever
// it meets their accesses.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "fakers/device/machine/buffer_table.h"
#include "fakers/device/machine/instruction.h"
#include "fakers/device/machine/journal.h"
#include "fakers/device/machine/range_map.h"

namespace tilecheck::device {

/// Bytes of global memory that an instruction reads while they may still be being written.
struct RacedRead {
  Span span;
  uint32_t suspicion = 0;
};

class PipeOrder {
 public:
  /// Borrows both.
  PipeOrder(Journal& journal, BufferTable& buffers, bool is_cube);

  /// `changes_nothing` says that the target already holds what the instruction writes. Returns what it reads of global
  /// memory too early, which is a fault only if those bytes are used.
  const std::vector<RacedRead>& Hear(const Instruction& instruction, bool changes_nothing);

  /// Whether this kind of core has the pipe. The device's compiler drops whatever is meant for one that it lacks.
  bool Has(Pipe pipe) const {
    return is_cube_ ? pipe != Pipe::kVector : pipe != Pipe::kMatrix && pipe != Pipe::kMte1 && pipe != Pipe::kFix;
  }

  /// `to` waits for all that `from` has been given.
  void HandOver(Pipe from, Pipe to) { Learn(to, Signal(from)); }
  void SetEvent(Pipe from, Pipe to, int32_t id);
  void WaitEvent(Pipe from, Pipe to, int32_t id);
  void TakeLock(Pipe pipe, uint32_t id, bool waits);
  void ReleaseLock(Pipe pipe, uint32_t id);
  /// The scalar pipe waits, and with it every instruction that it hands out later.
  void WaitForPipe(Pipe pipe) { Learn(Pipe::kScalar, Signal(pipe)); }
  void WaitForAllPipes();

  /// Call it when the core has run to its end.
  void CheckWaitsAreOver();

 private:
  static constexpr size_t kPipes = 8;
  using Clock = std::array<uint32_t, kPipes>;

  struct Stamp {
    uint32_t time = 0;
    uint32_t site = 0;

    bool operator==(const Stamp&) const = default;
  };
  /// What one pipe has read, or written.
  struct History {
    std::optional<RangeMap<Stamp>> stamps{};
    uint32_t latest = 0;
  };
  /// Those of one memory: for each pipe its reads, and then its writes.
  using Histories = std::array<std::array<History, 2>, kPipes>;
  struct Event {
    Pipe from;
    Pipe to;
    int32_t id;
    uint32_t site;
    Clock clock;
  };
  struct GlobalWrite {
    uint32_t region;
    Pipe pipe;
    Stamp stamp;
    Pattern rows;
  };

  Clock& ClockOf(Pipe pipe) { return clocks_[static_cast<size_t>(pipe)]; }
  /// Returns what the pipe knows, and starts its next stretch of time.
  Clock Signal(Pipe pipe);
  void Learn(Pipe pipe, const Clock& clock);

  void HearLocal(const Instruction& instruction, const Access& access, bool is_write);
  Histories& HistoriesOf(Space space) { return histories_[IsOfCube(space) ? CubeIndexOf(space) : 0]; }
  bool IsKnownToMte2(const GlobalWrite& write) {
    return write.stamp.time <= ClockOf(Pipe::kMte2)[static_cast<size_t>(write.pipe)];
  }
  void HearGlobalWrite(const Instruction& instruction);
  void CheckAgainst(const Instruction& instruction, Space space, const Pattern& rows, bool is_write, Pipe other,
                    bool other_wrote);
  void HearGlobalRead(const Instruction& instruction, const Access& access);
  void CheckId(const char* what, int64_t id, int64_t count);

  Journal& journal_;
  BufferTable& buffers_;
  std::array<Clock, kPipes> clocks_{};
  const bool is_cube_;
  std::vector<Histories> histories_;
  std::vector<Event> set_events_;
  /// The pipes run side by side, so a wait may come before its event in the program.
  std::vector<Event> early_waits_;
  std::vector<Clock> locks_;
  std::deque<GlobalWrite> recent_writes_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> suspicions_;  // By the sites of the write and the read.
  std::vector<RacedRead> raced_;
};

}  // namespace tilecheck::device
