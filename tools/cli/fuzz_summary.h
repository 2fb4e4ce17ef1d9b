// A fuzzing run as a terminal and `--json` show it.
#pragma once

#include "harness/files/json.h"
#include "tools/cli/fuzz_operator.h"

namespace tilecheck {

/// One line, without its newline.
std::string FormatProgress(const std::string& profile, const FuzzCounts& counts);

/// Each finding with its smallest case and replay command, then the figures of each chip.
std::string FormatFuzzResult(const FuzzResult& result);

/// The result's notes, and what to do about chips on which almost nothing was accepted.
std::vector<std::string> FuzzNotes(const FuzzResult& result);

Json FuzzResultToJson(const FuzzResult& result);

}  // namespace tilecheck
