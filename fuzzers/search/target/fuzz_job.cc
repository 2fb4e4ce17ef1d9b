#include "fuzzers/search/target/fuzz_job.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <memory>

#include "fuzzers/search/target/fuzz_loop.h"
#include "harness/files/text_file.h"
#include "harness/isolation/child_process.h"
#include "harness/isolation/descriptor.h"
#include "harness/model/binary_codec.h"

namespace tilecheck {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kTick{250};
// The runner stops a call that computes for too long. This is for one that waits, as on a lock that a crash left held.
constexpr std::chrono::seconds kMaxSilence{20};

SearchEngine* installed_engine = nullptr;

struct Unmap {
  void operator()(SharedState* state) const { munmap(state, sizeof(SharedState)); }
};

std::unique_ptr<SharedState, Unmap> MapSharedState() {
  void* memory = mmap(nullptr, sizeof(SharedState), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw HarnessError("no memory for the fuzzer's state");
  return std::unique_ptr<SharedState, Unmap>(new (memory) SharedState);
}

double ChildrenCpuSeconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// A child that was killed may have left its last record unfinished.
void ReadJournal(std::string_view journal, Harvest& harvest) {
  constexpr size_t kHeader = sizeof(uint32_t);
  while (journal.size() >= kHeader) {
    const size_t size = Decode<uint32_t>(journal);
    if (journal.size() < kHeader + size) return;
    harvest.Add(Decode<Harvest>(journal.substr(kHeader, size)));
    journal.remove_prefix(kHeader + size);
  }
}

// Returns once the child has ended.
void Watch(ChildProcess& child, const FuzzContext& context) {
  uint64_t executions = context.shared.counts.executions;
  Clock::time_point last_sign = Clock::now();
  while (!child.EndsWithin(kTick)) {
    const FuzzCounts counts = context.shared.counts;
    if (!context.request.progress_file.empty()) WriteFileAtomically(context.request.progress_file, Encode(counts));
    if (std::exchange(executions, counts.executions) != counts.executions) last_sign = Clock::now();
    if (Interrupted()) child.Signal(SIGTERM);
    if (Clock::now() - last_sign > kMaxSilence) child.Kill();
  }
}

void SuperviseOneChild(const FuzzContext& context) {
  const Descriptor journal = Descriptor::MemoryFile();
  SharedState& shared = context.shared;
  const uint64_t executions_before = shared.counts.executions;
  ChildCall child([&]() -> std::string { RunFuzzLoop(context, journal.Get()); });
  Watch(child.Process(), context);
  const ChildCall::Result result = child.Finish();
  const Termination& ending = result.ending;
  ReadJournal(journal.Contents(), context.harvest);
  if (result.thrown || (!ending.Succeeded() && shared.counts.executions == executions_before))
    throw HarnessError("the fuzzing process " + ending.ToString() + (result.thrown ? ": " + *result.thrown : ""));
  const size_t input_size = std::exchange(shared.input_size, 0);
  const Finding death{.message = "the process " + ending.ToString(), .subject = ending.ToString()};
  if (input_size == 0 || !context.harvest.Wants(death)) return;
  context.harvest.suspects[FaultKey(death)].push_back(
      {.finding = death, .test_case = Decode<Case>({shared.input.data(), input_size}), .killed_process = true});
}

}  // namespace

void InstallEngine(SearchEngine& engine) { installed_engine = &engine; }

std::string RunFuzzJob(const std::string& encoded_request, Runner& runner) {
  if (installed_engine == nullptr) throw HarnessError("this worker was built without libFuzzer");
  const auto request = Decode<FuzzRequest>(encoded_request);
  const auto shared = MapSharedState();
  const Clock::time_point start = Clock::now();
  const double cpu_before = ChildrenCpuSeconds();
  FuzzReport report;
  const Clock::time_point deadline = request.time.count() == 0 ? Clock::time_point::max() : start + request.time;
  const FuzzContext context{request, runner, *installed_engine, *shared, report.harvest, deadline};
  for (SuperviseOneChild(context); !context.Finished(); SuperviseOneChild(context)) ++shared->counts.restarts;

  report.counts = shared->counts;
  report.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  report.cpu_seconds = ChildrenCpuSeconds() - cpu_before;
  for (const auto& [slot, reason] : report.harvest.reasons) {
    report.rejections.push_back({reason, shared->rejections[slot]});
  }
  std::ranges::sort(report.rejections, std::greater(), &Rejection::count);
  std::copy_n(shared->columns.begin(), std::min(runner.Signature().ColumnCount(), shared->columns.size()),
              std::back_inserter(report.columns));
  return Encode(report);
}

}  // namespace tilecheck
