#include "harness/buckets/compile_cache.h"
#include "harness/buckets/corners.h"
#include "harness/buckets/simplified_key.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using enum WideningRule;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

Tensor Half(Dims shape, Format format = Format::kND) { return {std::move(shape), DataType::kFloat16, format}; }

Case CaseOf(const std::vector<Tensor>& inputs) {
  Case test_case{.name = "c", .outputs = {{.tensors = {inputs[0]}}}};
  for (const Tensor& tensor : inputs) test_case.inputs.push_back({.tensors = {tensor}});
  return test_case;
}

std::vector<bool> Hits(CompileCache& cache, const std::vector<Dims>& shapes) {
  std::vector<bool> hits;
  hits.reserve(shapes.size());
  for (const Dims& shape : shapes) hits.push_back(cache.Select(CaseOf({Half(shape)})).hit);
  return hits;
}

TEST(Widen, BucketsByTheFormatsLetters) {
  const WidenedShape image = Widen({8, 64, 224, 224}, Format::kNCHW, kBucketed);
  EXPECT_EQ(image, (WidenedShape{{-1, 64, -1, -1}, {{8, 15}, {64, 64}, {192, 255}, {192, 255}}}));
  EXPECT_EQ(ToString(image), "[8..15, 64, 192..255, 192..255]");
  EXPECT_EQ(Widen({1, 100, 5000}, Format::kND, kBucketed),
            (WidenedShape{{1, -1, -1}, {{1, 1}, {64, 127}, {1024, -1}}}));
  EXPECT_EQ(ToString(Widen({40, 3, 2, 1024}, Format::kNHWC, kBucketed)), "[32.., 1..3, 1..3, 1024]");
  // ND has two letters but names no dims, and neither does a format of another rank.
  EXPECT_EQ(ToString(Widen({8, 8}, Format::kND, kBucketed)), "[4..15, 4..15]");
  EXPECT_EQ(ToString(Widen({8, 8}, Format::kNCHW, kBucketed)), "[4..15, 4..15]");
}

TEST(Widen, UnboundedAndAnyRank) {
  EXPECT_EQ(Widen({0, 1, 7}, Format::kND, kUnbounded), (WidenedShape{{0, 1, -1}, {{0, 0}, {1, 1}, {0, -1}}}));
  EXPECT_EQ(Widen({4, 5}, Format::kND, kAnyRank), WidenedShape{{-2}});
  EXPECT_EQ(Widen({4, 1}, Format::kND, kAnyRank), Widen({4, 1}, Format::kND, kBucketed));
  for (const Dims& shape : {Dims{}, Dims{1}, Dims{-2}}) {
    for (const auto rule : {kBucketed, kUnbounded, kAnyRank})
      EXPECT_EQ(Widen(shape, Format::kND, rule), WidenedShape{shape});
  }
  EXPECT_THAT(InputErrorOf([] { ParseWideningRule("bucket"); }), testing::HasSubstr("bucketed"));
}

TEST(Widen, EdgesAreWhereTheBucketChanges) {
  EXPECT_THAT(BucketEdges(), ElementsAre(1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 63, 64, 127, 128, 191, 192, 255, 256, 511,
                                         512, 767, 768, 1023, 1024));
}

TEST(CompileCache, MatchesRanges) {
  CompileCache cache({}, kBucketed);
  EXPECT_THAT(Hits(cache, {{100}, {64}, {127}, {128}, {8, 8}}), ElementsAre(false, true, true, false, false));
  EXPECT_EQ(cache.Size(), 3);
  CompileCache any_rank({}, kAnyRank);
  EXPECT_THAT(Hits(any_rank, {{4, 1}, {4, 5}, {}, {2, 3, 4}}), ElementsAre(false, false, true, true));
}

TEST(CompileCache, DependsOnOrderAndTheOldestWins) {
  CompileCache wide_first({}, kBucketed);
  EXPECT_THAT(Hits(wide_first, {{2}, {1}}), ElementsAre(false, true));
  CompileCache one_first({}, kBucketed);
  EXPECT_THAT(Hits(one_first, {{1}, {2}}), ElementsAre(false, false));
  EXPECT_EQ(one_first.Find(CaseOf({Half({1})})), 0);
  EXPECT_EQ(one_first.Add(CaseOf({Half({3})})), 1);
  EXPECT_EQ(one_first.Size(), 2);
}

TEST(CompileCache, KeysOnInputsAndIrAttributesOnly) {
  using Rows = std::vector<Dims>;
  CompileCache cache({.attrs = {{.name = "hidden", .is_private = true}}}, kBucketed);
  Case base = CaseOf({Half({100})});
  base.attrs = {{"rows", Rows{{1, 2}, {3}}}, {"hidden", true}};
  cache.Add(base);
  const auto hits = [&](const auto& change) {
    Case changed = base;
    change(changed, changed.inputs[0].tensors[0]);
    return cache.Find(changed).has_value();
  };
  EXPECT_FALSE(hits([](Case&, Tensor& x) { x.dtype = DataType::kFloat32; }));
  EXPECT_FALSE(hits([](Case&, Tensor& x) { x.origin_format = Format::kNCHW; }));
  EXPECT_FALSE(hits([](Case&, Tensor& x) { x.value = Bytes(200); }));
  EXPECT_FALSE(hits([](Case&, Tensor& x) { x.origin_shape = std::exchange(x.shape, {10, 10}); }));
  EXPECT_FALSE(hits([](Case& c, Tensor&) { c.attrs[0].value = Rows{{1}, {2, 3}}; }));
  EXPECT_FALSE(hits([](Case& c, Tensor&) { c.inputs.push_back(c.inputs[0]); }));
  EXPECT_TRUE(hits([](Case& c, Tensor&) { c.outputs[0].tensors[0].shape = {7, 7}; }));
  EXPECT_TRUE(hits([](Case& c, Tensor&) { c.attrs[1].value = false; }));
}

TEST(CompileCache, LeavesValueDependentInputsAlone) {
  CompileCache cache({.inputs = {{.value_depend = true}}}, kBucketed);
  EXPECT_THAT(Hits(cache, {{100}, {101}, {100}}), ElementsAre(false, false, true));
}

TEST(SimplifiedKey, NamesDtypesAndFormatsByNumber) {
  EXPECT_EQ(SimplifiedKey(CaseOf({Half({4}), Half({4})}), {.type = "Add"}), "Add/d=0,p=0/1,2/1,2/1,2");
  const OpSignature signature{.type = "Op",
                              .inputs = {{}, {.presence = Presence::kOptional}, {.presence = Presence::kOptional}}};
  Case test_case = CaseOf({Half({4}, Format::kNCHW), Half({4}), Half({4})});
  test_case.inputs[0] = {.tensors = {2, test_case.inputs[0].tensors[0]}, .is_list = true};
  test_case.inputs[2].tensors.clear();
  test_case.attrs = {{"mode", std::string("max")}, {"axis", int64_t{1}}, {"keep", true}};
  test_case.deterministic = 1;
  EXPECT_EQ(SimplifiedKey(test_case, signature, KeyMode::kSimple, ImplMode::kKeepFp16), "Op/d=1,p=7/1,0/1,0");
  EXPECT_EQ(SimplifiedKey(test_case, signature, KeyMode::kCompatible), "Op/d=1,p=0/1,0,2/1,2/,/1,0/max,,1");
}

TEST(BucketCorners, MoveEqualDimsTogetherWithinTheBinary) {
  const Case base = CaseOf({Half({100, 1, 2000}), Half({2000})});
  CompileCache cache({}, kBucketed);
  cache.Add(base);
  std::vector<Dims> shapes;
  for (const Case& corner : BucketCorners(base, {})) {
    const Dims& shape = shapes.emplace_back(corner.inputs[0].tensors[0].shape);
    EXPECT_EQ(corner.inputs[1].tensors[0].shape, Dims{shape[2]});
    EXPECT_EQ(corner.outputs[0].tensors[0].shape, shape);
    EXPECT_EQ(cache.Find(corner), 0);
  }
  EXPECT_THAT(shapes,
              UnorderedElementsAre(Dims{64, 1, 1024}, Dims{64, 1, 4096}, Dims{127, 1, 1024}, Dims{127, 1, 4096}));
  EXPECT_TRUE(BucketCorners(base, {.has_infer_shape = true})[0].outputs[0].tensors[0].infer_shape);
}

TEST(BucketCorners, StayFewAndLeaveFixedDimsAlone) {
  EXPECT_EQ(BucketCorners(CaseOf({Half({5, 6, 7, 8, 9})}), {}).size(), 2 + 2 * 5);
  EXPECT_THAT(BucketCorners(CaseOf({Half({1, 70, 1, 1}, Format::kNCHW), Half({70})}), {}), IsEmpty());
  EXPECT_THAT(BucketCorners(CaseOf({Half({})}), {}), IsEmpty());
}

}  // namespace
}  // namespace tilecheck
