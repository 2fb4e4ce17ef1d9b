#include "fuzzers/search/target/plan_sampler.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "harness/model/binary_codec.h"
#include "harness/model/kernel_tally.h"
#include "harness/model/random.h"

namespace tilecheck {
namespace {

using RecordLength = uint32_t;

constexpr int64_t kCopyBlockBytes = 32;
constexpr size_t kWordsLookedAt = 96;
// One plan in this many is sampled at first. The interval doubles after each round, so the file grows ever more slowly.
constexpr uint64_t kFirstSampleInterval = 16;
constexpr uint64_t kSamplesPerRound = 50'000;

// The data of a case: its largest tensor, and what all its dtypes and formats are.
struct CaseData {
  uint64_t types = 0;
  int64_t elements = 0;
  int64_t row_bytes = 0;
  int64_t bytes = 0;

  void Add(const std::vector<Port>& ports) {
    for (const Port& port : ports) {
      types = port.tensors.empty() ? KeyOf(types) : KeyOf(types, port.tensors[0].dtype, port.tensors[0].format);
      for (const Tensor& tensor : port.tensors) {
        const int64_t count = ElementCount(tensor.shape).value_or(0);
        if (count <= elements) continue;
        elements = count;
        bytes = ByteSize(tensor).value_or(0);
        row_bytes = tensor.shape.empty() ? bytes : bytes / (count / tensor.shape.back());
      }
    }
  }
};

uint64_t WordClass(uint32_t word, uint64_t ub_bytes) {
  const auto magnitude = static_cast<uint64_t>(std::bit_width(word));
  const bool may_fill_ub = word >= ub_bytes / 64 && word <= 2 * ub_bytes && magnitude >= 3;
  const uint64_t size = may_fill_ub ? 100 + 8 * magnitude + (word >> (magnitude - 3)) : (magnitude + 1) / 2;
  return KeyOf(size, word >> 31, word % 8 == 0, word % 16 == 0);
}

}  // namespace

PlanSampler::PlanSampler(const std::string& file, const PlatformProfile& profile, PlanTraits& traits)
    : cores_(profile.VectorCores()), ub_bytes_(profile.UbBytes()), traits_(traits) {
  if (!file.empty()) file_ = Descriptor(open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), "open the file of plans");
}

bool PlanSampler::Mark(uint64_t trait) { return !std::exchange(traits_.seen[trait % PlanTraits::kSlots], true); }

bool PlanSampler::MarkWords(const Plan& plan, Likelihood likelihood) {
  const uint64_t owner = KeyOf(plan.tiling_key, likelihood == Likelihood::kMalformed);
  bool is_new = false;
  for (size_t i = 0; i < std::min(plan.data.size() / sizeof(uint32_t), kWordsLookedAt); ++i) {
    uint32_t word = 0;
    std::memcpy(&word, &plan.data[i * sizeof word], sizeof word);
    is_new |= Mark(KeyOf(owner, i, word == 0 ? 0 : WordClass(word, ub_bytes_)));
  }
  return is_new;
}

void PlanSampler::Offer(const Case& bound_case, const Outcome& outcome, bool is_slow) {
  const Plan& plan = outcome.plan;
  if (file_.Get() < 0 || plan.block_dim == 0) return;
  CaseData data;
  data.Add(bound_case.inputs);
  data.Add(outcome.outputs);
  const uint64_t variant = KeyOf(plan.tiling_key, data.types);
  const bool is_first_of_variant = Mark(variant);
  if (is_slow && !is_first_of_variant) return;
  const int cores_class = plan.block_dim == 1 ? 0 : plan.block_dim >= cores_ ? 1 : 2 * plan.block_dim > cores_ ? 2 : 3;
  const int size_class =
      data.elements > INT32_MAX ? -1 : static_cast<int>(std::bit_width(static_cast<uint64_t>(data.elements))) / 3;
  bool is_new = Mark(KeyOf(variant, outcome.likelihood, cores_class, size_class, data.elements % plan.block_dim == 0,
                           data.row_bytes % kCopyBlockBytes == 0, data.bytes % kCopyBlockBytes == 0));
  is_new |= MarkWords(plan, outcome.likelihood);
  is_new |= is_first_of_variant || !bound_case.generated;
  if (!is_new) {
    const uint64_t interval = kFirstSampleInterval << traits_.sampled_thinly / kSamplesPerRound;
    if (outcome.likelihood == Likelihood::kMalformed || ++traits_.offered % interval != 0) return;
    ++traits_.sampled_thinly;
  }
  const std::string encoded =
      Encode(SampledPlan{bound_case, plan.tiling_key, KernelPairOf(bound_case, outcome), is_new});
  const std::string record = Encode(static_cast<RecordLength>(encoded.size())) + encoded;
  if (write(file_.Get(), record.data(), record.size()) != std::ssize(record))
    throw HarnessError("the file of plans is full");
}

SampledPlanReader::SampledPlanReader(const std::string& file)
    : file_(open(file.c_str(), O_RDONLY | O_CLOEXEC), "open the file of plans") {}

std::vector<SampledPlan> SampledPlanReader::ReadMore() {
  std::array<char, 1 << 16> chunk;
  for (ssize_t count = 0; (count = read(file_.Get(), chunk.data(), chunk.size())) > 0;) {
    unread_.append(chunk.data(), static_cast<size_t>(count));
  }
  // A record is its length and then its bytes. The last one may not be whole yet.
  std::vector<SampledPlan> plans;
  std::string_view rest = unread_;
  for (RecordLength length = 0; rest.size() >= sizeof length; rest.remove_prefix(sizeof length + length)) {
    std::memcpy(&length, rest.data(), sizeof length);
    if (rest.size() - sizeof length < length) break;
    plans.push_back(Decode<SampledPlan>(rest.substr(sizeof length, length)));
  }
  unread_.erase(0, unread_.size() - rest.size());
  return plans;
}

}  // namespace tilecheck
