#include "fakers/device/machine/journal.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tilecheck::device {

Journal::Journal(const Launch& launch, Sites& sites, Fibres& fibres)
    : launch_(launch), sites_(sites), fibres_(fibres), cores_(launch.CoreCount()) {}

void Journal::SwitchTo(uint32_t core, uint64_t step_limit) {
  core_ = core;
  step_limit_ = step_limit;
}

std::string Journal::NameOf(uint32_t core) const {
  const CoreMix& mix = launch_.mix;
  return fmt::format("{}core {}", mix.cubes == 0 ? "" : mix.IsCube(core) ? "cube " : "vector ", mix.IndexInKind(core));
}

std::string Journal::NameOfPair(uint32_t one, uint32_t other) const {
  return launch_.mix.cubes == 0 ? fmt::format("cores {} and {}", one, other) : NameOf(one) + " and " + NameOf(other);
}

void Journal::Stop(Ending ending) {
  cores_[core_].ending = ending;
  has_stopped_cores_ = true;
  fibres_.Abandon();
}

void Journal::StopOutOfBudget() {
  // One instruction can ask for any number of steps, and the other cores must not pay for those that it never took.
  steps_ = step_limit_;
  Stop(Ending::kOutOfBudget);
}

void Journal::Lose(const char* reason, const char* detail) {
  if (untested_.empty()) {
    NoteUntested(fmt::format(fmt::runtime(reason), detail) + ", so the rest of its run was not checked", Site());
  }
  Stop(Ending::kLost);
}

void Journal::StopNotCovered(const char* what) {
  if (!AnyEnded(Ending::kNotCovered)) {
    untested_ = std::string("it ") + what;
    untested_site_ = Site();
  }
  Stop(Ending::kNotCovered);
}

void Journal::LoseOrder(uint32_t site) {
  has_lost_order_ = true;
  NoteUntested(
      "one pipe waits for a flag that comes only after the core's other pipes have gone on, so its outputs and the "
      "order among its cores were not checked",
      site);
}

bool Journal::AnyEnded(Ending ending) const { return std::ranges::count(cores_, ending, &CoreRecord::ending) != 0; }

void Journal::Assume(const char* input) {
  if (std::exchange(cores_[core_].assumes, true) || !untested_.empty()) return;
  NoteUntested(
      fmt::format("its course depends on the contents of {}, which were taken to be zeros, so its outputs were "
                  "not checked; give the input a `value`",
                  input),
      Site());
}

bool Journal::AssumesValues() const { return std::ranges::any_of(cores_, &CoreRecord::assumes); }

bool Journal::IsComplete() const {
  return !has_lost_order_ && std::ranges::all_of(cores_, [](const CoreRecord& core) {
    return core.ending == Ending::kReturned && !core.assumes;
  });
}

void Journal::NoteUntested(std::string reason, uint32_t site) {
  if (!untested_.empty()) return;
  untested_ = std::move(reason);
  untested_site_ = site;
}

bool Journal::Wants(FindingKind kind, std::string_view rule, Severity severity) const {
  return std::ranges::none_of(
      faults_, [&](const Fault& kept) { return kept.kind == kind && kept.severity == severity && kept.rule == rule; });
}

void Journal::Report(Fault fault) {
  if (Wants(fault.kind, fault.rule, fault.severity)) faults_.push_back(std::move(fault));
}

bool Journal::HasError(FindingKind kind) const {
  return std::ranges::any_of(
      faults_, [&](const Fault& fault) { return fault.kind == kind && fault.severity == Severity::kError; });
}

std::vector<Fault> Journal::TakeFaults() {
  std::vector<Fault> faults;
  for (const Fault& fault : faults_) {
    if (fault.severity == Severity::kError || Wants(fault.kind, fault.rule)) faults.push_back(fault);
  }
  return faults;
}

uint32_t Journal::Suspect(Fault fault) {
  suspicions_.push_back(std::move(fault));
  return static_cast<uint32_t>(suspicions_.size() - 1);
}

std::string Journal::Describe(uint32_t region, Span span) const {
  const Region& described = launch_.regions[region];
  std::string text = fmt::format("bytes {} to {} of {}", span.begin, span.end, described.name);
  const int64_t element_bytes = described.element_bits / 8;
  if (element_bytes > 1 && span.begin % element_bytes == 0 && span.end % element_bytes == 0) {
    text += fmt::format(" (elements {} to {})", span.begin / element_bytes, span.end / element_bytes);
  }
  return text;
}

std::string Journal::PortOf(uint32_t region) const {
  const std::string& name = launch_.regions[region].name;
  return name.substr(0, name.find('['));
}

}  // namespace tilecheck::device
