#include "harness/isolation/worker.h"

#include <algorithm>
#include <utility>

#include "harness/isolation/symbolizer.h"
#include "harness/isolation/worker_link.h"
#include "harness/model/binary_codec.h"

namespace tilecheck {

class Worker::State {
 public:
  State(std::unique_ptr<WorkerLink> link, const std::filesystem::path& program, const Limits& limits)
      : symbolizer(program), libraries_(limits.libraries), link_(std::move(link)) {}

  std::string Ask(const Request& request) { return link_->Ask(request); }

  std::vector<Outcome> Run(Request::Verb verb, const RunRequest& request) {
    auto outcomes = Decode<std::vector<Outcome>>(Ask({.verb = verb, .payload = Encode(request)}));
    for (Outcome& outcome : outcomes) {
      for (Finding& finding : outcome.findings) Locate(finding);
      for (LogLine& line : outcome.log) Locate(line);
    }
    return outcomes;
  }

  void Locate(Finding& finding) {
    symbolizer.Locate(finding);
    if (finding.location.empty()) finding.location = selected.tiling_location;
    for (const std::filesystem::path& library : libraries_) {
      if (finding.location.starts_with((library / "").native())) finding.circumstances.Add(Circumstance::kInLibrary);
    }
  }

  void Locate(LogLine& line) {
    if (line.stack.empty()) return;
    Finding place{.stack = std::exchange(line.stack, {})};
    symbolizer.Locate(place);
    line.location = place.location;
  }

  Symbolizer symbolizer;
  SelectAnswer selected;

 private:
  std::vector<std::filesystem::path> libraries_;
  std::unique_ptr<WorkerLink> link_;
};

Worker::Worker(const std::filesystem::path& program, const Limits& limits)
    : state_(std::make_unique<State>(StartWorkerProgram(program, limits), program, limits)) {}

Worker::Worker(std::unique_ptr<WorkerLink> link) : state_(std::make_unique<State>(std::move(link), "", Limits{})) {}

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

Outcome Worker::RunWithUnsetAs(const Case& bound_case, UnsetStandIn stand_in) {
  return std::move(state_->Run(Request::Verb::kRunWarm, {{bound_case}, Depth::kQuick, stand_in}).at(0));
}

std::string Worker::RunJob(const std::string& name, const std::string& request) {
  return state_->Ask({.verb = Request::Verb::kJob, .name = name, .payload = request});
}

void Worker::Locate(Finding& finding) { state_->Locate(finding); }

}  // namespace tilecheck
