#include "harness/isolation/worker.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "harness/isolation/descriptor.h"
#include "harness/isolation/protocol.h"
#include "harness/isolation/subprocess.h"
#include "harness/isolation/symbolizer.h"
#include "harness/model/binary_codec.h"

namespace tilecheck {
namespace {

std::vector<std::string> WorkerEnvironment(const Limits& limits) {
  std::vector<std::string> environment = limits.environment;
  // The worker handles signals and reports itself. Filling all fresh memory makes a read of it give the same result
  // every time, and the small quarantine keeps a long fuzz run's memory flat and in the processor's cache.
  environment.push_back(fmt::format(
      "ASAN_OPTIONS=handle_segv=0:handle_sigbus=0:handle_sigfpe=0:handle_abort=0:use_sigaltstack=0:symbolize=0:detect_"
      "leaks=0:"
      "detect_stack_use_after_return=0:detect_odr_violation=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
      "malloc_context_size=0:quarantine_size_mb=1:thread_local_quarantine_size_kb=64:max_malloc_fill_size=1048576:"
      "check_printf=0:max_allocation_size_mb={"
      "}",
      limits.memory_mib));
  environment.push_back(fmt::format("{}={}", kMemoryLimitVariable, limits.memory_mib));
  if (limits.show_output) environment.push_back(fmt::format("{}=1", kShowOutputVariable));
  return environment;
}

}  // namespace

class Worker::State {
 public:
  State(const std::filesystem::path& program, const Limits& limits)
      : symbolizer(program), libraries_(limits.libraries) {
    auto [ours, theirs] = Descriptor::SocketPair();
    socket_ = std::move(ours);
    const Descriptor output = Descriptor::MemoryFile();
    const int shown = limits.show_output ? STDERR_FILENO : -1;
    child_ = Spawn({.arguments = {program, kWorkerFlag}, .environment = WorkerEnvironment(limits)},
                   {-1, shown, limits.show_output ? shown : output.Get(), theirs.Get()});
    theirs.Close();
    const bool answered = AwaitMessage(socket_.Get(), 2 * limits.time_per_call + std::chrono::seconds(5));
    if (answered && ReceiveMessage(socket_.Get())) return;
    if (!answered) kill(child_, SIGKILL);
    Termination end = WaitFor(child_);
    end.timed_out = !answered;
    throw HarnessError(fmt::format("the operator {} in a static initialiser, before any case: its worker {}\n{}",
                                   answered ? "crashed" : "hung", end.ToString(), output.Contents().substr(0, 2000)));
  }

  ~State() {
    if (child_ < 0) return;
    socket_.Close();
    WaitFor(child_);
  }

  std::string Ask(const Request& request) {
    std::optional<std::string> message;
    if (child_ >= 0 && SendMessage(socket_.Get(), Encode(request))) message = ReceiveMessage(socket_.Get());
    if (!message)
      throw HarnessError("the operator's worker " +
                         (child_ < 0 ? "is gone" : WaitFor(std::exchange(child_, -1)).ToString()));
    Reply reply = Decode<Reply>(*message);
    if (reply.kind == Reply::Kind::kInputError) throw InputError(reply.payload);
    if (reply.kind == Reply::Kind::kHarnessError) throw HarnessError(reply.payload);
    return std::move(reply.payload);
  }

  std::vector<Outcome> Run(Request::Verb verb, const RunRequest& request) {
    auto outcomes = Decode<std::vector<Outcome>>(Ask({.verb = verb, .payload = Encode(request)}));
    for (Outcome& outcome : outcomes) {
      for (Finding& finding : outcome.findings) Locate(finding);
    }
    return outcomes;
  }

  void Locate(Finding& finding) {
    symbolizer.Locate(finding);
    if (finding.location.empty()) finding.location = selected.tiling_location;
    if (finding.kind != FindingKind::kOverflow && finding.kind != FindingKind::kTruncation) return;
    for (const std::filesystem::path& library : libraries_) {
      if (finding.location.starts_with((library / "").native())) finding.severity = Severity::kWarning;
    }
  }

  Symbolizer symbolizer;
  SelectAnswer selected;

 private:
  std::vector<std::filesystem::path> libraries_;
  Descriptor socket_;
  pid_t child_ = -1;
};

Worker::Worker(const std::filesystem::path& program, const Limits& limits)
    : state_(std::make_unique<State>(program, limits)) {}

Worker::~Worker() = default;

std::vector<OpSignature> Worker::Describe(const std::string& family) {
  return Decode<std::vector<OpSignature>>(state_->Ask({.verb = Request::Verb::kDescribe, .name = family}));
}

std::string Worker::Select(const Target& target) {
  state_->selected = Decode<SelectAnswer>(state_->Ask({.verb = Request::Verb::kSelect, .payload = Encode(target)}));
  return state_->selected.why_keys_unknown;
}

const std::string& Worker::TilingLocation() const { return state_->selected.tiling_location; }

Outcome Worker::Run(const Case& bound_case, Depth depth) { return std::move(RunInOrder({bound_case}, depth).at(0)); }

std::vector<Outcome> Worker::RunEach(const std::vector<Case>& bound_cases) {
  // The worker holds a batch's outcomes, and forks more slowly the more it holds.
  constexpr ptrdiff_t kBatch = 32;
  std::vector<Outcome> outcomes;
  outcomes.reserve(bound_cases.size());
  for (auto next = bound_cases.begin(); next != bound_cases.end();) {
    const auto first = std::exchange(next, next + std::min(kBatch, bound_cases.end() - next));
    std::ranges::move(state_->Run(Request::Verb::kRunEach, {{first, next}}), std::back_inserter(outcomes));
  }
  return outcomes;
}

std::vector<Outcome> Worker::RunInOrder(const std::vector<Case>& bound_cases, Depth depth) {
  return state_->Run(Request::Verb::kRun, {bound_cases, depth});
}

Outcome Worker::RunWarm(const Case& bound_case, Depth depth) {
  return std::move(state_->Run(Request::Verb::kRunWarm, {{bound_case}, depth}).at(0));
}

std::string Worker::RunJob(const std::string& name, const std::string& request) {
  return state_->Ask({.verb = Request::Verb::kJob, .name = name, .payload = request});
}

void Worker::Locate(Finding& finding) { state_->Locate(finding); }

}  // namespace tilecheck
