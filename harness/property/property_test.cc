#include <set>

#include "harness/profiles/load_profile.h"
#include "harness/property/bound_domain.h"
#include "harness/property/ready_made.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;

class PropertyTest : public testing::Test {
 protected:
  BoundDomain Bound(Domain domain) const { return {std::move(domain), signature_, profile_}; }

  static Case DrawOne(const BoundDomain& domain, uint64_t seed) { return domain.Draw(seed).value(); }

  // The failure of a ready-made property on a plan of 4 cores, or "".
  template <class Body>
  std::string FailureOf(Body body, Dims shape = {10}) const {
    const Case input{.inputs = {{"x", {{.shape = std::move(shape), .dtype = DataType::kFloat16}}}}};
    const Outcome outcome{.status = Status::kAccepted,
                          .plan = {.tiling_key = 7,
                                   .block_dim = 4,
                                   .workspaces = {100},
                                   .data = {3, 1},
                                   .layout = {{.name = "sizes", .count = 2, .is_array = true}}}};
    const Call::Rerun rerun;
    const Call call(input, signature_, profile_, outcome, rerun);
    body(call);
    return call.Failure().value_or("");
  }

  const std::vector<DataType> floats_ = {DataType::kFloat16, DataType::kFloat32};
  const std::vector<Format> plain_ = {Format::kND, Format::kND};
  const OpSignature signature_{.inputs = {{"x", Presence::kRequired, floats_, plain_},
                                          {"more", Presence::kDynamic, floats_, plain_},
                                          {"k", Presence::kOptional, {DataType::kInt32, DataType::kInt64}, plain_}},
                               .outputs = {{"y", Presence::kRequired, floats_, plain_}},
                               .attrs = {{"axis", AttrType::kInt, int64_t{0}},
                                         {"mode", AttrType::kString, std::string("sum")},
                                         {"pads", AttrType::kListInt, Dims{}}},
                               .has_op_def = true,
                               .has_infer_shape = true};
  const PlatformProfile profile_ = LoadProfile("910B1");
};

TEST_F(PropertyTest, DrawsKeepTheRelationsAndReachTheEnds) {
  const Dim hidden = MultipleOf(16, 10, 100);
  const Shape outer = AnyRank(0, 2, Between(2, 9));
  const BoundDomain domain = Bound(Domain()
                                       .Input("x", outer + Shape{hidden})
                                       .List("more", Between(1, 3), Broadcast(outer + Shape{2 * hidden}))
                                       .Constant("k", Repeat(2, Each(Between(0, hidden - 1))))
                                       .Attr("axis", OneOf({-1, 0}))
                                       .AttrOneOf("mode", {"sum", "mean"})
                                       .AttrList("pads", {1, hidden})
                                       .Dtypes("x", {"fp32"}));
  std::set<int64_t> widths;
  std::set<size_t> ranks;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const Case drawn = DrawOne(domain, seed);
    const Inputs inputs(drawn, profile_);
    const int64_t width = inputs.DimOf("x", -1);
    widths.insert(width);
    ranks.insert(inputs.ShapeOf("x").size());
    ASSERT_TRUE(domain.Contains(drawn)) << ToString(drawn);
    ASSERT_EQ(inputs.DtypeOf("k"), DataType::kInt64);
    ASSERT_LT(inputs.ValuesOf("k").at(1), width);
    ASSERT_EQ(inputs.Attr<Dims>("pads"), (Dims{1, width}));
    for (const Tensor& part : inputs.Tensors("more"))
      ASSERT_TRUE(part.shape.empty() || part.shape.back() == 1 || part.shape.back() == 2 * width);
  }
  EXPECT_THAT(widths, testing::ElementsAre(16, 32, 48, 64, 80, 96));
  EXPECT_THAT(ranks, testing::ElementsAre(1, 2, 3));
}

TEST_F(PropertyTest, ContainsRefusesEachKindOfOutsider) {
  const Dim rows = Between(1, 8);
  const BoundDomain domain =
      Bound(Domain().Input("x", {rows, 2 * rows + 1, MultipleOf(4, 4, 64)}).Dtypes("x", {"float16"}));
  const auto holds = [&](Dims shape, auto change) {
    Case changed = DrawOne(domain, 1);
    changed.inputs[0].tensors[0].shape = std::move(shape);
    change(changed);
    return domain.Contains(changed);
  };
  const auto same = [](Case&) {};
  EXPECT_TRUE(holds({3, 7, 8}, same));
  for (const Dims& shape : std::vector<Dims>{{3, 8, 8}, {9, 19, 8}, {3, 7, 6}, {3, 7, 68}, {3, 7}, {3, 7, 8, 1}})
    EXPECT_FALSE(holds(shape, same));
  EXPECT_FALSE(holds({3, 7, 8}, [](Case& c) { c.inputs[0].tensors[0].dtype = DataType::kFloat32; }));
  EXPECT_FALSE(holds({3, 7, 8}, [](Case& c) { c.attrs[0].value = int64_t{1}; }));
  EXPECT_FALSE(holds({3, 7, 8}, [](Case& c) { c.inputs[1].tensors = c.inputs[0].tensors; }));
  EXPECT_FALSE(holds({3, 7, 8}, [](Case& c) { c.deterministic = 1; }));
  EXPECT_FALSE(Bound(Domain().Profiles({"950"})).Contains(DrawOne(domain, 1)));
}

TEST_F(PropertyTest, ADomainThatDoesNotFitSaysWhy) {
  EXPECT_THAT(InputErrorOf([&] { Bound(Domain().Input("moer", {1})); }), HasSubstr("unknown tensor \"moer\""));
  EXPECT_THAT(InputErrorOf([&] { DrawOne(Bound(Domain().Constant("k", {1})), 1); }),
              HasSubstr("inputs.x: is required"));
}

TEST_F(PropertyTest, ADimNeedNotStandByItself) {
  const BoundDomain domain = Bound(Domain().Input("x", {Between(2, 4) * Between(2, 4)}));
  Case changed = DrawOne(domain, 1);
  for (const int64_t dim : {4, 5, 7, 9, 16, 20}) {
    changed.inputs[0].tensors[0].shape = {dim};
    EXPECT_EQ(domain.Contains(changed), dim == 4 || dim == 9 || dim == 16) << dim;
  }
}

TEST_F(PropertyTest, SplitsMustBeExactWithNoEmptyCore) {
  EXPECT_EQ(FailureOf([](const Call& call) { ExpectSplit(call, 10, call["sizes[0]"], call["sizes[1]"]); }), "");
  EXPECT_EQ(FailureOf([](const Call& call) { ExpectSplit(call, 11, call["sizes[0]"], 1); }),
            "the split covers 10 of 11: 4 cores take 3 each and the last 1 (sizes[0] = 3)");
  EXPECT_EQ(FailureOf([](const Call& call) { ExpectSplit(call, 12, 3); }), "");
  EXPECT_THAT(FailureOf([](const Call& call) { ExpectSplit(call, 13, 3); }), HasSubstr("covers 12 of 13"));
  EXPECT_THAT(FailureOf([](const Call& call) { ExpectSplit(call, 9, 3); }), HasSubstr("a core has no work"));
  EXPECT_EQ(FailureOf([](const Call& call) { ExpectSplit(call, 10, Dims{1, 2, 3, 4, 99}); }), "");
  EXPECT_THAT(FailureOf([](const Call& call) { ExpectSplit(call, 4, call.Array("sizes")); }),
              HasSubstr("core 2 of 4 has no work"));
}

TEST_F(PropertyTest, TheOtherReadyMadeRulesHaveTwoSides) {
  EXPECT_EQ(FailureOf(
                [](const Call& call) {
                  ExpectFitsUb(call, 196352);
                  ExpectAligned(call, 64, 32);
                  ExpectWorkspace(call, 100);
                  ExpectWideKey(call, {8});
                  ExpectAccepted(call);
                },
                {INT32_MAX}),
            "");
  EXPECT_THAT(FailureOf([](const Call& call) { ExpectFitsUb(call, 196353); }), HasSubstr("a UB of 196352"));
  EXPECT_THAT(FailureOf([](const Call& call) { ExpectAligned(call, 0, 32); }), HasSubstr("not positive"));
  EXPECT_THAT(FailureOf([](const Call& call) { ExpectAligned(call, 48, 32); }), HasSubstr("not a multiple of 32"));
  EXPECT_THAT(FailureOf([](const Call& call) { ExpectWorkspace(call, 101); }), HasSubstr("101 are needed"));
  EXPECT_THAT(FailureOf([](const Call& call) { ExpectWideKey(call, {8}); }, {2, 1 << 30}), HasSubstr("32-bit indexes"));
  EXPECT_EQ(FailureOf([](const Call& call) { ExpectWideKey(call, {7}); }, {2, 1 << 30}), "");
  EXPECT_THAT(FailureOf(ExpectRejected), HasSubstr("must be rejected"));
}

}  // namespace
}  // namespace tilecheck
