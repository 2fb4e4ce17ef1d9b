#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "fuzzers/generation/comparisons.h"
#include "fuzzers/generation/dictionary.h"
#include "fuzzers/generation/generator.h"
#include "fuzzers/generation/number_lists.h"
#include "fuzzers/generation/shrink.h"
#include "harness/model/bind.h"
#include "harness/model/error.h"
#include "harness/model/storage_shape.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;

// Stands for an operator: returns why it refuses a case, or "".
using Rule = std::function<std::string(const Case&)>;

const PlatformProfile kChip{
    .sections = {{"SoCInfo", {{"ai_core_cnt", "24"}}}, {"AICoreSpec", {{"ub_size", "196608"}}}}};

PortSpec Spec(std::string name, Presence presence = Presence::kRequired) {
  return {std::move(name), presence, {DataType::kFloat16, DataType::kFloat32}, {Format::kND, Format::kND}};
}

PortSpec Constant(std::string name) {
  PortSpec spec = Spec(std::move(name));
  spec.dtypes = {DataType::kInt32, DataType::kInt64};
  spec.data_dependency = true;
  return spec;
}

OpSignature Signature(std::vector<PortSpec> inputs, std::vector<AttrSpec> attrs = {}, PortSpec output = Spec("y")) {
  return {.type = "Op",
          .inputs = std::move(inputs),
          .outputs = {std::move(output)},
          .attrs = std::move(attrs),
          .has_op_def = true,
          .has_infer_shape = true};
}

const Dims& ShapeOf(const Case& test_case, size_t port) { return test_case.inputs[port].tensors[0].shape; }

// The accepted cases among `runs`.
std::vector<Case> Explore(const OpSignature& signature, const Rule& rule, size_t runs, uint64_t seed = 1) {
  Generator generator(signature, kChip, seed, {.words = {"sum", "mean", "unrelated"}});
  std::vector<Case> accepted;
  for (size_t run = 0; run < runs; ++run) {
    const Case& next = generator.Next();
    const std::string reason = rule(next);
    Outcome outcome{.status = reason.empty() ? Status::kAccepted : Status::kRejected};
    if (reason.empty()) accepted.push_back(next);
    if (!reason.empty()) outcome.log.push_back({.location = reason, .text = reason});
    generator.Observe(outcome);
  }
  return accepted;
}

template <class Property>
size_t Distinct(const std::vector<Case>& cases, Property property) {
  std::set<decltype(property(cases[0]))> values;
  for (const Case& test_case : cases) values.insert(property(test_case));
  return values.size();
}

std::string Matmul(const Case& c) {
  if (ShapeOf(c, 0).size() != 2) return "a must have 2 dims";
  if (ShapeOf(c, 1).size() != 2) return "b must have 2 dims";
  if (ShapeOf(c, 0)[1] != ShapeOf(c, 1)[0]) return "inner dims differ";
  if (!c.inputs[2].tensors.empty() && ShapeOf(c, 2) != Dims{ShapeOf(c, 1)[1]}) return "bias is wrong";
  return "";
}
const OpSignature kMatmul = Signature({Spec("a"), Spec("b"), Spec("bias", Presence::kOptional)});

TEST(Generator, LearnsWhichDimsMoveTogether) {
  const std::vector<Case> accepted = Explore(kMatmul, Matmul, 4000);
  EXPECT_GT(accepted.size(), 2400U);
  EXPECT_GT(Distinct(accepted, [](const Case& c) { return ShapeOf(c, 0)[1]; }), 100U);
  EXPECT_GT(Distinct(accepted, [](const Case& c) { return c.inputs[2].tensors.empty() ? Dims{} : ShapeOf(c, 2); }),
            15U);
  EXPECT_EQ(Distinct(accepted, [](const Case& c) { return c.inputs[0].tensors[0].dtype; }), 2U);
  EXPECT_EQ(Distinct(accepted, [](const Case& c) { return c.deterministic; }), 2U);
}

TEST(Generator, RepeatsForOneSeedOnly) {
  EXPECT_EQ(Explore(kMatmul, Matmul, 300, 7), Explore(kMatmul, Matmul, 300, 7));
  EXPECT_NE(Explore(kMatmul, Matmul, 300, 7), Explore(kMatmul, Matmul, 300, 8));
}

TEST(Generator, KeepsListsCountsAndSumsInStep) {
  const OpSignature split =
      Signature({Spec("x"), Constant("sizes")}, {{"num_split", AttrType::kInt}, {"mode", AttrType::kString}},
                Spec("y", Presence::kDynamic));
  const auto rule = [](const Case& c) -> std::string {
    const Dims sizes = IntegersOf(c.inputs[1].tensors[0]);
    if (std::get<std::string>(c.attrs[1].value) != "mean") return "unknown mode";
    if (std::ssize(sizes) != std::get<int64_t>(c.attrs[0].value)) return "sizes must have num_split elements";
    if (sizes.size() != c.outputs[0].tensors.size()) return "wrong count of outputs";
    const auto wrapping_add = [](uint64_t sum, int64_t size) { return sum + static_cast<uint64_t>(size); };
    if (ShapeOf(c, 0).empty() ||
        std::accumulate(sizes.begin(), sizes.end(), uint64_t{0}, wrapping_add) != uint64_t(ShapeOf(c, 0)[0]))
      return "sizes must add up";
    return "";
  };
  const std::vector<Case> accepted = Explore(split, rule, 6000);
  ASSERT_GT(accepted.size(), 2000U);
  EXPECT_GT(Distinct(accepted, [](const Case& c) { return c.outputs[0].tensors.size(); }), 4U);
  EXPECT_GT(Distinct(accepted, [](const Case& c) { return ShapeOf(c, 0)[0]; }), 30U);
}

TEST(Generator, GrowsListsThatHaveAValueForEachRank) {
  const OpSignature exchange = Signature(
      {Spec("x")}, {{"ranks", AttrType::kInt}, {"send", AttrType::kListInt}, {"receive", AttrType::kListInt}});
  const auto rule = [](const Case& c) -> std::string {
    const auto ranks = std::get<int64_t>(c.attrs[0].value);
    if (ranks < 1) return "ranks must be positive";
    if (std::ssize(std::get<Dims>(c.attrs[1].value)) != ranks) return "send has the wrong length";
    if (std::ssize(std::get<Dims>(c.attrs[2].value)) != ranks) return "receive has the wrong length";
    return ranks == 32 ? "" : "ranks must be 32, not " + std::to_string(ranks);
  };
  EXPECT_FALSE(Explore(exchange, rule, 4000).empty());
}

TEST(Generator, MakesBoundCasesThatFitTheDeviceAndReachTheEdges) {
  const OpSignature signature = Signature({Spec("x"), Constant("axes"), Spec("rest", Presence::kDynamic)},
                                          {{"pads", AttrType::kListInt}, {"flag", AttrType::kBool, true}});
  std::set<std::string> edges;
  for (const Case& made : Explore(signature, [](const Case&) { return ""; }, 3000)) {
    ASSERT_EQ(Bind(made, signature), made);
    ASSERT_TRUE(FindColumn(signature, made.inputs, made.outputs)) << ToString(made);
    const Tensor& axes = made.inputs[1].tensors[0];
    ASSERT_EQ(std::ssize(axes.value.value()), ByteSize(axes)) << ToString(made);
    ASSERT_LE(ByteSize(made.inputs[0].tensors[0]).value(), int64_t{32} << 30);
    const int64_t elements = *ElementCount(ShapeOf(made, 0));
    if (elements == 0) edges.insert("empty");
    if (elements >= int64_t{1} << 32) edges.insert("large");
    if (ShapeOf(made, 0).empty()) edges.insert("scalar");
    if (ShapeOf(made, 0).size() > 8) edges.insert("rank 9");
    if (made.inputs[2].tensors.size() > 32) edges.insert("long list");
  }
  EXPECT_THAT(edges, ElementsAre("empty", "large", "long list", "rank 9", "scalar"));
}

TEST(Generator, NeedsASeedWithoutAnOpDef) {
  Generator generator({.type = "Bare"}, kChip, 1);
  EXPECT_THROW(generator.Next(), InputError);
  const Case seed{.inputs = {{.tensors = {{.shape = {4, 8}, .dtype = DataType::kInt8, .format = Format::kND}}}}};
  generator.AddAccepted(seed, Likelihood::kTypical);
  EXPECT_NE(generator.Next(), seed);
}

Case Bound(const OpSignature& signature, const std::vector<std::vector<Dims>>& shapes,
           std::vector<Attribute> attrs = {}) {
  Case made{.attrs = std::move(attrs)};
  for (const auto& port : shapes) {
    made.inputs.emplace_back();
    for (const Dims& shape : port) made.inputs.back().tensors.push_back({.shape = shape, .dtype = DataType::kFloat16});
  }
  return Bind(made, signature);
}

TEST(FollowComparison, SubstitutesScalesAndCopiesStrings) {
  const OpSignature signature = Signature({Spec("x")}, {{"mode", AttrType::kString, std::string("a")}});
  const auto tallies = std::make_unique<OptionTallies>();
  GeneratorContext context{signature, Chooser(1, *tallies)};
  std::set<std::string> made;
  for (int i = 0; i < 400; ++i) {
    Case changed = Bound(signature, {{{7, 100}}});
    if (FollowComparison(context, changed, {.comparisons = {{7, 4711}, {400, 3968}}, .strings = {{"a", "secret"}}}))
      made.insert(ToString(changed));
  }
  EXPECT_THAT(
      made, testing::IsSupersetOf({"x=float16[4711, 100] mode=\"a\" -> y=[?]", "x=float16[7, 992] mode=\"a\" -> y=[?]",
                                   "x=float16[7, 100] mode=\"secret\" -> y=[?]"}));
}

TEST(StorageShape, BlockedFormatsGetTheirStorageShape) {
  Tensor tensor{.dtype = DataType::kInt8, .format = Format::kFRACTAL_NZ};
  SetOriginShape(tensor, {3, 17, 65});
  EXPECT_THAT(tensor.shape, ElementsAre(3, 3, 2, 16, 32));
  tensor = {.dtype = DataType::kFloat16, .format = Format::kNC1HWC0};
  SetOriginShape(tensor, {17, 5, 6});
  EXPECT_THAT(tensor.OriginShape(), ElementsAre(1, 17, 5, 6));
  EXPECT_THAT(tensor.shape, ElementsAre(1, 2, 5, 6, 16));
}

TEST(Shrink, FindsTheBoundaryAndKeepsTensorsMatched) {
  const OpSignature signature = Signature({Spec("x", Presence::kDynamic), Spec("z"), Spec("bias", Presence::kOptional)},
                                          {{"N", AttrType::kInt}, {"fast", AttrType::kBool, false}});
  const Dims shape{30, 5000, 7};
  const Case big = Bound(signature, {std::vector(40, shape), {shape}, {{7}}}, {{"N", int64_t{40}}, {"fast", true}});
  const auto fails = [](const Case& c) {
    return c.inputs[0].tensors.size() >= 3 && *ElementCount(ShapeOf(c, 0)) > 100;
  };
  const Case small = Shrink(big, signature, fails);
  EXPECT_EQ(small.inputs[0].tensors.size(), 3U);
  EXPECT_LE(*ElementCount(ShapeOf(small, 0)), 110);
  EXPECT_EQ(ShapeOf(small, 1), ShapeOf(small, 0));
  EXPECT_TRUE(small.inputs[2].tensors.empty());
  EXPECT_THAT(small.attrs, ElementsAre(Attribute{"N", int64_t{3}}, Attribute{"fast", false}));

  size_t attempts = 0;
  EXPECT_EQ(Shrink(big, signature, [&](const Case&) { return ++attempts == 0; }, 5), big);
  EXPECT_EQ(attempts, 5U);
  EXPECT_THAT(ShrinkCandidates(Bound(Signature({Spec("x")}), {{{1}}}), Signature({Spec("x")})), testing::IsEmpty());
}

TEST(Shrink, KeepsTheOutputOfAnEmptyInputEmpty) {
  const OpSignature signature = Signature({Spec("x")});
  Case empty = Bound(signature, {{{5, 0}}});
  empty.outputs = {{"y", {Tensor{.shape = {0, 5}}}}};
  const Case small = Shrink(empty, signature, [](const Case& c) { return ElementCount(ShapeOf(c, 0)) == 0; });
  EXPECT_THAT(small.outputs[0].tensors[0].shape, ElementsAre(0, 1));
}

TEST(Dictionary, TakesSingleWordsOnce) {
  std::vector<std::string> words;
  CollectWords("#include \"x\"\nif (m == \"sum\" || m == \"per_token\") Log(\"two words\", \"sum\");\n", words);
  EXPECT_THAT(words, ElementsAre("sum", "per_token"));
}

}  // namespace
}  // namespace tilecheck
