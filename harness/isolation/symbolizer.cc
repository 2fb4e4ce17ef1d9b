#include "harness/isolation/symbolizer.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/files/json.h"
#include "harness/isolation/clang.h"
#include "harness/isolation/installation.h"
#include "harness/isolation/subprocess.h"
#include "harness/isolation/system_sources.h"

namespace tilecheck {

void Symbolizer::Resolve(const std::vector<uint64_t>& addresses) {
  std::vector<uint64_t> asked;
  for (const uint64_t address : addresses) {
    if (frames_.try_emplace(address).second) asked.push_back(address);
  }
  if (asked.empty()) return;
  const std::string symbolizer = SymbolizerOf(FindClang());
  Command command{.arguments = {symbolizer, "--output-style=JSON", "--no-debuginfod", "--obj=" + program_.string()}};
  for (const uint64_t address : asked) command.arguments.push_back(fmt::format("{:#x}", address));
  const CommandResult result = RunCommand(command);
  if (!result.termination.Succeeded())
    throw ToolchainError(fmt::format("{} {}: {}", symbolizer, result.termination.ToString(), result.err));
  const SystemSources system(program_);
  const Json answers = Json::parse(result.out);
  for (size_t i = 0; i < asked.size(); ++i) {
    for (const Json& symbol : answers.at(i).value("Symbol", Json::array())) {
      const Frame frame{symbol["FileName"], symbol["FunctionName"], symbol["Line"], symbol["Column"],
                        symbol["StartLine"]};
      const bool hook = frame.function.starts_with("__") || frame.function.starts_with("tilecheck::");
      if (!hook && system.IsOperatorSource(frame.file) && (frame.line != 0 || frame.function_line != 0))
        frames_[asked[i]].push_back(frame);
    }
  }
}

void Symbolizer::Locate(Finding& finding) {
  Resolve(finding.stack);
  // These strike at any instruction of a loop, so only the function is the same from run to run.
  const bool wanders =
      finding.kind == FindingKind::kHang || finding.subject == kStackOverflow || finding.subject == kOutOfMemory;
  std::vector<Frame> calls;
  for (const uint64_t address : finding.stack) {
    const std::vector<Frame>& frames = frames_[address];
    if (frames.empty()) continue;
    calls.insert(calls.end(), wanders ? frames.end() - 1 : frames.begin(), frames.end());
    if (wanders) break;
  }
  if (!calls.empty() && !JudgesThePlan(finding.kind)) {
    const Frame& frame = calls.front();
    const bool whole_function = (wanders && frame.function_line != 0) || frame.line == 0;
    finding.function = frame.function;
    if (finding.location.empty())
      finding.location = fmt::format("{}:{}", frame.file, whole_function ? frame.function_line : frame.line);
    calls.erase(calls.begin());
  }
  for (const Frame& call : calls) {
    const std::string place =
        fmt::format("{}:{}:{}", std::filesystem::path(call.file).lexically_normal().string(), call.line, call.column);
    // A recursion is one way to the fault, however deep it went.
    if (std::ranges::count(finding.trail, place) == 0) finding.trail.push_back(place);
  }
  finding.location = std::filesystem::path(finding.location).lexically_normal();
}

}  // namespace tilecheck
