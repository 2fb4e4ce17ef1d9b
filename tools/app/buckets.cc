#include "tools/app/buckets.h"

#include <map>

#include "harness/buckets/prebuilt_binaries.h"
#include "harness/model/binary_codec.h"
#include "tools/app/examine_cases.h"
#include "tools/runners/worker/custom_key_job.h"

namespace tilecheck {
namespace {

CustomKeyAnswer KeyOfBinary(const Instance& instance, const Case& completed, KeyMode mode) {
  std::string key = SimplifiedKey(completed, instance.signature, mode);
  if (mode != KeyMode::kCustom) return {.key = std::move(key)};
  const CustomKeyRequest request{completed, key, static_cast<uint64_t>(instance.target.time_per_call.count())};
  auto answer = Decode<CustomKeyAnswer>(instance.worker->RunJob(kCustomKeyJob, Encode(request)));
  if (!answer.has_function)
    throw InputError("--key-mode custom: " + instance.signature.type + " registers no GenSimplifiedKey function");
  return answer;
}

}  // namespace

BucketReplay FillBuckets(TestSubject& op, const std::vector<PlannedCase>& cases, WideningRule rule, KeyMode key_mode) {
  std::map<std::string, BinarySelector> selectors;
  std::map<std::pair<std::string, size_t>, size_t> positions;
  BucketReplay replay;
  for (const PlannedCase& planned : cases) {
    const Outcome outcome = RunOnce(op, planned);
    const Instance& instance = op.Open(*planned.profile);
    const std::string& chip = planned.profile->name;
    Case completed = planned.bound;
    if (!outcome.outputs.empty()) completed.outputs = outcome.outputs;

    std::string key;
    BinarySelector& selector = selectors.try_emplace(chip, instance.signature, rule).first->second;
    const BinaryChoice choice = selector.Select(completed, [&](const Case&, bool has_fixed_shapes) -> CompileAnswer {
      if (has_fixed_shapes && !outcome.Accepted()) return {"its shapes stay fixed, and tiling does not accept them"};
      const CustomKeyAnswer answer = KeyOfBinary(instance, completed, key_mode);
      key = answer.key;
      return {answer.failure, outcome.plan.workspaces.size()};
    });
    if (!choice.id) {
      replay.failures.push_back({planned.bound.name, choice.failure});
      continue;
    }
    if (!choice.hit) {
      positions[{chip, *choice.id}] = replay.buckets.size();
      Bucket added{.profile = chip,
                   .shapes = selector.Cache().ShapesOf(*choice.id),
                   .simplified_key = key,
                   .task = selector.TaskOf(*choice.id)};
      if (const auto prebuilt =
              PrebuiltBinaries::Find(op.Folder().path, instance.signature.type, planned.profile->Family())) {
        added.prebuilt = prebuilt->Serving(completed, key_mode == KeyMode::kCustom ? key : "").value_or("");
      }
      replay.buckets.push_back(std::move(added));
    }
    Bucket& bucket = replay.buckets[positions.at({chip, *choice.id})];
    bucket.cases.push_back(planned.bound.name);
    if (outcome.Accepted()) bucket.tiling_keys.insert(outcome.plan.tiling_key);
    if (!outcome.Accepted()) ++bucket.not_accepted;
  }
  return replay;
}

}  // namespace tilecheck
