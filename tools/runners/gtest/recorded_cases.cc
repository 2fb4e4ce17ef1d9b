#include "tools/runners/gtest/recorded_cases.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/files/text_file.h"
#include "harness/model/binary_codec.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/build/host/operator_layout.h"

namespace tilecheck {
namespace {

constexpr size_t kShownDifferences = 3;

/// The test's platform, under a name that its figures decide.
PlatformProfile NamedProfile(PlatformProfile profile, const PlatformProfile& chip, const OperatorFolder& op) {
  PlatformProfile compat = CompatProfile(chip.Family());
  if (compat.sections == profile.sections && compat.core_type == profile.core_type) return compat;
  // A test's platform need not name the chip whose sources it was built with.
  if (ArchFolder(op.path, profile) != ArchFolder(op.path, chip)) UseSourcesOf(chip, profile);
  profile.name = "recorded-" + ContentHash(Encode(profile)).substr(0, 8);
  return profile;
}

/// Tests pass attributes by position, and often leave out the last ones or add more than the operator has.
void NameAttributes(std::vector<Attribute>& attrs, const OpSignature& signature) {
  if (!signature.has_op_def) {
    for (size_t i = 0; i < attrs.size(); ++i) attrs[i].name = fmt::format("attr{}", i);
    return;
  }
  attrs.resize(std::min(attrs.size(), signature.attrs.size()));
  for (size_t i = 0; i < attrs.size(); ++i) attrs[i].name = signature.attrs[i].name;
}

/// Tests that give no instance counts pass the tensors of a dynamic port as ports of their own.
void GroupDynamicPort(std::vector<Port>& ports, const std::vector<PortSpec>& specs) {
  while (ports.size() > specs.size() && !specs.empty() && ports.back().tensors.empty()) ports.pop_back();
  if (ports.size() <= specs.size() || std::ranges::count(specs, Presence::kDynamic, &PortSpec::presence) != 1) return;
  const auto list = ports.begin() + (std::ranges::find(specs, Presence::kDynamic, &PortSpec::presence) - specs.begin());
  const auto end = list + 1 + (std::ssize(ports) - std::ssize(specs));
  for (auto port = list + 1; port != end; ++port) std::ranges::copy(port->tensors, std::back_inserter(list->tensors));
  ports.erase(list + 1, end);
}

std::string DescribeDifferences(const Outcome& in_test, Outcome in_production) {
  if (!in_production.incomplete.empty()) return in_production.incomplete;
  Outcome before = in_test;
  before.plan.layout = in_production.plan.layout;
  // A test's context starts with other values than a runtime's, so only what every test can see is compared.
  in_production.plan = {.tiling_key = in_production.plan.tiling_key,
                        .block_dim = in_production.plan.block_dim,
                        .workspaces = in_production.plan.workspaces,
                        .data = in_production.plan.data,
                        .data_size = in_production.plan.data_size,
                        .layout = in_production.plan.layout};
  before.plan = {.tiling_key = before.plan.tiling_key,
                 .block_dim = before.plan.block_dim,
                 .workspaces = before.plan.workspaces,
                 .data = before.plan.data,
                 .data_size = before.plan.data_size,
                 .layout = before.plan.layout};
  const std::vector<Difference> differences = Compare(before, in_production);
  std::vector<std::string> shown;
  for (const Difference& each : differences) {
    if (shown.size() < kShownDifferences)
      shown.push_back(fmt::format("{}: {} -> {}", each.field, each.before, each.after));
  }
  if (differences.size() > shown.size()) shown.push_back(fmt::format("and {} more", differences.size() - shown.size()));
  if (!shown.empty() && !in_production.Accepted() && !in_production.Reason().empty())
    shown.push_back(in_production.Reason());
  return fmt::format("{}", fmt::join(shown, "; "));
}

void AddCall(const std::string& test_name, const TestCall& call, const PlatformProfile& chip, const OperatorFolder& op,
             Worker& worker, const Limits& limits, Recording& recording) {
  const std::vector<OpSignature> signatures = worker.Describe(chip.Family());
  const auto signature = std::ranges::find(signatures, call.op_type, &OpSignature::type);
  const PlatformProfile profile = NamedProfile(call.profile, chip, op);
  Case test_case = call.input;
  test_case.name = UnusedCaseName(recording.cases.cases, test_name);
  test_case.profile = profile.name;
  try {
    if (signature == signatures.end()) throw InputError("no operator is registered as " + call.op_type);
    // CANN's context builder refuses a node without inputs, so tests of such an operator make one up.
    if (signature->has_op_def && signature->inputs.empty()) test_case.inputs.clear();
    NameAttributes(test_case.attrs, *signature);
    GroupDynamicPort(test_case.inputs, signature->inputs);
    GroupDynamicPort(test_case.outputs, signature->outputs);
    // What is saved must load again.
    const std::string text = FormatCaseFile({.cases = {Bind(test_case, *signature)}});
    test_case = Bind(ParseCaseFile(text, "the case").cases.front(), *signature);
  } catch (const InputError& error) {
    recording.unusable.push_back({test_name, error.what()});
    return;
  }
  worker.Select({.op_type = call.op_type, .profile = profile, .time_per_call = limits.time_per_call});
  if (std::string text = DescribeDifferences(call.outcome, worker.Run(test_case)); !text.empty()) {
    recording.differing.push_back({test_case.name, std::move(text)});
  }
  if (!FindBuiltinProfile(profile.name)) recording.cases.profiles[profile.name] = profile;
  recording.cases.cases.push_back(std::move(test_case));
}

}  // namespace

std::vector<Recording> MakeRecordings(const OperatorTests& tests, const Limits& limits) {
  std::vector<Recording> recordings;
  const auto recording_for = [&](const std::string& type) -> Recording& {
    const auto found = std::ranges::find(recordings, type, [](const Recording& each) { return each.cases.op; });
    return found != recordings.end() ? *found : recordings.emplace_back(Recording{.cases = {.op = type}});
  };
  if (!tests.op.op_types.empty()) recording_for(tests.op.op_types.front());
  for (const TestFileResult& file : tests.files) {
    for (const auto& [family, program] : file.programs) {
      Worker worker(program, limits);
      const PlatformProfile chip = FindBuiltinProfile(family).value_or(CompatProfile(family));
      for (const TestResult& test : file.tests) {
        if (test.chip != family) continue;
        for (const TestCall& call : test.calls) {
          AddCall(test.name, call, chip, tests.op, worker, limits, recording_for(call.op_type));
        }
      }
    }
  }
  std::erase_if(recordings, [](const Recording& each) { return each.cases.cases.empty() && each.unusable.empty(); });
  return recordings;
}

void SaveRecording(const Recording& recording, const std::filesystem::path& path) {
  CaseFile file = std::filesystem::exists(path) ? ReadCaseFile(path) : CaseFile{};
  if (!file.op.empty() && FoldName(file.op) != FoldName(recording.cases.op)) {
    throw InputError(fmt::format("{}: holds cases of {}, not of {}; record to another file", path.string(), file.op,
                                 recording.cases.op));
  }
  file.op = recording.cases.op;
  file.profiles.insert(recording.cases.profiles.begin(), recording.cases.profiles.end());
  for (Case test_case : recording.cases.cases) {
    if (Case* earlier = FindNamed(file.cases, test_case.name)) {
      test_case.mask = earlier->mask;
      *earlier = std::move(test_case);
    } else {
      file.cases.push_back(std::move(test_case));
    }
  }
  WriteFileAtomically(path, FormatCaseFile(file));
}

}  // namespace tilecheck
