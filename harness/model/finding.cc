#include "harness/model/finding.h"

#include "harness/model/enum_names.h"

namespace tilecheck {
namespace {

#define TILECHECK_NAME(enumerator, name) name,
constexpr std::string_view kKinds[] = {TILECHECK_FINDING_KINDS(TILECHECK_NAME)};
#undef TILECHECK_NAME
constexpr std::string_view kSeverities[] = {"error", "warning"};
constexpr std::string_view kCircumstances[] = {
    "on-absent-route", "in-uncalled-inference",  "in-second-opinion", "call-was-refused",
    "in-library",      "only-when-instrumented", "in-property",       "in-stated-domain",
    "negative-number", "null-pointer",           "in-unified-buffer"};

}  // namespace

std::vector<std::string> Circumstances::Names() const {
  std::vector<std::string> names;
  for (size_t i = 0; i < std::size(kCircumstances); ++i) {
    if (Has(static_cast<Circumstance>(i))) names.emplace_back(kCircumstances[i]);
  }
  return names;
}

std::string Finding::Signature() const {
  // A hang is interrupted anywhere in its loop, so its place says nothing.
  if (kind == FindingKind::kHang) return ToString(kind);
  std::string signature = ToString(kind) + "|" + location + "|" + subject;
  for (const std::string& call : trail) signature += "|" + call;
  return signature;
}

bool JudgesThePlan(FindingKind kind) {
  using enum FindingKind;
  return kind == kBlockDim || kind == kScheduleMode || kind == kWorkspace || kind == kLocalMemory ||
         kind == kKeyNotInKernel || kind == kProperty;
}

std::string ToString(FindingKind kind) { return NameOfEnum(kind, kKinds); }
std::string ToString(Severity severity) { return NameOfEnum(severity, kSeverities); }

FindingKind ParseFindingKind(std::string_view name) { return ParseEnum<FindingKind>("finding kind", name, kKinds); }
Severity ParseSeverity(std::string_view name) { return ParseEnum<Severity>("severity", name, kSeverities); }
Circumstance ParseCircumstance(std::string_view name) {
  return ParseEnum<Circumstance>("circumstance", name, kCircumstances);
}

}  // namespace tilecheck
