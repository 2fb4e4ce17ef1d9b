#include "fuzzers/search/target/fuzz_loop.h"

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "fuzzers/generation/generator.h"
#include "fuzzers/generation/shrink.h"
#include "fuzzers/search/target/refusal_watch.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/contract/relations/refusal.h"
#include "harness/model/binary_codec.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

constexpr uint64_t kRunsPerThoroughRun = 64;
// libFuzzer's tally of rare edges takes a third of a run, and a sample of the runs tells it as much.
constexpr uint64_t kRunsPerEngineSample = 8;
// As many comparisons as take about the time of an ordinary run, its mutation included.
constexpr uint64_t kComparisonsPerCost = 3000;
constexpr uint64_t kTensorsPerCost = 4;
constexpr uint64_t kTriesPerColumn = 200;
constexpr size_t kMaxShrinkRuns = 400;
constexpr size_t kMaxTilingKeys = 4096;
constexpr size_t kMaxSpoilingRuns = 4;
constexpr size_t kComparisonsLocated = 16;
// While nothing is accepted, the process is replaced after each power of two of runs between these,
// in case an early call has left state that makes all later ones fail.
constexpr uint64_t kFirstFreshStart = 64;
constexpr uint64_t kLastFreshStart = 4096;

// Relative to the chip: none, one, a few, nearly all, all, or more than it has.
uint64_t BlockDimClass(uint64_t block_dim, uint64_t cores) {
  if (block_dim <= 1) return block_dim;
  if (block_dim >= cores) return block_dim == cores ? 2 : 3;
  return 2 * block_dim > cores ? 4 : 5;
}

// Cases whose dims differ show which of them are tied, and make better parents than those whose dims are all equal.
uint64_t DistinctDims(const Case& test_case) {
  uint64_t residues = 0;
  ForEachTensor(test_case.inputs, [&](const Tensor& tensor) {
    for (const int64_t dim : tensor.shape) residues |= uint64_t{1} << (KeyOf(dim) % 64);
  });
  return std::min<uint64_t>(static_cast<uint64_t>(std::popcount(residues)), 10);
}

class FuzzLoop final : public FuzzTarget {
 public:
  FuzzLoop(const FuzzContext& context, int journal, uint64_t seed)
      : context_(context),
        runner_(context.runner),
        shared_(context.shared),
        journal_(journal),
        cores_(std::max(runner_.Profile().VectorCores(), runner_.Profile().CubeCores())),
        generator_(runner_.Signature(), runner_.Profile(), seed, context.request.hints, &shared_.experience),
        refusals_(shared_.refuses_after_some_call) {
    relations_.contract = {context.request.hints.contract, runner_.Signature(), runner_.Profile()};
    for (const CorpusEntry& entry : context.harvest.corpus) {
      if (entry.accepted && entry.input_class != InputClass::kEmpty) {
        generator_.AddAccepted(entry.test_case, entry.likelihood);
        // The very first call of this process may spoil it.
        if (!entry.costly) refusals_.Observe(Encode(entry.test_case), true);
      } else if (!entry.accepted) {
        generator_.AddRejected(entry.test_case, entry.edges);
      }
    }
    if (!runner_.Signature().has_op_def) generator_.AddRejected(context.request.seeds.at(0));
  }

  std::string_view Mutate(std::string_view parent) override {
    if (context_.Finished()) _exit(0);
    // The engine also offers the last input back, accepted or not, and starts from a byte that is no case.
    const bool is_last = parent == encoded_;
    const bool usable = is_last ? last_accepted_ : parent.size() > 1;
    if (usable) DecodeInto(parent, suggestion_);
    do {
      if (shared_.seeds_run < context_.request.seeds.size()) {
        case_ = &context_.request.seeds[shared_.seeds_run++];
        generator_.Adopt(*case_);
      } else {
        case_ = &generator_.Next(usable ? &suggestion_ : nullptr);
      }
      EncodeInto(*case_, encoded_);
    } while (encoded_.size() > kMaxInputBytes);
    return encoded_;
  }

  bool Execute() override {
    SearchEngine& engine = context_.engine;
    ++shared_.counts.executions;
    std::ranges::copy(encoded_, shared_.input.begin());
    shared_.input_size = encoded_.size();
    engine.StartRecording();
    RunAndRate(*case_, Depth::kQuick);
    const ComparisonCounts comparisons = engine.StopRecording();
    const uint64_t cost = 1 + comparisons.all / kComparisonsPerCost + TensorsIn(*case_) / kTensorsPerCost;
    last_accepted_ = AcceptedInContract(outcome_);
    Count();

    const auto [edges, is_new] = TakeCoverage();
    const bool spoiled = !runner_.Tainted() && HasSpoiledTheProcess();
    const bool costly = cost >= kSlowCost || runner_.Tainted() || spoiled;
    const uint32_t depth = EdgesThatCount(outcome_, edges);
    if (is_new && outcome_.status != Status::kTimeout && !runner_.Tainted() && !spoiled) {
      Publish({.corpus = {{*case_, last_accepted_, outcome_.input_class, costly, outcome_.likelihood, depth}}});
    }
    if (last_accepted_) plans_.Offer(*case_, outcome_, costly);
    if (!spoiled) NoteDepthOfRejection(depth);
    generator_.Observe(outcome_, {.inputs_read = runner_.InputsRead(),
                                  .is_new = is_new,
                                  .progress = {edges, comparisons.matches},
                                  .cost = cost,
                                  .costly = runner_.Tainted() || spoiled,
                                  .collect_clues = [&](Clues& clues) { engine.CollectClues(clues); }});
    const bool thorough = is_new || shared_.counts.executions % kRunsPerThoroughRun == 0;
    Investigate(thorough && !costly && outcome_.status != Status::kCrashed, costly);
    shared_.input_size = 0;
    if (runner_.Tainted() || spoiled || WantsAFreshStart()) _exit(0);
    last_accepted_ &= !costly;
    return last_accepted_ && (is_new || shared_.counts.executions % kRunsPerEngineSample == 0);
  }

 private:
  void RunAndRate(const Case& bound_case, Depth depth) {
    runner_.Run(bound_case, depth, outcome_);
    NoteRefusal(relations_.contract, bound_case, outcome_);
    Rate(relations_, bound_case, outcome_);
  }

  // Further runs must not count as coverage of the case.
  template <class Runs>
  void WithoutCoverage(Runs runs) {
    const std::span<uint8_t> counters = context_.engine.EdgeCounters();
    saved_counters_.assign(counters.begin(), counters.end());
    runs();
    std::ranges::copy(saved_counters_, counters.begin());
  }

  bool HasSpoiledTheProcess() {
    if (!refusals_.Observe(encoded_, last_accepted_ && outcome_.input_class != InputClass::kEmpty)) return false;
    std::vector<Case> calls;
    WithoutCoverage([&] { calls = refusals_.Check(runner_); });
    if (calls.empty()) return false;
    shared_.refuses_after_some_call = true;
    if (context_.harvest.spoiling_calls.size() < kMaxSpoilingRuns) Publish({.spoiling_calls = {std::move(calls)}});
    return true;
  }

  bool WantsAFreshStart() const {
    const uint64_t runs = shared_.counts.executions;
    return shared_.counts.accepted == 0 && runs >= kFirstFreshStart && runs <= kLastFreshStart &&
           std::has_single_bit(runs);
  }

  void NoteDepthOfRejection(uint32_t edges) {
    const std::optional<DeepestRejection>& known = context_.harvest.deepest_rejection;
    if (outcome_.status != Status::kRejected || (known && edges < known->edges)) return;
    // Of two that are equally deep, the one with a reason says more.
    if (known && edges == known->edges && (!known->reason.empty() || outcome_.Reason().empty())) return;
    DeepestRejection deepest{.test_case = *case_, .edges = edges, .reason = outcome_.incomplete};
    const auto error = std::ranges::find(outcome_.log, LogLevel::kError, &LogLine::level);
    if (error != outcome_.log.end())
      std::tie(deepest.reason, deepest.location) = std::tie(error->text, error->location);
    Clues clues;
    context_.engine.CollectClues(clues);
    for (size_t i = clues.comparisons.size(); i > 0 && deepest.stack.size() < kComparisonsLocated; --i) {
      deepest.stack.push_back(clues.comparisons[i - 1].address);
    }
    Publish({.deepest_rejection = std::move(deepest)});
  }

  bool IsTypicalAndAccepted() const { return last_accepted_ && outcome_.likelihood == Likelihood::kTypical; }

  void Count() {
    FuzzCounts& counts = shared_.counts;
    // An operator that accepts only empty tensors has not been tested, so they count once another case has passed.
    const bool counts_as_accepted =
        last_accepted_ && (outcome_.input_class != InputClass::kEmpty || counts.accepted != 0);
    counts.accepted += counts_as_accepted ? 1 : 0;
    const uint64_t route_bit = uint64_t{1} << static_cast<unsigned>(outcome_.route);
    counts.routes_tried |= route_bit;
    counts.routes_accepted |= counts_as_accepted ? route_bit : 0;
    counts.typical += IsTypicalAndAccepted() ? 1 : 0;
    counts.empty += outcome_.input_class == InputClass::kEmpty ? 1 : 0;
    counts.unsupported += outcome_.unsupported.empty() ? 0 : 1;
    counts.timeouts += outcome_.status == Status::kTimeout ? 1 : 0;
    const auto column = FindColumn(runner_.Signature(), case_->inputs, case_->outputs);
    if (column && *column < shared_.columns.size() && outcome_.status <= Status::kRejected && counts.accepted != 0) {
      ColumnCounts& tally = shared_.columns[*column];
      tally.accepted += outcome_.Accepted() ? 1 : 0;
      if (++tally.tried == kTriesPerColumn && tally.accepted == 0) Publish({.refused_columns = {{*column, *case_}}});
    }
    const std::set<uint64_t>& keys = context_.harvest.tiling_keys;
    if (!last_accepted_) {
      CountRejection();
    } else if (keys.size() < kMaxTilingKeys && !keys.contains(outcome_.plan.tiling_key)) {
      Publish({.tiling_keys = {outcome_.plan.tiling_key}});
    }
  }

  void CountRejection() {
    const auto error = std::ranges::find(outcome_.log, LogLevel::kError, &LogLine::level);
    std::string place;
    std::string text;
    std::string origin;
    if (!outcome_.unsupported.empty()) {
      place = "tilecheck does not implement " + outcome_.unsupported;
    } else if (!outcome_.incomplete.empty()) {
      place = "incomplete";
      text = outcome_.incomplete;
    } else if (outcome_.Accepted()) {
      place = "out of contract";
      text = outcome_.contract_breach;
    } else if (outcome_.status == Status::kRejected && error != outcome_.log.end()) {
      place = error->location.empty() ? "printed" : error->location;
      origin = error->Origin();
      text = error->text;
    } else {
      place = ToString(outcome_.status) + " in " + ToString(outcome_.stage);
    }
    const auto slot = static_cast<uint32_t>(std::hash<std::string>()(place + origin) % shared_.rejections.size());
    if (shared_.rejections[slot]++ == 0) Publish({.reasons = {{slot, text.empty() ? place : place + ": " + text}}});
  }

  // Returns the number of edges taken, and whether anything was reached that no case of its kind reached before.
  // The kinds are rejected, accepted, and typical.
  std::pair<uint32_t, bool> TakeCoverage() {
    bool is_new = false;
    const bool is_typical = IsTypicalAndAccepted();
    const auto mark = [&](size_t index, uint8_t bit) {
      const size_t slot = index % SharedState::kCoverageSlots;
      is_new |= ((last_accepted_ ? shared_.seen_accepted : shared_.seen)[slot] & bit) == 0;
      shared_.seen[slot] |= bit;
      if (last_accepted_) shared_.seen_accepted[slot] |= bit;
      if (is_typical) is_new |= std::exchange(shared_.seen_typical[slot], 1) == 0;
    };
    const std::span<const uint8_t> counters = context_.engine.EdgeCounters();
    uint32_t edges = 0;
    for (size_t start = 0; start < counters.size(); start += sizeof(uint64_t)) {
      uint64_t word = 1;
      if (start + sizeof word <= counters.size()) std::memcpy(&word, &counters[start], sizeof word);
      for (size_t i = start; word != 0 && i < std::min(start + sizeof word, counters.size()); ++i) {
        if (counters[i] == 0) continue;
        ++edges;
        shared_.counts.edges += shared_.seen[i % SharedState::kCoverageSlots] == 0 ? 1 : 0;
        // How often a rejected case went round a loop says little: mostly it was formatting the error.
        mark(i, last_accepted_ ? std::bit_floor(counters[i]) : 1);
      }
    }
    if (!last_accepted_) return {edges, is_new};
    const uint64_t key = context_.harvest.tiling_keys.contains(outcome_.plan.tiling_key) ? outcome_.plan.tiling_key : 0;
    for (const uint64_t feature : {KeyOf('b', key, BlockDimClass(outcome_.plan.block_dim, cores_)),
                                   KeyOf('c', key, outcome_.input_class), KeyOf('d', DistinctDims(*case_))}) {
      context_.engine.AddFeature(feature);
      mark(counters.size() + feature % (SharedState::kCoverageSlots / 4), 1);
    }
    return {edges, is_new};
  }

  void Investigate(bool thorough, bool costly) {
    const auto wanted = [&](const Finding& finding) { return context_.harvest.Wants(finding); };
    if (!thorough && std::ranges::none_of(outcome_.findings, wanted)) return;
    WithoutCoverage([&] { PublishSuspects(thorough ? Depth::kThorough : Depth::kQuick, costly); });
  }

  void PublishSuspects(Depth depth, bool costly) {
    std::vector<Finding> findings = outcome_.findings;
    if (depth == Depth::kThorough) {
      RunAndRate(*case_, depth);
      findings.insert(findings.end(), outcome_.findings.begin(), outcome_.findings.end());
    }
    for (const Finding& finding : findings) {
      if (!context_.harvest.Wants(finding)) continue;
      Suspect suspect{finding, *case_};
      // A given case stays as it is, since nobody would vouch for a smaller one.
      if (case_->generated && !costly && !runner_.Tainted()) ShrinkInPlace(suspect, depth);
      Publish({.suspects = {{FaultKey(finding), {suspect}}}});
    }
  }

  // Far cheaper than a process per attempt, which triage spends on the faults that damage the process.
  void ShrinkInPlace(Suspect& suspect, Depth depth) {
    const uint64_t key = FaultKey(suspect.finding);
    bool stopped = false;
    const auto still_fails = [&](const Case& smaller) {
      if (stopped) return false;
      RunAndRate(smaller, depth);
      stopped = runner_.Tainted();
      const auto same = std::ranges::find_if(outcome_.findings, [&](const Finding& finding) {
        return FaultKey(finding) == key && !Outranks(suspect.finding, finding);
      });
      if (same != outcome_.findings.end()) suspect.finding = *same;
      return same != outcome_.findings.end();
    };
    suspect.test_case =
        Shrink(suspect.test_case, runner_.Signature(), still_fails, kMaxShrinkRuns, StayInside(relations_.contract));
    suspect.shrunk = !stopped;
  }

  void Publish(Harvest more) {
    const std::string record = Encode(Encode(more));
    if (write(journal_, record.data(), record.size()) != std::ssize(record)) throw HarnessError("the journal is full");
    context_.harvest.Add(std::move(more));
    shared_.counts.keys = context_.harvest.tiling_keys.size();
    shared_.counts.suspects = context_.harvest.suspects.size();
  }

  const FuzzContext& context_;
  Runner& runner_;
  SharedState& shared_;
  int journal_;
  uint64_t cores_;
  Relations relations_ = context_.request.hints.relations;
  Generator generator_;
  RefusalWatch refusals_;
  PlanSampler plans_{context_.request.plan_file, runner_.Profile(), shared_.plan_traits};
  Case suggestion_;
  const Case* case_ = nullptr;
  std::string encoded_;
  Outcome outcome_;
  bool last_accepted_ = false;
  Bytes saved_counters_;
};

}  // namespace

void RunFuzzLoop(const FuzzContext& context, int journal) {
  const uint64_t seed = KeyOf(context.request.seed, context.shared.counts.restarts);
  FuzzLoop loop(context, journal, seed);
  context.engine.Drive(loop, static_cast<uint32_t>(seed));
}

}  // namespace tilecheck
