#include "tools/runners/gtest/test_program.h"

#include <fmt/format.h>

#include <csignal>

#include "harness/files/scratch_folder.h"
#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/binary_codec.h"
#include "harness/model/names.h"
#include "tools/build/host/builder.h"

namespace tilecheck {
namespace {

using Kind = TestEvent::Kind;

constexpr size_t kLogBytes = 1500;
/// Each test has its own limit. This one is for a program that blocks the signals.
constexpr std::chrono::minutes kProgramTimeout(30);

std::vector<TestEvent> ReadEvents(const std::filesystem::path& file) {
  const std::string bytes = ReadFile(file);
  std::vector<TestEvent> events;
  for (size_t at = 0, end = 0; (end = bytes.find('\n', at)) != std::string::npos;) {
    const size_t size = std::stoull(bytes.substr(at, end - at));
    at = end + 1 + size;
    if (at > bytes.size()) break;
    events.push_back(Decode<TestEvent>(std::string_view(bytes).substr(end + 1, size)));
  }
  return events;
}

std::string LastLines(std::string_view text) {
  if (text.size() > kLogBytes) text.remove_prefix(text.find('\n', text.size() - kLogBytes) + 1);
  return std::string(Trim(text.substr(0, kLogBytes)));
}

/// What the program wrote to standard error during one test.
std::string LogOf(std::string_view errors, const std::string& name) {
  const std::string marker = kTestMarker + name + "\n";
  const size_t start = errors.find(marker);
  if (start == std::string::npos) return "";
  errors.remove_prefix(start + marker.size());
  return LastLines(errors.substr(0, errors.find(kTestMarker)));
}

void Blame(TestResult& test, const Termination& end, const std::string& log, bool called_unsupported_api) {
  const bool hung = end.timed_out || end.signal == SIGPROF || end.signal == SIGALRM;
  test.status = hung ? TestStatus::kTimeout : TestStatus::kCrashed;
  test.cause = hung ? "ran out of time" : end.ToString();
  test.details = fmt::format("the test {}\n{}", test.cause, log);
  if (called_unsupported_api) test.cause = "calls an API that tilecheck does not implement";
}

/// Appends the tests that one process ended, or that ended it. Returns whether any are left.
bool Collect(const std::vector<TestEvent>& events, const CommandResult& run, std::vector<TestResult>& results) {
  std::vector<std::string> waiting;
  TestResult current;
  bool called_unsupported_api = false;
  for (const TestEvent& event : events) {
    switch (event.kind) {
      case Kind::kListed: waiting.push_back(event.name); break;
      case Kind::kSuiteStarted:
      case Kind::kStarted: current = {.name = event.name}; break;
      case Kind::kCall: current.calls.push_back(Decode<TestCall>(event.text)); break;
      case Kind::kUnsupportedApi: called_unsupported_api = true; break;
      case Kind::kFinished:
        if (waiting.empty()) return false;
        throw BuildError("test program stops early", "the tests' global set-up failed:\n" + LastLines(run.err));
      case Kind::kFailed:
        results.push_back({event.name, TestStatus::kFailed, "", event.text + LogOf(run.err, event.name),
                           "an assertion fails", event.seconds, std::move(current.calls)});
        [[fallthrough]];
      case Kind::kPassed:
      case Kind::kSkipped:
        if (event.kind != Kind::kFailed) {
          results.push_back({event.name, event.kind == Kind::kPassed ? TestStatus::kPassed : TestStatus::kSkipped, "",
                             event.text, "", event.seconds, std::move(current.calls)});
        }
        std::erase(waiting, event.name);
        current = {.name = event.name};
    }
  }
  if (current.name.empty()) {
    throw BuildError("test program stops early", fmt::format("the test program {} before its first test:\n{}",
                                                             run.termination.ToString(), LastLines(run.err)));
  }
  // A death after a test has ended is in its suite's tear-down, and one before any has started in its set-up.
  if (!results.empty() && results.back().name == current.name) {
    Blame(results.back(), run.termination, LogOf(run.err, current.name), called_unsupported_api);
  }
  for (const std::string& name : waiting) {
    if (name != current.name && !(current.name.ends_with('.') && name.starts_with(current.name))) continue;
    Blame(results.emplace_back(TestResult{.name = name, .calls = current.calls}), run.termination,
          LogOf(run.err, current.name), called_unsupported_api);
  }
  return !waiting.empty();
}

}  // namespace

std::string ToString(TestStatus status) {
  constexpr std::array kNames = {"passed", "skipped", "failed", "crashed", "timeout"};
  return kNames.at(static_cast<size_t>(status));
}

std::vector<TestResult> RunTestProgram(const std::filesystem::path& program, TestRequest request,
                                       const std::vector<std::string>& environment) {
  const ScratchFolder scratch;
  Command command{.arguments = {program}, .environment = environment, .folder = scratch.Path()};
  command.environment.push_back(fmt::format("{}={}", kTestRequestVariable, (scratch.Path() / "request").string()));
  command.environment.push_back("TILECHECK_SOC=" + request.family);
  std::vector<TestResult> results;
  for (bool more = true; more;) {
    request.events_file = scratch.Write("events", "");
    request.done = NamesOf(results);
    scratch.Write("request", Encode(request));
    command.inherited = kOperatorsVariables;
    const CommandResult run = RunCommand(command, kProgramTimeout);
    more = Collect(ReadEvents(request.events_file), run, results);
  }
  for (TestResult& result : results) result.chip = request.family;
  return results;
}

}  // namespace tilecheck
