// For the use cases' unit tests: a project on disk, and a backend that runs a function in place of its operators.
#pragma once

#include <functional>

#include "fuzzers/search/target/plan_sampler.h"
#include "harness/contract/declared.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/isolation/worker_link.h"
#include "harness/model/binary_codec.h"
#include "harness/model/kernel_tally.h"
#include "harness/model/tiling_classes.h"
#include "harness/property/property_set.h"
#include "harness/testing/test_files.h"
#include "tests/planted_operator.h"
#include "tools/app/check.h"
#include "tools/app/check_operator.h"
#include "tools/app/chip_judge.h"
#include "tools/runners/worker/jobs.h"

namespace tilecheck {

inline int64_t LengthOf(const Case& test_case) {
  const Dims& shape = test_case.inputs.at(0).tensors.at(0).shape;
  return shape.empty() ? 1 : shape.back();
}

inline Outcome AcceptedPlan(uint32_t block_dim = 1) {
  return {.status = Status::kAccepted, .plan = {.block_dim = block_dim}};
}

/// Its "fuzzer" only runs the seeds, so a test sees exactly what a use case gave it.
class FakeBackend : public Backend {
 public:
  FakeBackend() : Backend([](const std::string&) {}) {}

  BuiltOperator Build(const BuildSettings& settings, const BuildRequest& request) override {
    if (request.profile.name == unbuildable_chip) throw BuildError("syntax", "it does not compile");
    flags = settings.flags;
    return {.program = request.folder};
  }

  std::shared_ptr<Worker> Start(const BuiltOperator& built, const Limits& /*limits*/) override {
    return std::make_shared<Worker>(std::make_unique<Link>(*this, built.program));
  }

  std::unique_ptr<KernelRunner> OpenKernel(KernelSource /*source*/) override { return std::make_unique<Kernel>(*this); }

  /// Gets an outcome whose kernel has run exactly, and may add faults or change that. If unset, there is no kernel.
  std::function<void(const Case&, Outcome&)> kernel;
  std::vector<AttrSpec> attrs;
  std::function<Outcome(const Target&, const Case&)> tiling = [](const Target&, const Case&) { return AcceptedPlan(); };
  std::string unbuildable_chip;
  std::string family_without_tiling;
  std::vector<std::string> flags;     ///< Of the latest build.
  std::vector<FuzzRequest> searches;  ///< Those of this process, without the ones for knowledge.

 private:
  class Kernel : public KernelRunner {
   public:
    explicit Kernel(FakeBackend& backend) : backend_(backend) {}

    std::string WhyNotCovered() const override { return backend_.kernel ? "" : "it has no source"; }
    void BuildCommonPart() const override {}
    bool IsBuiltFor(const Case& /*bound_case*/, const Outcome& /*outcome*/) const override { return true; }
    std::unique_ptr<KernelRunner> Twin() const override { return std::make_unique<Kernel>(backend_); }

    KernelTrace Observe(const PlatformProfile& /*chip*/, const Case& bound_case, Outcome& outcome,
                        const KernelOptions& /*options*/) override {
      outcome.kernel = {
          .reason = WhyNotCovered(), .nothing_to_run = !outcome.Accepted(), .pair = KernelPairOf(bound_case, outcome)};
      if (!backend_.kernel || !outcome.Accepted()) return {};
      outcome.kernel->status = KernelStatus::kRan;
      backend_.kernel(bound_case, outcome);
      return {};
    }

   private:
    FakeBackend& backend_;
  };

  class Link : public WorkerLink {
   public:
    Link(FakeBackend& backend, std::filesystem::path folder) : backend_(backend), folder_(std::move(folder)) {}

    std::string Ask(const Request& request) override {
      if (request.verb == Request::Verb::kDescribe) return Encode(Describe(request.name));
      if (request.verb == Request::Verb::kJob) return RunJob(request);
      if (request.verb == Request::Verb::kSelect) {
        target_ = Decode<Target>(request.payload);
        return Encode(SelectAnswer{});
      }
      std::vector<Outcome> outcomes;
      for (const Case& test_case : Decode<RunRequest>(request.payload).cases)
        outcomes.push_back(backend_.tiling(target_, test_case));
      return Encode(outcomes);
    }

   private:
    std::vector<OpSignature> Describe(const std::string& family) const {
      std::vector<OpSignature> signatures;
      for (const std::string& type : InspectOperator(folder_).op_types) {
        signatures.push_back({.type = type,
                              .inputs = {{.name = "x", .dtypes = {DataType::kFloat16}, .formats = {Format::kND}}},
                              .attrs = backend_.attrs,
                              .has_op_def = true,
                              .has_tiling = family != backend_.family_without_tiling});
      }
      return signatures;
    }

    std::string RunJob(const Request& request) {
      if (request.name == kListPropertiesJob) return Encode(std::vector<PropertyInfo>{});
      if (request.name == kDeclaredContractJob) return Encode(Contract{});
      if (request.name == kCountKernelsJob) return Encode(std::optional<uint64_t>());
      if (request.name == kTilingClassesJob) return Encode(TilingClasses{});
      if (request.name != kFuzzJob) throw HarnessError("the fake worker has no job " + request.name);
      FuzzReport report;
      const auto job = Decode<FuzzRequest>(request.payload);
      if (job.seed != kKnowledgeSeed) backend_.searches.push_back(job);
      const auto traits = std::make_unique<PlanTraits>();
      PlanSampler plans(job.plan_file, target_.profile, *traits);
      for (const Case& seed : job.seeds) {
        Outcome outcome = backend_.tiling(target_, seed);
        Rate(job.hints.relations, seed, outcome);
        if (outcome.Accepted()) plans.Offer(seed, outcome, false);
        ++report.counts.executions;
        report.counts.accepted += outcome.Accepted() ? 1 : 0;
        if (outcome.findings.empty())
          report.harvest.corpus.push_back({.test_case = seed, .accepted = outcome.Accepted()});
        for (const Finding& finding : outcome.findings)
          report.harvest.suspects[FaultKey(finding)].push_back({.finding = finding, .test_case = seed, .shrunk = true});
      }
      if (const uint64_t rejected = report.counts.executions - report.counts.accepted; rejected != 0)
        report.rejections = {{"not accepted", rejected}};
      return Encode(report);
    }

    FakeBackend& backend_;
    std::filesystem::path folder_;
    Target target_;
  };
};

class FakeProject : public testing::Test {
 protected:
  void SetUp() override {
    project_.Write("tilecheck.json", "{}");
    AddOperator("ops/first", "First");
  }

  /// With two chips, the operator is for the 910B and the 310P.
  void AddOperator(const std::string& folder, const std::string& type, int chips = 1) const {
    std::string source = PlantedOperator(type, kHarmlessLine);
    if (chips == 2) source.insert(source.find(".AddConfig"), R"(.AddConfig("ascend310p"))");
    project_.Write(folder + "/op_host/" + type + "_tiling.cpp", source);
  }

  /// A case file with a vector of each length. `more` is put in front of its list of cases.
  std::string WriteCases(const std::string& path, const std::vector<int>& lengths, const std::string& more = "") const {
    std::string cases;
    for (const int length : lengths) {
      const std::string n = std::to_string(length);
      cases += (cases.empty() ? "" : ",") +
               (R"({"name": "n)" + n + R"(", "inputs": {"x": {"dtype": "float16", "shape": [)" + n + "]}}}");
    }
    return project_.Write(path, R"({"version": 1, )" + more + R"("cases": [)" + cases + "]}");
  }

  std::string At(const std::string& path) const { return project_.Path() / path; }

  /// Makes every operator divide by zero on a vector of this length.
  void PlantBugAt(int64_t length, const std::string& function = "Tiling") {
    backend_.tiling = [=, place = At("ops/first/op_host/First_tiling.cpp:10")](const Target&, const Case& test_case) {
      if (LengthOf(test_case) != length) return AcceptedPlan();
      return Outcome{.findings = {{.kind = FindingKind::kDivisionByZero, .location = place, .function = function}}};
    };
  }

  RunReport CheckTree(const GateSettings& settings = {}, const RunSpec& spec = {}) {
    return Check({.spec = spec, .paths = {At("ops")}, .settings = settings}, backend_, [](const OperatorResult&) {});
  }

  /// "chip X", and with a `!` if it is required.
  static std::vector<std::string> Gaps(const std::vector<Untested>& not_tested) {
    std::vector<std::string> gaps;
    gaps.reserve(not_tested.size());
    for (const Untested& untested : not_tested) {
      if (untested.name == "kernel" && !untested.required) continue;  // These operators have none.
      gaps.push_back(ToString(untested.what) + " " + std::filesystem::path(untested.name).filename().string() +
                     (untested.required ? "!" : ""));
    }
    return gaps;
  }

  ScratchFolder project_;
  FakeBackend backend_;
};

}  // namespace tilecheck
