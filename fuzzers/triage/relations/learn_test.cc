#include "fuzzers/triage/relations/learn.h"

#include <gmock/gmock.h>

#include "harness/contract/relations/relation_text.h"

namespace tilecheck {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

// Stands for an operator: whether it accepts x, other and the attribute.
using Rule = std::function<bool(const Dims&, const Dims&, int64_t)>;

OpSignature SignatureWith(const std::string& second_input, const std::string& attribute = "parts") {
  return {.inputs = {{.name = "x"}, {.name = second_input}},
          .attrs = {{attribute, AttrType::kInt}},
          .has_op_def = true,
          .has_infer_shape = true};
}

Case Call(const Dims& x, const Dims& other, int64_t attribute = 1) {
  return {.inputs = {{"", {{.shape = x}}}, {"", {{.shape = other}}}}, .attrs = {{"", attribute}}};
}

// The plan counts the elements of x, and has nothing of the other input in it.
std::vector<std::string> Learned(const OpSignature& signature, const Rule& rule, const RelationSources& sources) {
  const auto run = [&](const Case& call) {
    const Dims& x = call.inputs[0].tensors[0].shape;
    const bool accepted = rule(x, call.inputs[1].tensors[0].shape, std::get<int64_t>(call.attrs[0].value));
    return Outcome{.status = accepted ? Status::kAccepted : Status::kRejected,
                   .plan = {.tiling_key = static_cast<uint64_t>(*ElementCount(x))}};
  };
  return Describe(LearnRelations(signature, sources, run), signature);
}

bool Anything(const Dims& /*x*/, const Dims& /*other*/, int64_t /*attribute*/) { return true; }

TEST(LearnRelations, FindsWhatTheOperatorChecksAndDropsCoincidences) {
  const Rule rule = [](const Dims& x, const Dims& table, int64_t parts) {
    return x.size() == 3 && table.size() == 2 && table[0] == x[1] && table[1] == 37 && (x[2] == 64 || x[2] == 128) &&
           parts == x[1];
  };
  // In all of these x.dim0 happens to equal x.dim1.
  const RelationSources sources{.found = {Call({5, 5, 64}, {5, 37}, 5), Call({9, 9, 128}, {9, 37}, 9),
                                          Call({20, 20, 64}, {20, 37}, 20), Call({7, 7, 64}, {7, 37}, 7),
                                          Call({11, 11, 64}, {11, 37}, 11)}};
  EXPECT_THAT(Learned(SignatureWith("table"), rule, sources),
              ElementsAre("x = [_, _, 64 or 128]", "table = [x.dim1, 37]", "parts = x.dim1"));
}

TEST(LearnRelations, BelievesSeedsWhereTheOperatorDoesNotLook) {
  const std::vector<Case> calls{Call({4, 64}, {64}), Call({9, 96}, {96})};
  EXPECT_THAT(Learned(SignatureWith("table"), Anything, {.seeds = calls}),
              Contains("table = [x.dim1]  (unchecked; from the seeds)"));
  EXPECT_THAT(Learned(SignatureWith("table"), Anything, {.found = calls}), IsEmpty());
}

TEST(LearnRelations, ADimThatBroadcastsIsFree) {
  const Rule rule = [](const Dims& x, const Dims& other, int64_t) {
    return other.back() == 1 || other.back() == x.back();
  };
  EXPECT_THAT(Learned(SignatureWith("addend"), rule, {.seeds = {Call({4, 64}, {64}), Call({9, 96}, {96})}}),
              testing::Not(Contains(testing::HasSubstr("x.dim1"))));
}

TEST(LearnRelations, NamesImplyNothing) {
  EXPECT_THAT(Learned(SignatureWith("bias", "num_heads"), Anything, {}), IsEmpty());
}

}  // namespace
}  // namespace tilecheck
