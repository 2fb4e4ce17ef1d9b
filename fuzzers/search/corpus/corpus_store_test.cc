#include "fuzzers/search/corpus/corpus_store.h"

#include <gmock/gmock.h>

#include "harness/files/scratch_folder.h"
#include "harness/model/bind.h"
#include "harness/testing/side_by_side.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;

OpSignature Signature(const std::string& input) {
  return {.type = "Op", .inputs = {{input}}, .outputs = {{"y"}}, .has_op_def = true, .has_infer_shape = true};
}

Case Sized(int64_t length, const std::string& input = "x") {
  Case bound = Bind({.inputs = {{.tensors = {{.shape = {length}, .dtype = DataType::kInt8}}}}}, Signature(input));
  bound.generated = true;
  return bound;
}

TEST(CorpusStore, AGivenCaseIsStoredOnceAndVouchesForNothing) {
  const ScratchFolder folder;
  const auto open = [&] { return CorpusStore(folder.Path(), Signature("x"), "A"); };
  Case given = Sized(5);
  given.generated = false;
  EXPECT_EQ(open().Add({given}), 1U);
  EXPECT_EQ(open().Add({given, Sized(5)}), 1U);
  EXPECT_THAT(open().Cases(), ElementsAre(Sized(5)));
}

TEST(CorpusStore, GrowsWithoutDuplicatesAndReadsTheSimplestFirst) {
  const ScratchFolder folder;
  const auto open = [&] { return CorpusStore(folder.Path() / "corpus", Signature("x"), "A"); };
  EXPECT_EQ(open().Add({Sized(900), Sized(5)}), 2U);
  EXPECT_EQ(open().Add({Sized(5), Sized(70)}), 3U);
  EXPECT_THAT(open().Cases(), ElementsAre(Sized(5), Sized(70), Sized(900)));
}

TEST(CorpusStore, ReplacingKeepsWhatItCouldNotRun) {
  const ScratchFolder folder;
  const auto open = [&](const char* input, const char* chip) {
    return CorpusStore(folder.Path(), Signature(input), chip);
  };
  open("x", "A").Add({Sized(1), Sized(2)});
  open("x", "B").Add({Sized(3)});
  open("renamed", "A").Add({Sized(4, "renamed")});
  EXPECT_EQ(open("x", "A").Outdated(), 1U);
  for (int again = 0; again < 2; ++again) open("x", "A").Replace({Sized(2)});
  EXPECT_THAT(open("x", "A").Cases(), ElementsAre(Sized(2)));
  EXPECT_THAT(open("x", "B").Cases(), ElementsAre(Sized(3)));
  EXPECT_THAT(open("renamed", "A").Cases(), ElementsAre(Sized(4, "renamed")));
}

TEST(CorpusStore, RunsThatAddAndMinimiseSideBySideLoseNothing) {
  const ScratchFolder folder;
  const auto open = [&] { return CorpusStore(folder.Path(), Signature("x"), "A"); };
  SideBySide(40, [&](int i) {
    open().Add({Sized(i)});
    const CorpusStore store = open();
    store.Replace(store.Cases());
  });
  EXPECT_EQ(open().Cases().size(), 40U);
}

}  // namespace
}  // namespace tilecheck
