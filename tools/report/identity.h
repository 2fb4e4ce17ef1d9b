// What makes a finding the same in two versions of a source, so that unrelated edits leave it alone.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/finding.h"

namespace tilecheck {

/// A finding's location, or a step of its trail, taken apart.
struct SourcePlace {
  std::filesystem::path file{};  ///< Empty if the finding has no location.
  uint64_t line = 0;
  uint64_t column = 0;  ///< 0 if it is not known.

  static SourcePlace Of(const Finding& finding);
  static SourcePlace OfStep(const std::string& step);
};

/// The lines of a source file; none if it is gone.
std::vector<std::string> ReadSourceLines(const std::filesystem::path& file);

/// It holds no line number, folder or message.
struct Identity {
  std::string op{};
  std::string kind{};
  std::string subject{};
  std::string file{};      ///< Without its folder.
  std::string function{};  ///< Without parameters and template arguments.
  std::string code{};      ///< The source line, without comments and with white space collapsed.
  uint64_t repeat = 0;     ///< How many lines above it in the same function have the same code.
  /// The code of each step of the finding's trail. It tells apart two callers of one helper, two rules of one
  /// property, and two calls that set a bad block dim.
  std::vector<std::string> via{};

  /// Reads the source as it is now.
  static Identity Of(const std::string& op, const Finding& finding);

  std::string Id() const;

  /// Whether the two are at the same line of code, perhaps in a function or a file that was renamed. They may have
  /// come there by different calls.
  bool IsAtLineOf(const Identity& other) const;

  /// Whether the two are at the same line and came there by the same calls, or this one does not say how it came.
  bool IsRenamed(const Identity& other) const;

  /// Whether `now`, which this finding's own case shows, is still this finding. The case vouches for it, so the calls
  /// on the way may have been edited. Only the rule that fails, or the call that sets a bad value, must be the same.
  bool IsShownAgainAs(const Identity& now) const;

  TILECHECK_FIELDS(op, kind, subject, file, function, code, repeat, via)
};

}  // namespace tilecheck
