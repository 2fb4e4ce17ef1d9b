// Every parser, as something that libFuzzer can call.
#pragma once

#include <string>
#include <vector>

#include "harness/files/scratch_folder.h"

namespace tilecheck {

struct FuzzedParser {
  /// May throw InputError. Any other exception, and any sanitizer report, is a bug.
  void (*parse)(const std::string& text, const ScratchFolder& scratch);
  /// Valid inputs, none of which makes `parse` throw.
  std::vector<std::string> seeds;
};

/// Parsers that are fuzzed in one run. The first byte of an input picks the parser.
struct ParserGroup {
  std::string name;
  std::vector<FuzzedParser> parsers;
};

std::vector<ParserGroup> ParserGroups();

}  // namespace tilecheck
