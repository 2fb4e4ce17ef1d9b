// From code addresses to the operator's source lines, with llvm-symbolizer.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "harness/model/finding.h"

namespace tilecheck {

/// The subject of a crash that exhausted the stack.
constexpr const char* kStackOverflow = "stack-overflow";
/// The subject of a fault that exhausted the memory limit.
constexpr const char* kOutOfMemory = "out-of-memory";

class Symbolizer {
 public:
  explicit Symbolizer(std::filesystem::path program) : program_(std::move(program)) {}

  /// Sets the finding's function, and its location unless it has one, from the first frame in the operator's source,
  /// and its trail from the frames above that. For a kind that judges the plan, all the frames are the trail.
  /// Throws ToolchainError if llvm-symbolizer cannot be run.
  void Locate(Finding& finding);

 private:
  struct Frame {
    std::string file;
    std::string function;
    int line;
    int column;
    int function_line;
  };

  void Resolve(const std::vector<uint64_t>& addresses);

  std::filesystem::path program_;
  std::map<uint64_t, std::vector<Frame>> frames_;  // Of the operator's source only; inlined calls first.
};

}  // namespace tilecheck
