#include "harness/model/finding.h"

#include "harness/model/enum_names.h"

namespace tilecheck {
namespace {

#define TILECHECK_NAME(enumerator, name) name,
constexpr std::string_view kKinds[] = {TILECHECK_FINDING_KINDS(TILECHECK_NAME)};
#undef TILECHECK_NAME
constexpr std::string_view kSeverities[] = {"error", "warning"};
constexpr std::string_view kClasses[] = {"legal", "large", "empty", "out-of-contract"};
constexpr std::string_view kLikelihoods[] = {"typical", "edge", "malformed"};

}  // namespace

std::string Finding::Signature() const {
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
std::string ToString(InputClass input_class) { return NameOfEnum(input_class, kClasses); }
std::string ToString(Likelihood likelihood) { return NameOfEnum(likelihood, kLikelihoods); }

FindingKind ParseFindingKind(std::string_view name) { return ParseEnum<FindingKind>("finding kind", name, kKinds); }
Severity ParseSeverity(std::string_view name) { return ParseEnum<Severity>("severity", name, kSeverities); }
InputClass ParseInputClass(std::string_view name) { return ParseEnum<InputClass>("input class", name, kClasses); }
Likelihood ParseLikelihood(std::string_view name) { return ParseEnum<Likelihood>("likelihood", name, kLikelihoods); }

}  // namespace tilecheck
