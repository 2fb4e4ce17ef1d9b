#include <gmock/gmock.h>

#include "harness/contract/relations/cause.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/contract/relations/model_config.h"
#include "harness/contract/relations/relation_text.h"
#include "harness/files/scratch_folder.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

using enum Likelihood;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Case CaseWith(const Dims& x, const Dims& weight, int64_t axis = 0) {
  return {.inputs = {{"x", {{.shape = x, .dtype = DataType::kFloat16}}},
                     {"gamma", {{.shape = weight, .dtype = DataType::kFloat16}}}},
          .attrs = {{"axis", axis}},
          .generated = true};
}

constexpr Term kSecondInput{Term::Owner::kInput, 1};

Relations GammaIsARow(Evidence evidence) {
  const Term dim{Term::Owner::kInput, 1, 0, 1};
  return {.list = {{Relation::Kind::kEqual, evidence, dim, {Term::Owner::kInput, 0, 1, 2}, {1}}}, .modes = {""}};
}

CallReach Rated(const Relations& relations, const Case& bound_case, Outcome outcome = {}) {
  outcome.findings.push_back({.kind = FindingKind::kDivisionByZero});
  Rate(relations, bound_case, outcome);
  EXPECT_EQ(outcome.likelihood, outcome.findings.back().reach.likelihood);
  return outcome.findings.back().reach;
}

TEST(Rate, TellsModelSizesFromExtremeAndDegenerateOnes) {
  for (const Dims& shape : {Dims{1, 4096}, Dims{1 << 20, 1024}, Dims{3, 77, 50257}, Dims{1000}}) {
    EXPECT_EQ(Rated({}, CaseWith(shape, {1})).likelihood, kTypical) << testing::PrintToString(shape);
  }
  const std::pair<Dims, std::string> odd[] = {{{4, 0}, "x.dim1 is 0"},
                                              {{}, "x is a scalar"},
                                              {{1 << 21, 16}, "x.dim0 is 2097152"},
                                              {{1 << 20, 2048}, "x has 2147483648 elements"},
                                              {{1, 1, 1, 1, 1, 1, 16}, "x has rank 7"},
                                              {{4096, 3}, "x.dim1 is 3, which is no usual width"}};
  for (const auto& [shape, reason] : odd) {
    EXPECT_EQ(Rated({}, CaseWith(shape, {1})).likelihood, kEdge);
    EXPECT_EQ(ReachAtFirstSight({}, CaseWith(shape, {1}), {}).reason, reason);
  }
  EXPECT_EQ(Rated({.usual_sizes = {3}}, CaseWith({4096, 3}, {1})).likelihood, kTypical);
}

TEST(Rate, ABrokenRelationIsMalformedUnlessSomethingVouchesForTheCase) {
  const Case broken = CaseWith({4, 64}, {65});
  EXPECT_EQ(Rated(GammaIsARow(Evidence::kSeeds), broken).likelihood, kMalformed);
  EXPECT_EQ(CauseOf(GammaIsARow(Evidence::kSeeds).list[0], broken), "the shape of gamma");
  EXPECT_EQ(Rated(GammaIsARow(Evidence::kSeeds), CaseWith({4, 64}, {64})).likelihood, kTypical);

  EXPECT_EQ(Rated(GammaIsARow(Evidence::kSeeds), broken, {.in_legal_domain = true}).likelihood, kTypical);
  EXPECT_EQ(Rated(GammaIsARow(Evidence::kChecks), broken, {.status = Status::kAccepted}).likelihood, kTypical);
  Case recorded = CaseWith({1 << 21, 3}, {65});
  recorded.real_call = true;
  EXPECT_EQ(Rated(GammaIsARow(Evidence::kSeeds), recorded).likelihood, kTypical);
  Case other_mode = broken;
  other_mode.attrs.push_back({"layout", std::string("TND")});
  EXPECT_EQ(Rated(GammaIsARow(Evidence::kSeeds), other_mode).likelihood, kTypical);
}

TEST(CauseInSize, NamesTheSizeThatSpoilsArithmetic) {
  const Finding truncation{.kind = FindingKind::kTruncation};
  EXPECT_EQ(CauseInSize(truncation, kEdge, CaseWith({2, int64_t{1} << 31}, {int64_t{1} << 31})), "the size of x");
  EXPECT_EQ(CauseInSize(truncation, kTypical, CaseWith({1, 16}, {16}, 70000)), "the size of axis");
  EXPECT_EQ(CauseInSize({.kind = FindingKind::kDivisionByZero}, kTypical, CaseWith({1, 8192}, {8192})), "");
  const Finding of_negative{.kind = FindingKind::kTruncation, .circumstances = {Circumstance::kNegativeNumber}};
  EXPECT_EQ(CauseInSize(of_negative, kTypical, CaseWith({1, 16}, {16}, 70000)), "");
}

TEST(Rate, AHugeSizeThatNoDataMatchesIsMalformed) {
  constexpr int64_t kHuge = int64_t{1} << 32;
  EXPECT_EQ(Rated({}, CaseWith({4, 64}, {kHuge})).likelihood, kMalformed);
  EXPECT_EQ(Rated({}, CaseWith({kHuge, 64}, {64})).likelihood, kEdge);
  EXPECT_EQ(Rated({}, CaseWith({1, kHuge}, {kHuge})).likelihood, kEdge);
  EXPECT_EQ(Rated({}, CaseWith({4, 64}, {10'000'000})).likelihood, kEdge);
}

TEST(Relations, AreWrittenAsConditions) {
  const Case names{.inputs = {{"x"}, {"gamma"}}};
  EXPECT_EQ(ConditionOf({.kind = Relation::Kind::kSameShape, .subject = kSecondInput}, names),
            "gamma.shape == x.shape");
  const Relation twice{
      .kind = Relation::Kind::kEqual, .subject = {Term::Owner::kInput, 1, 0, 1}, .other = {.dim = -1}, .values = {2}};
  EXPECT_EQ(ConditionOf(twice, names), "gamma.rank != 1 || x.rank == 0 || gamma.shape[0] == 2 * x.shape[-1]");
}

TEST(Relations, AreWrittenAsShapes) {
  const OpSignature signature{.inputs = {{.name = "x"}, {.name = "gamma"}}};
  EXPECT_THAT(Describe(GammaIsARow(Evidence::kChecks), signature), ElementsAre("gamma = [x.dim1]"));
  EXPECT_THAT(Describe(GammaIsARow(Evidence::kSeeds), signature),
              ElementsAre("gamma = [x.dim1]  (unchecked; from the seeds)"));
  EXPECT_THAT(UnrelatedPorts(GammaIsARow(Evidence::kChecks), CaseWith({4, 64}, {64})), IsEmpty());
  EXPECT_THAT(UnrelatedPorts({}, CaseWith({4, 64}, {64})), ElementsAre("gamma"));
}

ModelSizes ModelOf(const std::string& text) {
  const ScratchFolder scratch;
  return ReadModelConfig(scratch.Write("config.json", text)).sizes;
}

TEST(ModelConfig, GivesStatedNestedAndImpliedSizes) {
  const ModelSizes sizes =
      ModelOf(R"({"model_type": "made_up", "text_config": {"hidden_size": 1200, "num_attention_heads": 12,
      "num_key_value_heads": 4, "intermediate_size": [300, 600], "q_lora_rank": null, "num_experts": 0, "vocab_size": 999}})");
  EXPECT_THAT(sizes.Of(SizeRole::kHeads), ElementsAre(12, 4));
  EXPECT_THAT(sizes.Of(SizeRole::kHeadSize), ElementsAre(100));
  EXPECT_THAT(sizes.Of(SizeRole::kIntermediate), ElementsAre(300, 600));
  EXPECT_THAT(sizes.Of(SizeRole::kExperts), IsEmpty());
  EXPECT_THAT(sizes.AllSizes(), testing::IsSupersetOf({1200, 600, 75, 999}));
}

TEST(ModelConfig, KnowsAKeyByItsLastWordsAndSaysWhatItRead) {
  const ScratchFolder scratch;
  const ModelConfig model = ReadModelConfig(scratch.Write("config.json", R"({"limit": [0.0, Infinity], "top_k": 50,
      "top_k_experts": 6, "n_shared_experts": 2, "pruned_heads": {}, "use_heads": true, "chunk_size": 256,
      "ssm_config": {"mamba_head_dim": 48}})"));
  EXPECT_THAT(model.sizes.Of(SizeRole::kTopK), ElementsAre(6));
  EXPECT_THAT(model.sizes.Of(SizeRole::kHeadSize), ElementsAre(48));
  EXPECT_EQ(model.Summary(),
            "read top_k_experts=6, n_shared_experts=2, ssm_config.mamba_head_dim=48; passed over chunk_size");
}

TEST(ModelConfig, ABadOneNamesTheKey) {
  const std::pair<std::string, std::string> bad[] = {
      {R"({"hidden_size": "big"})", "hidden_size"},
      {R"({"text_config": {"vocab_size": -4}})", "text_config.vocab_size"},
      {R"({"hidden_size": 64, "num_attention_heads": 0})", "num_attention_heads"},
      {R"({"name": "tokenizer"})", "none of the sizes"},
      {"[1]", "config.json"}};
  for (const auto& entry : bad) {
    EXPECT_THAT([&] { ModelOf(entry.first); }, testing::ThrowsMessage<InputError>(HasSubstr(entry.second)));
  }
}

}  // namespace
}  // namespace tilecheck
