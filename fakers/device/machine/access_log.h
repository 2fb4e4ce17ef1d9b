// The bytes of one region that cores read, or wrote, kept in little space.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fakers/device/machine/launch.h"

namespace tilecheck::device {

/// Who made an access, and in what state.
struct Author {
  uint32_t core = 0;
  uint32_t barriers = 0;  ///< How many barriers the core had reached.
  uint32_t site = 0;      ///< Names the call stack.
  bool atomic = false;
  bool certain = true;    ///< No value that the model made up had steered the core.
  bool has_input = true;  ///< The core had read from an input.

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
  /// `rows` must have a positive size and count, and no negative stride.
  void Add(Rows rows, const Author& author);

  /// Every row by itself, in no order, or nothing if there are more than `most`.
  std::optional<std::vector<LoggedSpan>> Spans(uint64_t most) const;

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

  std::vector<OpenEntry> open_;
  std::vector<Entry> closed_;
  bool overflowed_ = false;  // The accesses follow no pattern, and the log has stopped before it fills the memory.
};

}  // namespace tilecheck::device
