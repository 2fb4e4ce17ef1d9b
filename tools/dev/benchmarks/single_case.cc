// What one case costs: in the worker's process beside the bare tiling call, and isolated beside a bare fork.
#include <deque>

#include "fakers/host/executor/test_guard.h"
#include "fakers/host/registry/registrations.h"
#include "harness/model/binary_codec.h"
#include "harness/model/bind.h"
#include "harness/profiles/builtin_profiles.h"
#include "harness/testing/allocation_count.h"
#include "tools/app/session/test_subject.h"
#include "tools/dev/benchmarks/comparison.h"
#include "tools/runners/worker/bench_job.h"
#include "tools/runners/worker/examiner.h"

namespace tilecheck {
namespace {

constexpr int64_t kShapes = 16;
constexpr int kRounds = 64;

Case CaseNumber(int64_t number, const OpSignature& signature) {
  const Tensor x{.shape = {1 + number, 100 + 37 * number, 1024 + number}, .dtype = DataType::kFloat16};
  return Bind({.inputs = {{"x", {x}}}}, signature);
}

gert::TilingContext* latest_context = nullptr;

// Each executor keeps the context of its one case, so that the tiling function can be called with nothing around it.
std::vector<gert::TilingContext*> ReadyContexts(const Target& target, const std::vector<Case>& cases, TestGuard& guard,
                                                std::deque<Executor>& executors) {
  auto& tiling = Register(target.op_type).functions.tiling;
  const auto original = std::exchange(tiling, [](gert::TilingContext* context) -> UINT32 {
    latest_context = context;
    return ge::GRAPH_SUCCESS;
  });
  std::vector<gert::TilingContext*> contexts;
  for (const Case& bound : cases) {
    Outcome outcome;
    executors.emplace_back(target.op_type, target.profile, guard).Run(bound, {.decode_fields = false}, outcome);
    contexts.push_back(latest_context);
  }
  tiling = original;
  return contexts;
}

void InProcessCase(benchmark::State& state, const char* op_type) {
  const Target target{op_type, *FindBuiltinProfile("Ascend910B1")};
  Examiner examiner(target, Limits{}.memory_mib);
  std::vector<Case> cases;
  cases.reserve(kShapes);
  for (int64_t i = 0; i < kShapes; ++i) cases.push_back(CaseNumber(i, examiner.Signature()));
  TestGuard guard;
  std::deque<Executor> executors;
  const std::vector<gert::TilingContext*> contexts = ReadyContexts(target, cases, guard, executors);
  const auto tiling = Register(op_type).functions.tiling;
  Outcome outcome;
  bool accepted = true;
  const auto run_cases = [&] {
    for (int round = 0; round < kRounds; ++round) {
      for (const Case& bound : cases) {
        examiner.Run(bound, Depth::kQuick, outcome);
        accepted &= outcome.Accepted();
      }
    }
  };
  const auto call_tiling = [&] {
    for (int round = 0; round < kRounds; ++round) {
      for (gert::TilingContext* context : contexts) accepted &= tiling(context) == ge::GRAPH_SUCCESS;
    }
  };
  run_cases();
  double ours = 0;
  double bare = 0;
  double our_allocations = 0;
  for ([[maybe_unused]] auto iteration : state) {
    allocations = 0;
    ours += SecondsOf(run_cases);
    our_allocations += static_cast<double>(std::exchange(allocations, 0));
    bare += SecondsOf(call_tiling);
    our_allocations -= static_cast<double>(allocations);
  }
  if (!accepted) throw HarnessError("a case was not accepted");
  const auto calls = static_cast<double>(state.iterations() * kRounds * kShapes);
  ReportRatio(state, "ns", ours / calls * 1e9, bare / calls * 1e9);
  state.counters["our_allocations"] = our_allocations / calls;
}
BENCHMARK_CAPTURE(InProcessCase, scale, "Scale");
BENCHMARK_CAPTURE(InProcessCase, rms_norm, "RmsNorm");

void IsolatedCase(benchmark::State& state) {
  constexpr int64_t kCases = 100;
  TestSubject op({.folder = InProject("docs/examples/scale")}, LocalBackend());
  const Instance& instance = op.Open(op.DefaultChip());
  std::vector<Case> cases;
  cases.reserve(kCases);
  for (int64_t i = 0; i < kCases; ++i) cases.push_back(CaseNumber(i, instance.signature));
  instance.worker->Run(cases[0]);
  double ours = 0;
  double bare = 0;
  for ([[maybe_unused]] auto iteration : state) {
    ours += SecondsOf([&] { benchmark::DoNotOptimize(instance.worker->RunEach(cases)); });
    bare += SecondsOf([&] { instance.worker->RunJob(kBareForkJob, Encode(kCases)); });
  }
  const auto calls = static_cast<double>(state.iterations() * kCases);
  ReportRatio(state, "us", ours / calls * 1e6, bare / calls * 1e6);
}
BENCHMARK(IsolatedCase)->UseRealTime();

}  // namespace
}  // namespace tilecheck
