#include "tools/campaign/campaign.h"

#include <fmt/format.h>

#include <map>

#include "harness/files/text_file.h"
#include "harness/model/binary_codec.h"
#include "tools/report/countdown.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr Seconds kBuildLimit{3600};
// Triage confirms hangs at the full time limit of a call, so a slice may run well past its time.
constexpr Seconds kSliceGrace{600};

class LocalRun {
 public:
  LocalRun(std::vector<TargetState>& targets, const Store& store, const Fuzzer& fuzzer,
           const CampaignSettings& settings)
      : targets_(targets), store_(store), fuzzer_(fuzzer), settings_(settings) {}

  void Build() {
    const Countdown countdown(targets_.size(), "operators and chips built");
    for (size_t next = 0; !Interrupted();) {
      for (; next < targets_.size() && pool_.Running() < settings_.jobs; ++next) {
        if (!targets_[next].error.empty()) continue;
        pool_.Start(next, kBuildLimit, [&] { return fuzzer_.build(targets_[next]); });
      }
      settings_.headway(countdown.At(next - pool_.Running()));
      const auto finished = pool_.Wait();
      if (!finished) return;
      TargetState& target = targets_[finished->tag];
      target.has_no_tiling = !finished->result.empty();
      if (target.has_no_tiling || !finished->error.empty()) Fail(target, finished->result + finished->error);
    }
  }

  void Fuzz() {
    std::vector<Seconds> earlier(targets_.size());
    for (size_t i = 0; i < targets_.size(); ++i) {
      for (const Progress& slice : targets_[i].history) earlier[i] += Seconds(slice.seconds);
    }
    Scheduler scheduler(earlier, settings_.budget, settings_.jobs);
    for (size_t i = 0; i < targets_.size(); ++i) {
      if (!targets_[i].error.empty()) scheduler.Drop(i);
    }
    start_ = std::chrono::steady_clock::now();
    while (!Interrupted()) {
      while (pool_.Running() < settings_.jobs) {
        const auto slice = scheduler.Next(Elapsed());
        if (!slice) break;
        Start(*slice);
      }
      settings_.headway(fmt::format("fuzzing in slice {}, {}", slices_, FormatTimeLeft(settings_.budget - Elapsed())));
      const auto finished = pool_.Wait();
      if (!finished) return;
      Collect(*finished, scheduler);
    }
  }

 private:
  struct Started {
    size_t target = 0;
    std::set<std::string> corpus{};
  };

  Seconds Elapsed() const { return std::chrono::steady_clock::now() - start_; }

  void Start(const Scheduler::Slice& slice) {
    const TargetState& target = targets_[slice.target];
    Started& started = started_[++slices_] = {slice.target};
    for (const Case& entry : target.corpus) started.corpus.insert(entry.name);
    const std::string salt = fmt::format("{} {} {} {}", settings_.seed, target.key, target.revision, slices_);
    const SliceRequest request{slice.time, std::stoull(ContentHash(salt), nullptr, 16), slice.first};
    pool_.Start(slices_, slice.time + kSliceGrace, [&] { return Encode(fuzzer_.fuzz(target, request)); });
  }

  void Collect(const ChildPool::Finished& finished, Scheduler& scheduler) {
    const Started started = std::move(started_.extract(finished.tag).mapped());
    TargetState& target = targets_[started.target];
    if (!finished.error.empty()) {
      // One killed process is bad luck; a second is the operator's doing.
      const bool again = !unlucky_.insert(started.target).second;
      scheduler.Finish(started.target, finished.time, finished.time, false);
      if (again) scheduler.Drop(started.target);
      if (again || target.Total(settings_.run).executions == 0) Fail(target, finished.error);
      return;
    }
    auto result = Decode<SliceResult>(finished.result);
    const Seconds fuzzed(result.progress.seconds);
    target.error.clear();
    unlucky_.erase(started.target);
    scheduler.Finish(started.target, finished.time, fuzzed,
                     target.Merge(std::move(result), started.corpus, settings_.run));
    store_.Save(target);
    settings_.progress(fmt::format("{:5.0f} s  {} on {}: {}, {}", Elapsed().count(), target.op, target.profile.name,
                                   ToString(target.reach), Counted(target.findings.size(), "finding")));
  }

  void Fail(TargetState& target, const std::string& error) {
    target.error = error;
    ++target.revision;
    store_.Save(target);
    settings_.progress(fmt::format("{} on {}: {}", target.op, target.profile.name, error.substr(0, error.find('\n'))));
  }

  std::vector<TargetState>& targets_;
  const Store& store_;
  const Fuzzer& fuzzer_;
  const CampaignSettings& settings_;
  ChildPool pool_;
  std::chrono::steady_clock::time_point start_;
  size_t slices_ = 0;
  std::map<size_t, Started> started_;
  std::set<size_t> unlucky_;
};

}  // namespace

void RunLocally(std::vector<TargetState>& targets, const Store& store, const Fuzzer& fuzzer,
                const CampaignSettings& settings) {
  LocalRun run(targets, store, fuzzer, settings);
  run.Build();
  run.Fuzz();
  settings.headway("");
}

}  // namespace tilecheck
