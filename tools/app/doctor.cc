#include "tools/app/doctor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/files/scratch_folder.h"
#include "harness/isolation/clang.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/app/bench.h"
#include "tools/app/existing_tests.h"
#include "tools/app/fuzz.h"
#include "tools/app/run_cases.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/toolchain.h"
#include "tools/build/kernel/front_end.h"
#include "tools/runners/kernel_check/rule_trials.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// The packages that hold something. `{0}` stands for clang's release.
struct Packages {
  const char* debian = "";
  const char* conda = "";
};

constexpr Packages kClangPackages = {"clang-{0} lld-{0} llvm-{0} libclang-rt-{0}-dev g++",
                                     "clangxx={0} lld={0} llvm-tools={0} compiler-rt={0}"};

std::string InstallCommand(const Packages& packages) {
  if (*packages.debian == '\0') return "";
  constexpr int kSuggestedClang = 19;
  Clang clang{.release = kSuggestedClang};
  fs::path environment = ProgramFolders().at(0).parent_path();
  try {
    clang = FindClang();
    environment = fs::canonical(clang.program).parent_path().parent_path();
  } catch (const ToolchainError&) {
    if (const char* named = std::getenv("TILECHECK_CXX"); named != nullptr && *named != '\0')
      return "unset TILECHECK_CXX";
  }
  const std::string conda = fmt::format(fmt::runtime(packages.conda), clang.release);
  if (IsCondaEnvironment(environment))
    return fmt::format("micromamba install -p {} --override-channels -c conda-forge {}", ShellQuote(environment),
                       conda);
  if (fs::exists("/etc/debian_version"))
    return "sudo apt-get install " + fmt::format(fmt::runtime(packages.debian), clang.release);
  return "micromamba create -n tilecheck -f " +
         ShellQuote(InstallationFolder() / "share/tilecheck-doctor/environment.yml") +
         " && micromamba activate tilecheck";
}

class Examination {
 public:
  explicit Examination(const std::function<void(const Diagnosis&)>& done) : done_(done) {}

  /// `trial` returns what it found, or throws. It is left out unless all that it `needs` works.
  void Try(const std::string& name, const std::vector<std::string>& needs, const Packages& packages,
           const std::function<std::string()>& trial) {
    Diagnosis diagnosis{.name = name};
    const auto unmet = std::ranges::find_if(
        needs, [&](const std::string& need) { return FindNamed(all_, need)->state != Diagnosis::State::kWorks; });
    if (unmet != needs.end()) {
      diagnosis = {name, Diagnosis::State::kNotTried, "it needs " + *unmet};
    } else {
      try {
        diagnosis.detail = trial();
      } catch (const std::exception& error) {
        const std::string message = error.what();
        diagnosis = {name, Diagnosis::State::kBroken, message.substr(0, message.find(kAdviceOnToolchain)),
                     InstallCommand(packages)};
      }
    }
    done_(all_.emplace_back(std::move(diagnosis)));
  }

  const std::vector<Diagnosis>& All() const { return all_; }

 private:
  const std::function<void(const Diagnosis&)>& done_;
  std::vector<Diagnosis> all_;
};

void Insist(bool holds, const std::string& otherwise) {
  if (!holds) throw HarnessError(otherwise);
}

void LookForParts(Examination& examination) {
  examination.Try("cache", {}, {}, [] { return CacheFolder().string(); });
  examination.Try("clang", {}, kClangPackages,
                  [] { return fmt::format("{}, release {}", FindClang().program.string(), FindClang().release); });
  examination.Try("lld", {"clang"}, {"lld-{0}", "lld={0}"}, [] { return LinkerOf(FindClang()).string(); });
  examination.Try("symbolizer", {"clang"}, {"llvm-{0}", "llvm-tools={0}"},
                  [] { return SymbolizerOf(FindClang()).string(); });
  examination.Try("compiler-rt", {"clang"}, {"libclang-rt-{0}-dev", "compiler-rt={0}"}, [] {
    RuntimeLibraryOf(FindClang(), "asan");
    return RuntimeLibraryOf(FindClang(), "fuzzer_no_main").parent_path().string();
  });
  examination.Try("libLLVM", {"clang"}, {"llvm-{0}", "llvmdev={0}"},
                  [] { return LlvmLibraryOf(FindClang()).string(); });
  examination.Try("nm", {}, {"binutils", "binutils"}, [] { return RequireProgram("nm").string(); });
  examination.Try("g++", {}, {"g++", "gxx"}, [] {
    const fs::path compiler = CompilerPath(Flavour::kPlain);
    return fmt::format("{}, release {}", compiler.string(), Trim(ToolOutput({compiler, "-dumpfullversion"})));
  });
  examination.Try("gcov", {"g++"}, {"gcc", "gcc"}, [] { return GcovPath().string(); });
}

std::string TryRunning(const RunSpec& spec, Backend& backend) {
  TestSubject op(spec, backend);
  const Outcome outcome = RunCases(op, {}).cases.at(0).outcome;
  Insist(outcome.Accepted() && outcome.findings.empty(), "a good case was not accepted, or had a finding");
  if (spec.no_kernel) return "a case and a property ran under the sanitizers";
  Insist(outcome.kernel->status == KernelStatus::kRan, "the kernel did not run: " + outcome.kernel->reason);
  return "a kernel ran on the device model";
}

std::string TrySdk(const char* chip, const std::vector<fs::path>& with) {
  const RuleTrials trials = TryKernelRules(*FindBuiltinProfile(chip), with);
  Insist(trials.failures.empty(), fmt::format("{}", fmt::join(trials.failures, "\n")));
  return fmt::format("{} faulty kernels were found over this SDK, and their correct twins were clean", trials.count);
}

std::string TryFuzzing(const RunSpec& spec, const fs::path& out, Backend& backend) {
  constexpr uint64_t kRuns = 5000;
  const std::vector<TrackedFinding> findings =
      Fuzz({.spec = spec, .out = out, .budget = {.runs = kRuns}}, backend).AllFindings();
  Insist(findings.size() == 1 && findings[0].finding.kind == FindingKind::kDivisionByZero,
         "the planted fault was not found, or not it alone");
  const std::string& location = findings[0].finding.location;
  Insist(location.find("probe.cpp:") != std::string::npos, "the planted fault was placed at \"" + location + "\"");
  return "libFuzzer found a planted fault, and it was placed at its line";
}

std::string TryExistingTests(const std::string& folder, bool coverage, Backend& backend) {
  const std::vector<OperatorReport> reports =
      RunExistingTests({.paths = {folder}, .coverage = coverage}, backend, [](const OperatorReport&) {});
  const OperatorTests& tests = reports.at(0).tests;
  Insist(tests.files.at(0).error.empty(), tests.files[0].error);
  Insist(Total(reports).passed == 1, "a correct test did not pass:\n" + FormatOperatorReport(reports[0]));
  if (!coverage) return "a GoogleTest tiling test passed";
  Insist(CountLines(tests.coverage, tests.op.path).hit != 0, "no line was counted");
  return "the lines that it ran were counted";
}

}  // namespace

std::vector<Diagnosis> Diagnose(Backend& backend, const std::vector<fs::path>& with,
                                const std::function<void(const Diagnosis&)>& done) {
  if (!with.empty() && !FindKernelSdk(with)) {
    throw InputError("--with: " + with[0].string() +
                     " holds no asc-devkit, which has include/kernel_operator.h and impl/basic_api");
  }
  Examination examination(done);
  LookForParts(examination);

  const ScratchFolder scratch;
  const RunSpec whole{.folder = scratch.Path() / "probe", .seed = 1};
  fs::copy(InstallationFolder() / "share/tilecheck-doctor/probe", whole.folder, fs::copy_options::recursive);
  RunSpec host = whole;
  host.no_kernel = true;
  examination.Try("run", {"cache", "lld", "compiler-rt", "nm"}, kClangPackages,
                  [&] { return TryRunning(host, backend); });
  examination.Try("kernel", {"run", "libLLVM"}, kClangPackages, [&] { return TryRunning(whole, backend); });
  for (const char* chip : {"910b", "950"}) {
    if (with.empty()) break;
    examination.Try(std::string("sdk ") + chip, {"kernel"}, {}, [&] { return TrySdk(chip, with); });
  }
  examination.Try("bench", {"run"}, kClangPackages, [&] {
    TestSubject op(host, backend);
    TimeCases(op, 0.01);
    return "an optimised build ran";
  });
  examination.Try("fuzz", {"run", "symbolizer"}, kClangPackages,
                  [&] { return TryFuzzing(host, scratch.Path() / "out", backend); });
  examination.Try("gtest", {"cache", "g++", "lld", "nm"}, {"g++ libgtest-dev libgmock-dev", "gxx gtest gmock"},
                  [&] { return TryExistingTests(whole.folder, false, backend); });
  examination.Try("coverage", {"gtest", "gcov"}, {"g++", "gxx"},
                  [&] { return TryExistingTests(whole.folder, true, backend); });
  return examination.All();
}

}  // namespace tilecheck
