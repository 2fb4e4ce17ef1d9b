#include "tools/runners/worker/custom_key_job.h"

#include <cstring>

#include "fakers/host/executor/node.h"
#include "fakers/host/executor/watcher.h"
#include "fakers/host/registry/registrations.h"
#include "harness/isolation/worker.h"
#include "harness/model/binary_codec.h"
#include "tools/runners/worker/case_process.h"
#include "tools/runners/worker/fault_trap.h"

namespace tilecheck {
namespace {

/// The size of the buffer that the compiler hands to the function.
constexpr size_t kCustomKeyBytes = 256;

/// Calls the key function in place of tiling, and leaves the key as the plan's data.
class CustomKeyRunner final : public Runner {
 public:
  CustomKeyRunner(Runner& tiling, const CustomKeyRequest& request) : tiling_(tiling), request_(request) {}

  const OpSignature& Signature() const override { return tiling_.Signature(); }
  const PlatformProfile& Profile() const override { return tiling_.Profile(); }
  const std::vector<size_t>& InputsRead() const override { return tiling_.InputsRead(); }
  bool Tainted() const override { return FaultTrap::Tainted(); }

  void Run(const Case& completed, Depth /*depth*/, Outcome& outcome) override {
    Node node(Signature().type);
    FaultTrap trap(std::chrono::milliseconds(request_.milliseconds), Limits{}.memory_mib);
    Watcher watcher(Signature(), node, trap, std::nullopt);
    watcher.Begin(completed, {}, outcome);
    node.SetInputs(completed, Signature(), Route::kGraph);
    node.SetOutputTypes(completed.outputs);
    // As in the compiler, the context has the node's description alone: no shapes and no platform.
    ContextMemory context;
    context.Reset(node.Info(), 0, 0);
    std::vector<char> key(kCustomKeyBytes);
    request_.start.copy(key.data(), key.size() - 1);
    const auto function = FindRegistration(Signature().type)->functions.gen_simplifiedkey;
    watcher.Call(Stage::kTiling, [&] { return function(context.As<gert::TilingContext>(), key.data()); });
    outcome.plan.data.assign(key.data(), key.data() + strnlen(key.data(), key.size()));
  }

 private:
  Runner& tiling_;
  const CustomKeyRequest& request_;
};

}  // namespace

std::string RunCustomKeyJob(const std::string& encoded, Runner& runner) {
  const Registration* registration = FindRegistration(runner.Signature().type);
  if (registration == nullptr || registration->functions.gen_simplifiedkey == nullptr) return Encode(CustomKeyAnswer{});
  const auto request = Decode<CustomKeyRequest>(encoded);
  CustomKeyRunner key_runner(runner, request);
  const Outcome outcome =
      CaseProcess(key_runner, std::chrono::milliseconds(request.milliseconds)).Run(request.completed, Depth::kQuick);
  if (outcome.Accepted()) return Encode(CustomKeyAnswer{true, {outcome.plan.data.begin(), outcome.plan.data.end()}});
  const std::string why = outcome.findings.empty() ? outcome.Reason() : outcome.findings.back().message;
  return Encode(CustomKeyAnswer{true, "", "GenSimplifiedKey failed" + (why.empty() ? "" : ": " + why)});
}

}  // namespace tilecheck
