#include "harness/model/verdict.h"

#include "harness/model/enum_names.h"

namespace tilecheck {
namespace {

constexpr std::string_view kClasses[] = {"legal", "large", "empty", "out-of-contract"};
constexpr std::string_view kLikelihoods[] = {"typical", "edge", "malformed"};
constexpr std::string_view kReachabilities[] = {"vouched", "plain", "open", "not-tiled", "ruled-out", "intended"};
constexpr std::string_view kVerdicts[] = {"bug", "question", "missing-check", "warning"};
constexpr std::string_view kGates[] = {"typical", "edge", "all"};

}  // namespace

std::string ToString(InputClass input_class) { return NameOfEnum(input_class, kClasses); }
std::string ToString(Likelihood likelihood) { return NameOfEnum(likelihood, kLikelihoods); }
std::string ToString(Reachability reachability) { return NameOfEnum(reachability, kReachabilities); }
std::string ToString(Verdict verdict) { return NameOfEnum(verdict, kVerdicts); }

InputClass ParseInputClass(std::string_view name) { return ParseEnum<InputClass>("input class", name, kClasses); }
Likelihood ParseLikelihood(std::string_view name) { return ParseEnum<Likelihood>("likelihood", name, kLikelihoods); }
Reachability ParseReachability(std::string_view name) {
  return ParseEnum<Reachability>("reach", name, kReachabilities);
}
Verdict ParseVerdict(std::string_view name) { return ParseEnum<Verdict>("verdict", name, kVerdicts); }
GateLevel ParseGate(std::string_view name) { return ParseEnum<GateLevel>("gate", name, kGates); }

}  // namespace tilecheck
