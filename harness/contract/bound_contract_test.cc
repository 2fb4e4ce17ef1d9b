#include <set>

#include "harness/contract/test_operator.h"
#include "harness/model/fill.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The line that the call breaks, or "" if it is inside.
std::string BrokenBy(const std::string& form, const std::string& words) {
  const BoundContract contract = GatherContract(form);
  const ContractMatch match = contract.Match(GatherCall(words));
  EXPECT_NE(match.place, ContractMatch::Place::kUnknown);
  return match.IsOutside() ? match.form->lines[match.broken_line] : "";
}

// Draws numbers of every magnitude, as a search does.
std::vector<Case> DrawnFrom(const BoundContract& contract, size_t count) {
  Random random(7);
  Drawing drawing{random, [&](const NumberToPick& number) {
                    const int64_t bits = number.role == NumberToPick::Role::kListLength ? 3 : 14;
                    return random.Between(0, int64_t{1} << random.Between(0, bits));
                  }};
  std::vector<Case> calls;
  for (size_t i = 0; i < count; ++i) {
    Case call = PlainCall(GatherSignature());
    if (contract.Draw(call, drawing)) calls.push_back(std::move(call));
  }
  return calls;
}

const Dims& ShapeOfInput(const Case& call, size_t input) { return call.inputs[input].tensors.at(0).shape; }

TEST(BoundContractTest, DrawnCallsKeepEveryLineOfTheManualsExample) {
  const BoundContract contract = GatherContract(kPackedForm);
  const std::vector<Case> calls = DrawnFrom(contract, 300);
  ASSERT_EQ(calls.size(), 300);
  std::set<int64_t> tokens;
  std::set<int64_t> widths;
  for (const Case& call : calls) {
    SCOPED_TRACE(ToString(call));
    const Dims& x = ShapeOfInput(call, 0);
    const Dims& cache = ShapeOfInput(call, 1);
    tokens.insert(x[0]);
    widths.insert(x[2]);
    ASSERT_EQ(x[1] % 8, 0);
    ASSERT_THAT(cache, ElementsAre(testing::Ge(1), std::get<int64_t>(call.attrs[0].value), x[1], x[2]));
    ASSERT_EQ(std::get<int64_t>(call.attrs[1].value), x[1]);
    ASSERT_THAT(call.outputs[0].tensors[0].shape, ElementsAre(x[0], x[1] * x[2]));
    const Dims offsets = IntegersOf(call.inputs[2].tensors[0]);
    ASSERT_TRUE(offsets.front() == 0 && offsets.back() == x[0] && std::ranges::is_sorted(offsets));
    ASSERT_LE(std::ssize(offsets) - 1, x[0]);
    const Dims slots = FilledElements(call.inputs[3].tensors[0], INT64_MAX);
    const std::set<int64_t> distinct(slots.begin(), slots.end());
    ASSERT_EQ(std::ssize(distinct), x[0]);
    ASSERT_TRUE(*distinct.begin() >= 0 && *distinct.rbegin() < cache[0] * cache[1]);
    ASSERT_TRUE(contract.Match(call).IsInside());
  }
  EXPECT_GT(tokens.size(), 50);
  EXPECT_THAT(widths, ElementsAre(64, 128));
}

TEST(BoundContractTest, NearlyEveryDrawSucceedsAndIsInside) {
  for (
      const char* form : {
          R"j("inputs": {"x": {"shape": ["N", "C / G"]}, "cache": {"shape": ["C", "G"]}}, "where": ["C % G == 0"])j",
          R"j("inputs": {"x": {"shape": ["A", "B"]}}, "where": ["A * B == 7168", "A > 1", "B > 1"])j",
          R"j("inputs": {"x": {"shape": ["A", "D"]}}, "where": ["D == 96 || D == 576", "A % 24 == 7"])j",
          R"j("inputs": {"x": {"shape": ["A * B", "ceil_div(A, 16)"]}})j",
          R"j("inputs": {"x": {"shape": ["D"]}}, "where": ["D * x.element_bytes % 32 == 0", "x.dtype == 'fp32'"])j",
          R"j("inputs": {"x": {"shape": ["*all"], "broadcast": true}, "cache": {"shape": ["*all"], "broadcast": true}})j",
          R"j("sizes": {"*before": {"rank": "axis"}}, "inputs": {"x": {"shape": ["*before", "N", "*after"]}},
              "outputs": {"y": {"shape": ["*before", "*after"]}})j",
          R"j("sizes": {"W": {"min": 0, "max": 9, "varies": true}, "N": {"min": 17, "max": 40}},
              "inputs": {"parts": {"count": "N", "shape": ["R", "W"]}}, "attrs": {"heads": "N"})j",
          R"j("inputs": {"cache": {"present": "layout == 'paged'"}}, "attrs": {"layout": ["paged", "TND"]})j",
          R"j("inputs": {"cu_seqlens": {"values": ["A", "A + 2", "*rest"]}}, "attrs": {"size": {"elements": ["*rest"]}})j",
          R"j("inputs": {"slots": {"shape": ["B"], "values": {"counts": "x.shape[0]", "min": 2}}})j",
          R"j("inputs": {"x": {"shape": ["*rows", 8]}, "cache": {"present": true}}, "where": ["cache.shape == x.shape"])j",
          R"j("where": ["size[3] >= 1", "x.rank == 4", "heads <= x.shape[axis]"], "attrs": {"scale": [0.5, 2]})j",
      }) {
    SCOPED_TRACE(form);
    const BoundContract contract = GatherContract(form);
    contract.RequireSatisfiable();
    const std::vector<Case> calls = DrawnFrom(contract, 100);
    EXPECT_GE(calls.size(), 95);
    for (const Case& call : calls) {
      ASSERT_TRUE(contract.Match(call).IsInside()) << ToString(call);
      ASSERT_EQ(Bind(call, GatherSignature()), call);
    }
  }
}

TEST(BoundContractTest, ACallOutsideNamesTheLineThatItBreaks) {
  const std::string form = R"("sizes": {"D": [64, 128]}, "attrs": {"heads": "H", "layout": "TND", "scale": {"min": 0}},
      "inputs": {"x": {"shape": ["H", "D"], "dtype": "float16"}, "cache": {"shape": ["2 * H"]}}, "absent": ["slots"],
      "where": ["H != 7"])";
  EXPECT_EQ(BrokenBy(form, "x=float16[3,64] heads=3"), "");
  EXPECT_EQ(BrokenBy(form, "x=float16[3,64] heads=3 cache=float16[6] page_size=-5"), "");
  EXPECT_EQ(BrokenBy(form, "x=float16[3,65] heads=3"), "sizes.D: [64, 128]");
  EXPECT_EQ(BrokenBy(form, "x=float16[3,64] heads=4"), R"(attrs.heads: "H")");
  EXPECT_EQ(BrokenBy(form, "x=float16[3,64,1] heads=3"), R"(inputs.x.shape: ["H", "D"])");
  EXPECT_EQ(BrokenBy(form, "x=float16[3,64] heads=3 cache=float16[7]"), R"(inputs.cache.shape: ["2 * H"])");
  EXPECT_EQ(BrokenBy(form, "x=float32[3,64] heads=3"), R"(inputs.x.dtype: "float16")");
  EXPECT_EQ(BrokenBy(form, "x=float16[3,64] heads=3 layout=BSH"), R"(attrs.layout: "TND")");
  EXPECT_EQ(BrokenBy(form, "x=float16[3,64] heads=3 scale=-1"), R"(attrs.scale: {"min": 0})");
  EXPECT_EQ(BrokenBy(form, "x=float16[3,64] heads=3 slots=int32[1]"), R"(absent: "slots")");
  EXPECT_EQ(BrokenBy(form, "x=float16[7,64] heads=7"), R"(where: "H != 7")");
  EXPECT_THAT(BrokenBy(form, "x=float16[0,64] heads=0"), HasSubstr("H is at least 1"));
}

TEST(BoundContractTest, AGroupThatOnlyBroadcastsHasFewRanksToTry) {
  const std::string form = R"("inputs": {"x": {"shape": ["*all"], "broadcast": true}}, "where": ["heads > 1"])";
  EXPECT_EQ(BrokenBy(form, "x=float16[2,3] heads=1"), R"(where: "heads > 1")");
}

TEST(BoundContractTest, ContentsAreHeldToTheirRule) {
  const auto holds = [](const std::string& rule, const std::string& contents) {
    const std::string form = R"("inputs": {"x": {"shape": ["T"]}, "cu_seqlens": {"values": )" + rule + "}}";
    return BrokenBy(form, "x=float16[9] cu_seqlens=int32[3]=" + contents).empty();
  };
  EXPECT_TRUE(holds(R"({"offsets": "T"})", "0,9,9"));
  for (const char* wrong : {"1,4,9", "0,10,9", "0,4,8"}) EXPECT_FALSE(holds(R"({"offsets": "T"})", wrong)) << wrong;
  EXPECT_FALSE(holds(R"({"offsets": "T", "min": 1})", "0,9,9"));
  EXPECT_TRUE(holds(R"({"ends": "T"})", "2,4,9"));
  EXPECT_TRUE(holds(R"({"counts": "T"})", "2,0,7"));
  EXPECT_FALSE(holds(R"({"counts": "T"})", "3,-1,7"));
  EXPECT_TRUE(holds(R"({"min": -1, "max": "T - 1"})", "-1,8,8"));
  EXPECT_FALSE(holds(R"({"max": "T - 1"})", "0,9,8"));
  EXPECT_FALSE(holds(R"({"max": "T - 1", "distinct": true})", "8,0,8"));
  EXPECT_TRUE(holds(R"(["A", "T - A", 0])", "2,7,0"));
  EXPECT_FALSE(holds(R"(["A", "T - A", 0])", "2,6,0"));
}

TEST(BoundContractTest, AConditionOnAnAbsentTensorDoesNotApply) {
  const std::string form = R"("where": ["cache.shape[0] == x.shape[-1]"])";
  EXPECT_EQ(BrokenBy(form, "x=float16[2,3]"), "");
  EXPECT_EQ(BrokenBy(form, "x=float16[2,3] cache=float16[3]"), "");
  EXPECT_NE(BrokenBy(form, "x=float16[2,3] cache=float16[2]"), "");
  EXPECT_NE(BrokenBy(form, "x=float16[2,3] cache=float16[]"), "");
  EXPECT_EQ(BrokenBy(R"("where": ["x.shape == cache.shape"])", "x=float16[2,3]"), "");
  EXPECT_NE(BrokenBy(R"("where": ["x.shape == cache.shape"])", "x=float16[2,3] cache=float16[3,2]"), "");
  EXPECT_NE(BrokenBy(R"("where": ["cache.present && cache.rank == 1"])", "x=float16[2,3]"), "");
}

TEST(BoundContractTest, FittingKeepsTheChangeAndMakesTheRestFollow) {
  const BoundContract contract = GatherContract(R"("sizes": {"D": {"step": 16}}, "attrs": {"heads": "H"},
      "inputs": {"x": {"shape": ["T", "H * D"]}, "cache": {"shape": ["H", "D"]}})");
  const Case parent = GatherCall("x=float16[5,64] cache=float16[2,32] heads=2 page_size=9");
  Random random(1);
  Drawing drawing{random};
  const auto fitted = [&](const std::string& words) {
    Case call = GatherCall(words + " page_size=9");
    EXPECT_TRUE(contract.Fit(call, &parent, drawing));
    call.outputs = parent.outputs;
    return call;
  };
  EXPECT_EQ(fitted("x=float16[5,64] cache=float16[2,32] heads=3"),
            GatherCall("x=float16[5,96] cache=float16[3,32] heads=3 page_size=9"));
  EXPECT_EQ(fitted("x=float16[5,64] cache=float16[2,40] heads=2"),
            GatherCall("x=float16[5,96] cache=float16[2,48] heads=2 page_size=9"));
}

TEST(BoundContractTest, StepsOutsideReachEveryLineOnNumbers) {
  const BoundContract contract = GatherContract(R"("sizes": {"D": [64, 128], "T": {"max": 100}},
      "inputs": {"x": {"shape": ["T", "D"]}, "cache": {"shape": ["D"]}}, "where": ["heads <= T"])");
  Random random(1);
  Drawing drawing{random};
  std::set<std::string> broken;
  for (int i = 0; i < 200; ++i) {
    Case call = GatherCall("x=float16[5,64] cache=float16[64] heads=2");
    if (!contract.StepOutside(call, drawing)) continue;
    const ContractMatch match = contract.Match(call);
    broken.insert(match.form->lines[match.broken_line]);
  }
  EXPECT_THAT(broken, testing::IsSupersetOf({"sizes.D: [64, 128]", R"(sizes.T: {"max": 100})",
                                             R"(inputs.cache.shape: ["D"])", R"(where: "heads <= T")"}));
}

TEST(BoundContractTest, OnlyWhatIsMentionedIsSettled) {
  const BoundContract contract = GatherContract(R"("inputs": {"x": {"shape": ["T"]}, "slots": {"values": {"max": 3}}},
      "where": ["heads <= T"], "occurs": ["page_size > T"])");
  const auto settled = [&](const std::string& words) {
    return contract.PartsSettled(GatherCall(words), contract.Forms()[0]);
  };
  EXPECT_THAT(settled("x=float16[70]").shapes, ElementsAre(true, false, false, false, false, false));
  EXPECT_THAT(settled("x=float16[70]").values, ElementsAre(false, false, false, true, false, false));
  EXPECT_THAT(settled("x=float16[70]").attributes, ElementsAre(false, true, false, false, false, false, false));
  EXPECT_TRUE(settled("x=float16[63]").attributes[0]);
}

TEST(BoundContractTest, AConflictNamesItsLinesAndNoOthers) {
  const auto conflict = [](const std::string& form) {
    return InputErrorOf([&] { GatherContract(form).RequireSatisfiable(); });
  };
  EXPECT_EQ(conflict(R"("sizes": {"T": {"max": 8}, "D": [64], "B": {"min": 9}}, "where": ["D > 1", "B <= T"],
                        "inputs": {"x": {"shape": ["T", "B", "D"]}})"),
            "contract.json: calls[0]: no call keeps all of these lines:\n"
            "  sizes.T: {\"max\": 8}\n  sizes.B: {\"min\": 9}\n  where: \"B <= T\"");
  EXPECT_THAT(conflict(R"("inputs": {"x": {"dtype": "float16"}}, "outputs": {"y": {"dtype": "float32"}})"),
              HasSubstr("inputs.x.dtype: \"float16\"\n  outputs.y.dtype: \"float32\""));
  EXPECT_THAT(conflict(R"("inputs": {"x": {"shape": ["A", "B"]}}, "where": ["A < B", "B < A"])"),
              HasSubstr("where: \"A < B\"\n  where: \"B < A\""));
  EXPECT_THAT(conflict(R"("inputs": {"x": {"shape": ["A"]}}, "where": ["x.rank == 2"])"), HasSubstr("inputs.x.shape"));
}

TEST(BoundContractTest, ATypingErrorIsRefusedWithItsPlace) {
  for (const auto& [form, message] : std::vector<std::pair<const char*, const char*>>{
           {R"("input": {})", R"(calls[0]: unknown key "input" (did you mean "inputs"?))"},
           {R"("inputs": {"cahce": {}})", R"(calls[0].inputs.cahce: unknown input "cahce")"},
           {R"("inputs": {"x": {"shap": []}})", R"(calls[0].inputs.x: unknown key "shap")"},
           {R"("inputs": {"x": {"shape": ["Rows"]}}, "where": ["Rwos > 1"])", R"(where[0]: unknown name "Rwos")"},
           {R"("sizes": {"Rwos": [1]}, "inputs": {"x": {"shape": ["Rows"]}})", "sizes.Rwos: no shape"},
           {R"("attrs": {"haeds": 1})", R"(attrs.haeds: unknown attribute "haeds")"},
           {R"("attrs": {"size": [1, 2]})", "is a list attribute"},
           {R"("where": ["x > 1"])", "x is a tensor"},
           {R"("where": ["x.rnak > 1"])", "unknown member"},
           {R"("where": ["scale > 1"])", "is not an integer"},
           {R"("where": ["layout == 1"])", "layout is a string"},
           {R"("where": ["x.dtype == 'flaot16'"])", "did you mean \"float16\""},
           {R"("absent": ["x"])", "x is required"},
           {R"("chips": ["ascend911"])", "calls[0].chips[0]: unknown"},
           {R"("sizes": {"W": {"max": "W", "varies": true}})", "its limits cannot use W"},
       }) {
    EXPECT_THAT(InputErrorOf([&] { GatherContract(form); }), HasSubstr(message));
  }
}

TEST(BoundContractTest, AFormForAnotherChipIsLeftOut) {
  EXPECT_TRUE(GatherContract(R"("chips": ["ascend950"], "inputs": {"only_there": {}})").Empty());
  EXPECT_FALSE(GatherContract(R"("chips": ["ascend950", "ascend910b"])").Empty());
}

}  // namespace
}  // namespace tilecheck
