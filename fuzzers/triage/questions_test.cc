// Each sort of question, on an operator that is a function: what is asked, and what each answer makes of the fault.
#include "fuzzers/triage/case_judge.h"
#include "harness/contract/contract_text.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/contract/relations/refusal.h"
#include "harness/contract/test_operator.h"
#include "harness/model/fill.h"
#include "harness/model/kernel_kinds.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using CallTest = std::function<bool(const Case&)>;

int64_t HeadsOf(const Case& call) { return std::get<int64_t>(call.attrs[1].value); }
const Dims& DataShapeOf(const Case& call) { return call.inputs[0].tensors[0].shape; }
const Dims& SizeListOf(const Case& call) { return std::get<Dims>(call.attrs[6].value); }

Dims ContentsOfInput(const Case& call, size_t input) {
  const Tensor& tensor = call.inputs[input].tensors.at(0);
  return tensor.fill ? FilledElements(tensor, INT64_MAX) : IntegersOf(tensor);
}

class PlantedObserver final : public Observer {
 public:
  const OpSignature& Signature() const override { return signature; }
  const PlatformProfile& Profile() const override { return profile_; }
  Worker& Host() override { throw std::logic_error("no question needs a worker"); }

  Outcome Observe(const Case& call, const Effort& effort) override {
    if (refuses && refuses(call)) return {.status = Status::kRejected};
    Outcome outcome{.status = Status::kAccepted, .outputs = call.outputs};
    ForEachTensor(call.outputs, [&](const Tensor& tensor) {
      if (ElementCount(tensor.shape).value_or(INT64_MAX) > int64_t{1} << 34)
        outcome.input_class = InputClass::kOutOfContract;
    });
    if (IsKernelKind(fault.kind) && effort.kernel == Effort::Kernel::kLeftOut) return outcome;
    outcome.kernel = {.status = KernelStatus::kRan};
    outcome.kernel->events = ++kernel_runs == 1 ? 1 : events_of_an_experiment;
    if (goes_wrong(call)) outcome.findings.push_back(fault);
    return outcome;
  }

  OpSignature signature = GatherSignature();
  Finding fault{.kind = FindingKind::kDivisionByZero};
  CallTest goes_wrong;
  CallTest refuses;
  uint64_t events_of_an_experiment = 1;
  int kernel_runs = 0;

 private:
  PlatformProfile profile_ = LoadProfile("910B1");
};

class Questions : public testing::Test {
 protected:
  Finding Judged(const std::string& line, const Case& call) {
    const BoundContract contract =
        line.empty() ? BoundContract()
                     : BoundContract(WithLine({.source = "c.json"}, Json::parse(line)), op_->signature, op_->Profile());
    const Knowledge knowledge{.given = given_, .relations = DefaultsOnly(op_->signature, contract)};
    const CaseJudge judge(op_, contract, [&]() -> const Knowledge& { return knowledge; }, kDefaultGate, folder_.Path());
    return judge.Examine(call).findings.at(0);
  }

  Case Drawn(const std::string& words) const {
    Case call = Bind(CaseFromWords(Split(words, ' '), op_->signature), op_->signature);
    call.generated = true;
    return call;
  }

  // The question, once it is seen that each answer settles it.
  std::string Asked(const Case& call, Verdict after_yes = Verdict::kMissingCheck) {
    const Finding finding = Judged("", call);
    if (!finding.reach.question) return "no question, but a " + ToString(finding.judgement.verdict);
    const auto& [text, if_yes, if_no] = *finding.reach.question;
    EXPECT_EQ(Judged(if_yes, call).judgement.verdict, after_yes) << if_yes;
    EXPECT_EQ(Judged(if_no, call).judgement.verdict, Verdict::kBug) << if_no;
    return text;
  }

  std::shared_ptr<PlantedObserver> op_ = std::make_shared<PlantedObserver>();
  std::vector<Case> given_;
  ScratchFolder folder_;
};

TEST_F(Questions, AnAttributeThatMustNotExceedADim) {
  op_->goes_wrong = [](const Case& call) { return HeadsOf(call) > DataShapeOf(call).back(); };
  op_->refuses = [](const Case& call) { return HeadsOf(call) > 64; };
  folder_.Write("README.md", "# Gather\n| heads | at most the width of x |\n");
  EXPECT_EQ(Asked(Drawn("x=half[4,4] heads=9")),
            "Is `heads` always at most the last dim of `x`?\nREADME.md:2: | heads | at most the width of x |");
}

TEST_F(Questions, ADtypeThatNothingListsAndThatTheKernelIsNotWrittenFor) {
  for (std::vector<PortSpec>* ports : {&op_->signature.inputs, &op_->signature.outputs}) {
    for (PortSpec& port : *ports) port = {port.name, port.presence};
  }
  op_->fault = {.kind = FindingKind::kKernelBounds};
  op_->goes_wrong = [](const Case& call) { return call.inputs[0].tensors[0].dtype != DataType::kInt64; };
  EXPECT_EQ(Judged("", Drawn("x=float32[4]")).reach.question.value_or(OpenQuestion{}).text,
            "Is `x` always int64? The operator launches the same kernel for float32.");
  EXPECT_EQ(Judged(R"({"inputs": {"x": {"dtype": "int64"}}})", Drawn("x=float32[4]")).judgement.verdict,
            Verdict::kMissingCheck);
  given_ = {GatherCall("x=float32[8]")};
  EXPECT_EQ(Asked(Drawn("x=float32[4]")), "no question, but a bug");
}

TEST_F(Questions, JunkThatComesOfASingleValueAsksForTheLeastThatRepairsIt) {
  op_->signature.inputs.resize(2);
  op_->signature.inputs[1] = op_->signature.inputs[0];
  op_->signature.inputs[1].name = "gamma";
  op_->fault = {.kind = FindingKind::kKernelJunk};
  op_->goes_wrong = [](const Case& call) {
    return ElementCount(call.inputs[1].tensors[0].shape) < DataShapeOf(call).back();
  };
  EXPECT_EQ(Asked(Drawn("x=half[96,8] gamma=half[1]")),
            "Does `gamma` always have as many elements as the last dim of `x`?");
}

TEST_F(Questions, ExperimentsOnAKernelEndWithTheirWork) {
  op_->fault = {.kind = FindingKind::kKernelBounds};
  op_->goes_wrong = [](const Case&) { return true; };
  op_->events_of_an_experiment = kFullKernelBudget;
  EXPECT_EQ(Judged("", Drawn("x=half[4] heads=9 axis=7")).judgement.verdict, Verdict::kQuestion);
  EXPECT_EQ(op_->kernel_runs, 2);
}

TEST_F(Questions, AnAttributeThatRepeatsADim) {
  op_->signature.attrs[1].default_value.reset();
  op_->goes_wrong = [](const Case& call) { return HeadsOf(call) != DataShapeOf(call)[0]; };
  EXPECT_EQ(Asked(Drawn("x=half[1,1] heads=2")), "Is `heads` always equal to dim 0 of `x`?");
}

TEST_F(Questions, ACheckSpeaksForTheValuesBelowItOnlyIfItIsNear) {
  op_->goes_wrong = [](const Case& call) { return HeadsOf(call) >= 13500; };
  op_->refuses = [](const Case& call) { return HeadsOf(call) > 1'000'000; };
  EXPECT_EQ(Asked(Drawn("x=half[4] heads=900000")), "Is `heads` always from 1 to 8192? It goes wrong at 13500.");
  op_->refuses = [](const Case& call) { return HeadsOf(call) > 16384; };
  EXPECT_EQ(Asked(Drawn("x=half[4] heads=14000")), "no question, but a bug");
}

TEST_F(Questions, NoQuestionContradictsAGivenCall) {
  op_->goes_wrong = [](const Case& call) { return HeadsOf(call) >= 13500; };
  given_ = {GatherCall("x=half[4] heads=9000")};
  EXPECT_EQ(Asked(Drawn("x=half[4] heads=20000")), "Is `heads` always from 1 to 13499? It goes wrong at 13500.");
}

TEST_F(Questions, ACountOfZeroAndAnAxisPastTheRank) {
  op_->goes_wrong = [](const Case& call) { return HeadsOf(call) == 0; };
  EXPECT_EQ(Asked(Drawn("x=half[4] heads=0")), "Is `heads` always at least 1?");
  op_->goes_wrong = [](const Case& call) {
    return std::get<int64_t>(call.attrs[2].value) >= std::ssize(DataShapeOf(call));
  };
  EXPECT_EQ(Asked(Drawn("x=half[4,4,4] axis=7")), "Is `axis` always an axis of `x`?");
}

TEST_F(Questions, ANegativeCountIsAskedAboutByItsUsualLeastValue) {
  op_->goes_wrong = [](const Case& call) { return HeadsOf(call) < -1'000'000; };
  EXPECT_THAT(Asked(Drawn("x=half[4,4] heads=-2000000")), testing::MatchesRegex("Is `heads` always at least [01]\\?"));
}

TEST_F(Questions, EmptyDataIsAskedAboutUnlessTheFaultStaysWithoutIt) {
  op_->goes_wrong = [](const Case& call) { return DataShapeOf(call).back() == 0; };
  EXPECT_EQ(Asked(Drawn("x=half[4,0]")), "Does `x` always have elements?");
  op_->goes_wrong = [](const Case& call) { return DataShapeOf(call).back() < 2; };
  EXPECT_EQ(Asked(Drawn("x=half[4,0]")), "no question, but a bug");
}

TEST_F(Questions, AListThatIsTooShortOrHoldsAZero) {
  op_->goes_wrong = [](const Case& call) { return SizeListOf(call).size() < 4 || SizeListOf(call)[3] == 0; };
  op_->signature.attrs[6].default_value.reset();
  EXPECT_EQ(Asked(Drawn("x=half[4] size=[2]")), "Does `size` always have at least 4 elements?");
  EXPECT_EQ(Asked(Drawn("x=half[4] size=[2,2,2,0]")), "Is every element of `size` always at least 1?");
}

TEST_F(Questions, AListThatGivesTheSizeOfAGuessedOutput) {
  op_->signature.has_infer_shape = false;
  op_->fault.kind = FindingKind::kOverflow;
  op_->goes_wrong = [](const Case& call) { return ElementCount(SizeListOf(call)) > INT32_MAX; };
  op_->refuses = [](const Case& call) { return SizeListOf(call).size() != 2; };
  EXPECT_EQ(Asked(Drawn("x=half[2,1,1] y=half[2,1,1] size=[1000000,1000000]")),
            "Does `y` always have the shape [x.shape[0], size[0], size[1]]?");
  EXPECT_EQ(Asked(Drawn("x=half[2,1,1] y=half[2,1,1] size=[65536,65536]")), "no question, but a bug");
}

TEST_F(Questions, ATensorThatMustBeAsLongAsADim) {
  op_->fault = {.kind = FindingKind::kKernelBounds, .tensor = "cache"};
  op_->goes_wrong = [](const Case& call) { return call.inputs[1].tensors[0].shape != Dims{DataShapeOf(call)[0]}; };
  EXPECT_EQ(Asked(Drawn("x=half[2,2] cache=half[1]")), "Does `cache` always have as many elements as dim 0 of `x`?");
}

TEST_F(Questions, AnOptionalInputThatTheKernelNeeds) {
  op_->fault = {.kind = FindingKind::kKernelCrash, .circumstances = {Circumstance::kNullPointer}};
  op_->goes_wrong = [](const Case& call) { return call.inputs[3].tensors.empty(); };
  const Case call = Drawn("x=half[2] cache=half[2] cu_seqlens=int32[1]=1 parts=half[2]");
  EXPECT_EQ(Asked(call), "Is `slots` always given?");
}

TEST_F(Questions, OffsetsThatOnlyTheKernelReads) {
  op_->fault = {.kind = FindingKind::kKernelBounds};
  op_->goes_wrong = [](const Case& call) {
    const Dims offsets = ContentsOfInput(call, 2);
    return offsets.front() != 0 || offsets.back() != DataShapeOf(call)[0];
  };
  const Case call = Drawn("x=half[5,8] cu_seqlens=int32[3]=1,1,9");
  const Finding finding = Judged("", call);
  EXPECT_EQ(finding.reach.question.value().text,
            "Does `cu_seqlens` always hold offsets that rise from 0 to dim 0 of `x`?");
  EXPECT_EQ(Judged(finding.reach.question->if_yes, call).judgement.verdict, Verdict::kMissingCheck);
  EXPECT_EQ(Judged(finding.reach.question->if_no, call).judgement.verdict, Verdict::kBug);
}

TEST_F(Questions, AGapThatAnInputAsksForIsAskedAboutEvenInAGivenCall) {
  op_->fault = {.kind = FindingKind::kKernelUnwritten, .tensor = "y"};
  op_->goes_wrong = [](const Case& call) { return std::ranges::min(ContentsOfInput(call, 3)) < 0; };
  const Case call = GatherCall("x=half[2,8] slots=int32[2]=0,-1");
  EXPECT_EQ(Asked(call, Verdict::kWarning), "May the kernel leave a part of `y` unwritten, as `slots` tells it to?");
  op_->goes_wrong = [](const Case& changed) { return ContentsOfInput(changed, 3)[0] == 2; };
  EXPECT_EQ(Asked(GatherCall("x=half[2,8] slots=int32[2]=2,0")), "no question, but a bug");
  op_->goes_wrong = [](const Case&) { return true; };
  EXPECT_EQ(Asked(call), "no question, but a bug");
}

TEST_F(Questions, AnInputThatIsReadInPartAndAnOutputThatMayBeSwitchedOff) {
  op_->goes_wrong = [](const Case&) { return true; };
  op_->fault = {.kind = FindingKind::kKernelUnread, .tensor = "x"};
  EXPECT_EQ(Asked(GatherCall("x=half[8]"), Verdict::kWarning), "May the kernel leave a part of `x` unread?");
  op_->fault = {.kind = FindingKind::kKernelUntouched, .tensor = "y"};
  EXPECT_EQ(Asked(GatherCall("x=half[8]")), "no question, but a bug");
  op_->signature.outputs.push_back({"indexes"});
  EXPECT_THAT(Asked(Drawn("x=half[8]"), Verdict::kWarning), testing::StartsWith("May the kernel leave `y` unwritten"));
}

TEST_F(Questions, AContractSettlesOnlyWhatItMentionsAndHidesNoGivenCall) {
  op_->goes_wrong = [](const Case& call) { return HeadsOf(call) >= 100; };
  const auto verdict = [&](const char* line, const Case& call) { return Judged(line, call).judgement.verdict; };
  const Case call = Drawn("x=half[4] heads=100");
  EXPECT_EQ(verdict(R"({"inputs": {"x": {"shape": ["T"]}}})", call), Verdict::kQuestion);
  EXPECT_EQ(verdict(R"({"attrs": {"heads": {"max": 128}}})", call), Verdict::kBug);
  EXPECT_EQ(verdict(R"({"attrs": {"heads": {"max": 64}}})", call), Verdict::kMissingCheck);
  EXPECT_EQ(verdict(R"({"attrs": {"heads": {"max": 64}}})", GatherCall("x=half[4] heads=100")), Verdict::kBug);
}

TEST(Refusals, CountOnlyForACallThatTheContractSettlesWhole) {
  const auto severities = [](const std::string& more, const std::string& words) {
    Outcome outcome{.status = Status::kRejected};
    NoteRefusal(GatherContract(R"("inputs": {"x": {"shape": ["T"]}})" + more), GatherCall(words), outcome);
    return outcome.findings.empty() ? "none" : outcome.findings[0].severity == Severity::kError ? "error" : "warning";
  };
  const std::string always = R"(, "accepted": "always")";
  EXPECT_STREQ(severities(always, "x=half[8]"), "error");
  EXPECT_STREQ(severities(always, "x=half[8,8]"), "none");
  EXPECT_STREQ(severities(always, "x=half[8] causal=true"), "none");
  EXPECT_STREQ(severities("", "x=half[8]"), "warning");
  EXPECT_STREQ(severities("", "x=half[4000000000]"), "none");
}

}  // namespace
}  // namespace tilecheck
