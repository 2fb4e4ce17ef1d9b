#include "fuzzers/search/kernel/kernel_lab.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "harness/contract/relations/likelihood.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"

namespace tilecheck {
namespace {

// Nothing ties such a tensor to the others, but it is one of the two things that it most often is in a real call.
bool IsScalarOrLikeTheData(const Port& port, const Case& bound_case) {
  const Port* leading = LeadingInput(bound_case);
  const auto shapes = [](const Port& of) {
    std::vector<Dims> all;
    all.reserve(of.tensors.size());
    for (const Tensor& tensor : of.tensors) all.push_back(tensor.shape);
    return all;
  };
  const bool is_scalar = port.tensors.size() == 1 && ElementCount(port.tensors[0].shape) == 1;
  return is_scalar || (leading != nullptr && shapes(port) == shapes(*leading));
}

std::vector<Tensor*> TensorsShapedLike(const Tensor& tensor, std::vector<Port>& ports) {
  std::vector<Tensor*> alike;
  for (Port& port : ports) {
    if (port.tensors.size() != 1 || port.tensors[0].value) continue;
    if (port.tensors[0].shape == tensor.shape) alike.push_back(port.tensors.data());
  }
  return alike;
}

// A relation may tie one dim of a tensor and leave another free. If the tensor can be made longer, and the case still
// keeps the relations and gets the same plan, then tiling never looked at that dim, and it may just be too short: a
// matrix that must be square, for one. A plan may round the size of its data up, so the data is made much longer.
// Tensors of the same shape beside the data, such as gamma and beta, grow together, since tiling may compare only them.
bool IsSizeIgnored(const std::string& name, const Relations& relations, Case bound_case, const Outcome& outcome,
                   Worker& worker) {
  constexpr int64_t kFactorForTheData = 4096;
  const Port* leading = LeadingInput(bound_case);
  if (outcome.in_legal_domain || bound_case.real_call || leading == nullptr) return false;
  for (std::vector<Port>* ports : {&bound_case.inputs, &bound_case.outputs}) {
    const auto port = std::ranges::find(*ports, name, &Port::name);
    if (port == ports->end() || port->tensors.size() != 1) continue;
    Tensor& tensor = port->tensors[0];
    const bool is_the_data = &*port == leading;
    if (tensor.value || tensor.infer_shape || (!is_the_data && tensor.shape == leading->tensors[0].shape)) return false;
    const std::vector<Tensor*> growing = is_the_data ? std::vector{&tensor} : TensorsShapedLike(tensor, *ports);
    for (size_t axis = 0; axis < tensor.shape.size(); ++axis) {
      const int64_t before = tensor.shape[axis];
      if (before == 0 || before > INT32_MAX) continue;
      for (Tensor* each : growing) each->shape[axis] = before * (is_the_data ? kFactorForTheData : 2);
      const Outcome longer = worker.RunWarm(bound_case, Depth::kQuick);
      // The longer case is only an experiment, so it may well be too large for a device's memory.
      if (longer.Accepted() && longer.plan.data == outcome.plan.data &&
          longer.plan.block_dim == outcome.plan.block_dim && BrokenRelation(relations, bound_case, longer) == nullptr) {
        return true;
      }
      for (Tensor* each : growing) each->shape[axis] = before;
    }
    return false;
  }
  return false;
}

// Whether a bias or a scale may be a single value differs from operator to operator, and few of them check.
bool IsSingleValueBesideTheData(const std::string& name, const Case& bound_case) {
  const Port* port = FindNamed(bound_case.inputs, name);
  return port != nullptr && port != LeadingInput(bound_case) && port->tensors.size() == 1 &&
         ElementCount(port->tensors[0].shape) == 1;
}

// Real calls leave an input empty only with the data, unless the operator provides for it.
bool IsEmptyBesideOtherData(const device::Region& region, const Case& bound_case) {
  const auto has_data = [](const Port& port) {
    return std::ranges::any_of(port.tensors, [](const Tensor& tensor) { return ElementCount(tensor.shape) != 0; });
  };
  return region.role == device::RegionRole::kInput && region.bytes == 0 &&
         std::ranges::any_of(bound_case.inputs, has_data);
}

// An OpDef often calls a tensor optional that some modes need, and leaves it to the caller to give it in those.
std::string DoubtAboutNullPointer(const Case& bound_case, const Outcome& outcome) {
  if (outcome.in_legal_domain || bound_case.real_call) return "";
  std::vector<std::string> absent;
  for (const std::vector<Port>* ports : {&bound_case.inputs, &bound_case.outputs}) {
    for (const Port& port : *ports) {
      if (port.tensors.empty() || port.tensors[0].is_null) absent.push_back(port.name);
    }
  }
  if (absent.empty()) return "";
  return fmt::format("Nothing says that a real call in this mode leaves out {}, so tiling may only lack a check",
                     fmt::join(absent, " and "));
}

std::string DoubtAboutSize(const std::string& name) {
  return fmt::format("Nothing says what size a real call gives {}, so the case may be one that none makes", name);
}

}  // namespace

std::vector<PlatformProfile> SiblingChips(const PlatformProfile& chip) {
  std::vector<PlatformProfile> siblings;
  if (std::ranges::find(BuiltinChips(), chip) == BuiltinChips().end()) return siblings;
  std::set<std::pair<uint64_t, uint64_t>> figures = {{chip.VectorCores(), chip.UbBytes()}};
  for (const PlatformProfile& other : BuiltinChips()) {
    const bool same_family = other.Family() == chip.Family() && other.NpuArch() == chip.NpuArch();
    if (same_family && figures.emplace(other.VectorCores(), other.UbBytes()).second) siblings.push_back(other);
  }
  return siblings;
}

std::string DoubtAboutCase(const Relations& relations, const Case& bound_case, const Outcome& outcome,
                           const device::Region& region) {
  if (!KeepsRelations(relations, bound_case, outcome)) {
    return "The case breaks a relation between the operator's tensors, so tiling may only lack a check";
  }
  if (outcome.in_legal_domain) return "";
  if (!bound_case.real_call &&
      (IsSingleValueBesideTheData(region.name, bound_case) || IsEmptyBesideOtherData(region, bound_case))) {
    return DoubtAboutSize(region.name);
  }
  for (const std::string& name : UnrelatedPorts(relations, bound_case)) {
    const Port* port = FindNamed(bound_case.inputs, name);
    if (port == nullptr) port = FindNamed(bound_case.outputs, name);
    const bool is_the_region = region.name.substr(0, region.name.find('[')) == name;
    if (is_the_region || port == nullptr || !IsScalarOrLikeTheData(*port, bound_case)) {
      return DoubtAboutSize(name);
    }
  }
  return "";
}

KernelLab::KernelLab(const KernelSubject& subject, const Relations& relations)
    : subject_(subject), relations_(relations), check_(subject.builder), workers_(subject.chips.size()) {}

Trial KernelLab::Try(size_t chip, const Case& bound_case, uint64_t budget, Manner manner) {
  const PlatformProfile& profile = subject_.chips[chip];
  if (!workers_[chip]) workers_[chip] = subject_.start_worker(profile);
  Worker& worker = *workers_[chip];
  Trial trial{manner == Manner::kFinal ? worker.Run(bound_case) : worker.RunWarm(bound_case, Depth::kQuick)};
  Outcome& outcome = trial.outcome;
  const KernelBuilder& builder = *subject_.builder;
  if (KernelCheck::Launches(outcome) &&
      (manner != Manner::kQuick ||
       builder.Find(VariantOf(builder.Source().signature, bound_case, outcome)) != nullptr)) {
    const auto doubt = [&](const device::Region* region) {
      if (region == nullptr) return DoubtAboutNullPointer(bound_case, outcome);
      const std::string reason = DoubtAboutCase(relations_, bound_case, outcome, *region);
      return reason.empty() && IsSizeIgnored(region->name, relations_, bound_case, outcome, worker)
                 ? DoubtAboutSize(region->name)
                 : reason;
    };
    const KernelTrace trace = check_.Judge(profile, bound_case, outcome, {.budget = budget, .doubt = doubt});
    trial.events = trace.events;
    trial.out_of_budget = trace.out_of_budget;
    Rate(relations_, bound_case, outcome);
  }
  std::erase_if(outcome.findings, [](const Finding& finding) { return !IsKernelKind(finding.kind); });
  return trial;
}

}  // namespace tilecheck
