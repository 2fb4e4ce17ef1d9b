#include "tools/campaign/campaign.h"

#include <unistd.h>

#include <csignal>

#include "harness/testing/file_size_limit.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

Case CaseOf(int64_t size) { return {.inputs = {{"x", {{.shape = {size}, .dtype = DataType::kFloat16}}}}}; }

KeptFinding FindingAt(const std::string& code, const std::string& function = "F") {
  return {.tracked = {.identity = {.op = "Op", .kind = "crash", .function = function, .code = code},
                      .finding = {.subject = code},
                      .cases = {CaseOf(1)}}};
}

std::vector<int64_t> Sizes(const TargetState& target) {
  std::vector<int64_t> sizes;
  sizes.reserve(target.corpus.size());
  for (const Case& entry : target.corpus) sizes.push_back(entry.inputs[0].tensors[0].shape[0]);
  return sizes;
}

TEST(Scheduler, MovesTimeToTargetsThatGainAndKeepsTheBudget) {
  Scheduler scheduler(std::vector<Seconds>(10), Seconds(1000), 1);
  std::vector<double> spent(10);
  Seconds now{};
  while (const auto slice = scheduler.Next(now)) {
    now += slice->time;
    spent[slice->target] += slice->time.count();
    scheduler.Finish(slice->target, slice->time, slice->time, slice->target == 3);
  }
  EXPECT_NEAR(now.count(), 1000, 0.25);
  for (const size_t idle : {0, 9}) {
    EXPECT_GT(spent[idle], 0);
    EXPECT_GT(spent[3], 3 * spent[idle]);
  }
}

TEST(Scheduler, StartsWithTheNeglectedAndKeepsEveryCoreBusy) {
  Scheduler scheduler({Seconds(9), Seconds(1), Seconds(5)}, Seconds(100), 3);
  scheduler.Drop(0);
  EXPECT_EQ(scheduler.Next({})->target, 1);
  EXPECT_EQ(scheduler.Next({})->target, 2);
  EXPECT_FALSE(scheduler.Next({})->first);
}

TEST(TargetState, PrunesWhatASliceDroppedButKeepsWhatOthersAdded) {
  TargetState target;
  target.Merge({.corpus = {CaseOf(1), CaseOf(2)}}, {}, 1);
  const std::set<std::string> start = {CorpusName(CaseOf(1)), CorpusName(CaseOf(2))};
  EXPECT_TRUE(target.Merge({.reach = {.edges = 5}, .corpus = {CaseOf(1), CaseOf(3)}}, start, 1));
  EXPECT_FALSE(target.Merge({.reach = {.edges = 4}, .corpus = {CaseOf(1), CaseOf(3), CaseOf(4)}}, start, 1));
  EXPECT_THAT(Sizes(target), testing::UnorderedElementsAre(1, 3, 4));
}

TEST(TargetState, SumsTheRejectionsOfOneRunsSlices) {
  TargetState target;
  const auto slice = [](std::vector<Rejection> rejections) {
    return SliceResult{.progress = {.executions = 100}, .rejections = std::move(rejections)};
  };
  target.Merge(slice({{"a.cpp:7: bad shape [1, 2]", 5}, {"a.cpp:8: bad shape [3]", 6}}), {}, 1);
  target.BeginRun(1);
  target.Merge(slice({{"a.cpp:7: bad shape [-40]", 2}}), {}, 1);
  using testing::FieldsAre;
  EXPECT_THAT(target.rejections,
              ElementsAre(FieldsAre("a.cpp:7: bad shape [1, 2]", 7), FieldsAre("a.cpp:8: bad shape [3]", 6)));
  target.BeginRun(2);
  EXPECT_THAT(target.rejections, testing::IsEmpty());
}

TEST(TargetState, AFindingIsFixedOnlyByItsOwnCase) {
  TargetState target;
  target.Merge({.findings = {FindingAt("a"), FindingAt("b"), FindingAt("c")}}, {}, 1);
  const auto id = [](const char* code) { return FindingAt(code).tracked.identity.Id(); };
  target.Merge({.findings = {FindingAt("c", "Renamed")}, .rechecked = {id("b"), id("c")}}, {}, 2);
  using testing::Field;
  EXPECT_THAT(target.findings, ElementsAre(Field(&KeptFinding::fixed_run, 0), Field(&KeptFinding::fixed_run, 2),
                                           Field(&KeptFinding::fixed_run, 0)));
  EXPECT_EQ(target.findings[2].first_run, 1);
  target.BeginRun(3);
  EXPECT_EQ(target.findings.size(), 2);
}

TEST(TargetState, ARenamedFindingStaysKnownIfAnotherSliceReportsItFirst) {
  TargetState target;
  target.Merge({.findings = {FindingAt("a")}}, {}, 1);
  target.Merge({.findings = {FindingAt("a", "Renamed")}}, {}, 2);
  target.Merge({.findings = {FindingAt("a", "Renamed")}, .rechecked = {FindingAt("a").tracked.identity.Id()}}, {}, 2);
  ASSERT_EQ(target.findings.size(), 1);
  EXPECT_EQ(target.findings[0].first_run, 1);
  EXPECT_EQ(target.findings[0].fixed_run, 0);
}

TEST(Store, AFullDiskLeavesWhatWasSaved) {
  // Too small for the corpus, and then only for the state that is written after it.
  for (const rlim_t room_bytes : {10, 1000}) {
    const ScratchFolder scratch;
    const Store store(scratch.Path());
    TargetState target{.key = "Op/chip", .op = "Op", .profile = {"chip", {{"version", {{"SoC_version", "chip"}}}}}};
    target.Merge({.reach = {.tiling_keys = {UINT64_MAX}}, .corpus = {CaseOf(1)}}, {}, 1);
    store.Save(target);
    target.Merge({.reach = {.edges = 1, .notes = {std::string(1000, 'x')}}, .corpus = {CaseOf(2)}}, {}, 1);
    const auto save = [&] {
      const FileSizeLimit full_disk(room_bytes, SIG_IGN);
      store.Save(target);
    };
    EXPECT_THAT(save, testing::ThrowsMessage<HarnessError>(HasSubstr("cannot write: File too large")));
    const TargetState saved = store.Load(target);
    EXPECT_EQ(saved.revision, 1);
    EXPECT_THAT(saved.reach.tiling_keys, ElementsAre(UINT64_MAX));
    EXPECT_EQ(Sizes(saved)[0], 1);
    store.Save(target);
    EXPECT_THAT(Sizes(store.Load(target)), ElementsAre(1, 2));
  }
}

TEST(RunLocally, OneTargetsTroubleIsItsOwn) {
  const ScratchFolder scratch;
  std::vector<TargetState> targets = {{.key = "unbuilt"}, {.key = "dies"}, {.key = "fine"}};
  const Fuzzer fuzzer{[](const TargetState& target) {
                        if (target.key == "unbuilt") throw HarnessError("missing header");
                        return std::string();
                      },
                      [](const TargetState& target, const SliceRequest&) {
                        if (target.key == "dies") raise(SIGKILL);
                        if (target.revision == 2) throw HarnessError("enough");
                        return SliceResult{.progress = {.executions = 7}};
                      }};
  RunLocally(targets, Store(scratch.Path()), fuzzer, {.budget = Seconds(600), .progress = [](const std::string&) {}});
  EXPECT_EQ(targets[0].error, "missing header");
  EXPECT_EQ(targets[1].error, "its process was killed by SIGKILL");
  EXPECT_EQ(Store(scratch.Path()).Load(targets[2]).Total(1).executions, 14);
}

TEST(ChildPool, EndsAChildAtItsLimit) {
  ChildPool pool;
  pool.Start(0, Seconds(0.05), [] { return std::to_string(pause()); });
  EXPECT_EQ(pool.Wait()->error, "timed out after 0.05 s");
}

}  // namespace
}  // namespace tilecheck
