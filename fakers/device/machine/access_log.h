// The bytes of one region that cores read, or wrote, kept in little space.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "fakers/device/machine/instruction.h"
#include "fakers/device/machine/launch.h"

namespace tilecheck::device {

/// Where a core stands among the others. See CoreClocks.
struct Moment {
  uint32_t core = 0;
  uint32_t phase = 0;  ///< How many barriers over all cores it has passed.
  uint32_t time = 0;   ///< How often it has sent a signal, or heard one.
  uint32_t view = 0;   ///< Names what it knows of the others' times.
  /// What it knows beside that of the times of its block's cores, by their places in the block.
  std::array<uint32_t, 3> partners{};

  bool operator==(const Moment&) const = default;
};

/// Who made an access, and in what state.
struct Author {
  Moment moment{};
  uint32_t site = 0;  ///< Names the call stack.
  Manner manner = Manner::kDirect;
  bool certain = true;  ///< No value that the model made up had steered the core.

  bool operator==(const Author&) const = default;
};

/// `count` rows of `bytes` each, whose starts are `stride` apart.
struct Rows {
  int64_t begin = 0;
  int64_t bytes = 0;
  int64_t stride = 0;
  int64_t count = 1;
};

struct LoggedSpan {
  Span span;
  Author author;
};

/// Kernels walk memory in regular patterns, so an access usually continues the last one from the same line of code:
/// it follows it directly, or is its next row, or lies beside it and has the same rows. Each line of code has one open
/// entry that grows in these ways. An entry that cannot grow is closed, and may then in turn continue the entry that
/// was closed before it, which is how the strided accesses of neighbouring SIMT threads become one.
class AccessLog {
 public:
  /// Sorting this many rows takes about a second.
  static constexpr uint64_t kMostRows = uint64_t{8} << 20;

  /// `rows` must have a positive size and count, and no negative stride.
  void Add(Rows rows, const Author& author);

  bool IsEmpty() const { return open_.empty(); }

  /// Every row by itself, in the order of their starts, or nothing if there are more than kMostRows.
  std::optional<std::vector<LoggedSpan>> Spans() const;

  /// The bytes that any entry has, as spans in order that do not touch, or nothing if they are too scattered.
  std::optional<std::vector<Span>> Union() const;

  /// The sum of the entries' sizes. It is more than the size of their union if two of them meet.
  int64_t TotalBytes() const;

  /// For each entry, the span from its first row to its last.
  std::vector<LoggedSpan> Outlines() const;

 private:
  struct Entry {
    Rows rows;
    Author author;
  };
  struct OpenEntry {
    Entry entry;
    std::optional<size_t> closed_before;
  };

  void Close(OpenEntry& open);

  template <class Visit>
  void ForEachEntry(const Visit& visit) const {
    for (const Entry& entry : closed_) visit(entry);
    for (const OpenEntry& open : open_) visit(open.entry);
  }

  std::vector<OpenEntry> open_;
  std::vector<Entry> closed_;
  bool overflowed_ = false;  // The accesses follow no pattern, and the log has stopped before it fills the memory.
};

}  // namespace tilecheck::device
