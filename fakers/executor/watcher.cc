#include "fakers/executor/watcher.h"

#include <fmt/format.h>

#include <algorithm>

#include "fakers/executor/attribute_reads.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxLogLines = 1000;

template <class T>
void Recycle(std::vector<T>& items, size_t keep, std::vector<T>& spares) {
  for (; items.size() > keep; items.pop_back()) spares.push_back(std::move(items.back()));
}

// The new item holds stale values.
template <class T>
T& AddRecycled(std::vector<T>& items, std::vector<T>& spares) {
  if (spares.empty()) return items.emplace_back();
  items.push_back(std::move(spares.back()));
  spares.pop_back();
  return items.back();
}

}  // namespace

void Watcher::Begin(const Case& bound_case, const RunOptions& options, Outcome& outcome) {
  case_ = &bound_case;
  outcome_ = &outcome;
  log_level = options.log_level;
  wants_layout = options.decode_fields;
  inputs_read_.clear();
  value_missed_.clear();
  dim_past_rank_ = options.dim_past_rank;
  placements_.clear();
  setters_.Begin();
  TruncateLog(0);
  // Others add findings too, and keeping those would look like a leak in the operator.
  Recycle(outcome.findings, 0, spare_findings_);
  if (spare_findings_.size() > sites_.size()) spare_findings_.resize(sites_.size());
}

void Watcher::TruncateLog(size_t count) { Recycle(outcome_->log, count, spare_lines_); }

bool Watcher::Call(Stage stage, void (*function)(void*), void* argument) {
  reported_.clear();
  outcome_->stage = stage;
  outcome_->status = Status::kCrashed;
  outcome_->return_code = 0;
  probe::Observer* const before = probe::Observe(this);
  const bool returned = guard_.Call(function, argument, *outcome_);
  probe::Observe(before);
  if (returned) outcome_->status = outcome_->return_code == 0 ? Status::kAccepted : Status::kRejected;
  return outcome_->Accepted();
}

bool Watcher::FirstInCall(FindingKind kind, size_t index) {
  const std::pair key(kind, index);
  if (std::ranges::find(reported_, key) != reported_.end()) return false;
  reported_.push_back(key);
  return true;
}

template <class Describe>
void Watcher::Report(const Site& site, Describe describe) {
  auto known = sites_.find(site);
  if (known == sites_.end()) {
    Finding finding = describe();
    finding.kind = std::get<FindingKind>(site);
    finding.stack = guard_.Stack();
    known = sites_.emplace(site, std::move(finding)).first;
  }
  AddRecycled(outcome_->findings, spare_findings_) = known->second;
}

void Watcher::OnLog(LogLevel level, const char* file, int line, std::string_view text) {
  // Errors get room of their own, so that a flood of debug lines cannot hide the reason for a rejection.
  if (outcome_->log.size() >= (level == LogLevel::kError ? 2 : 1) * kMaxLogLines) return;
  LogLine& entry = AddRecycled(outcome_->log, spare_lines_);
  entry.level = level;
  entry.text = text;
  entry.location = file;
  entry.location += ':';
  entry.location += fmt::format_int(line).c_str();
}

void Watcher::OnUnsupported(const char* api) {
  outcome_->unsupported = api;
  guard_.Abandon();
}

// The probes forward by tail call, so the return address here lies in the operator.
void Watcher::OnAttributeRead(size_t index, probe::AttrRead read) {
  const void* const caller = __builtin_return_address(0);
  const auto& attrs = case_->attrs;
  if (index >= attrs.size()) {
    if (!FirstInCall(FindingKind::kAttribute, 2 * attrs.size())) return;
    return Report({FindingKind::kAttribute, caller, index, static_cast<uint32_t>(attrs.size()) << 24 | 0xffffff}, [&] {
      return Finding{.severity = Severity::kWarning,
                     .message = fmt::format("attribute {} is read, but the node has only {}", index, attrs.size()),
                     .subject = fmt::format("#{}", index)};
    });
  }
  const AttrType stored = TypeOf(attrs[index].value);
  const auto severity = JudgeRead(stored, read);
  if (!severity || !FirstInCall(FindingKind::kAttribute, 2 * index + static_cast<size_t>(*severity))) return;
  const uint32_t how = read.size << 12 | static_cast<uint32_t>(read.as) << 8 | static_cast<uint32_t>(stored);
  Report({FindingKind::kAttribute, caller, index, how}, [&] {
    const std::string name = attrs[index].name.empty() ? fmt::format("#{}", index) : attrs[index].name;
    return Finding{
        .severity = *severity,
        .message = fmt::format("attribute {} has type {}, but is read as {}", name, ToString(stored), ToString(read)),
        .subject = name};
  });
}

void Watcher::OnDataRead(const void* tensor) {
  const void* const caller = __builtin_return_address(0);
  const auto flat = node_.InputAt(tensor);
  if (!flat) return;
  if (std::ranges::find(inputs_read_, *flat) == inputs_read_.end()) inputs_read_.push_back(*flat);
  if (outcome_->stage != Stage::kTiling) return;

  size_t port = 0;
  size_t instance = *flat;
  while (instance >= case_->inputs[port].tensors.size()) instance -= case_->inputs[port++].tensors.size();
  const auto name = [&] {
    return case_->inputs[port].name.empty() ? fmt::format("#{}", port) : case_->inputs[port].name;
  };
  if (!case_->inputs[port].tensors[instance].value) {
    if (value_missed_.empty()) value_missed_ = name();
    return;
  }
  // Without an OpDef, a case that gives each tensor by position does not say which IR input it belongs to.
  if (port >= signature_.inputs.size()) return;
  const PortSpec& spec = signature_.inputs[port];
  if (tiling_dependencies_ ? port < 64 && (*tiling_dependencies_ >> port & 1) != 0 : spec.NeedsValue()) return;
  if (!FirstInCall(FindingKind::kUndeclaredData, port)) return;
  Report({FindingKind::kUndeclaredData, caller, port, 0}, [&] {
    // With ValueDepend the single-operator API brings the contents to the host, so only graphs go wrong. InferShape's
    // dependency serves graphs of dynamic shapes too, but does not keep a static one from tiling when it is compiled.
    return Finding{
        .severity = spec.NeedsValue() ? Severity::kWarning : Severity::kError,
        .message = fmt::format("tiling reads the contents of {}, which a graph {}leaves on the device: {}", name(),
                               spec.data_dependency ? "of static shapes " : "",
                               tiling_dependencies_ ? fmt::format("register TilingInputsDataDependency({{{}}})", port)
                                                    : "add ValueDepend to the input"),
        .subject = name()};
  });
}

// The helper may be a function of its own that many lines call, so its return address identifies no site.
void Watcher::OnZeroDivisor(const char* helper) {
  if (!FirstInCall(FindingKind::kZeroDivisor, 0)) return;
  outcome_->findings.push_back(
      {.kind = FindingKind::kZeroDivisor,
       .severity = Severity::kWarning,
       .message = fmt::format("{} was given a divisor of 0, which it answers without failing", helper),
       .subject = helper,
       .stack = guard_.Stack()});
}

// Operators copy shapes, so a tensor is known by its dims. A shape that the operator has built itself is its own
// affair.
const int64_t* Watcher::OnDimPastRank(std::span<const int64_t> dims, size_t index) {
  const auto has_these_dims = [&](const Port& port) {
    return std::ranges::any_of(port.tensors, [&](const Tensor& tensor) {
      return !tensor.infer_shape &&
             (std::ranges::equal(tensor.shape, dims) || std::ranges::equal(tensor.OriginShape(), dims));
    });
  };
  const std::vector<Port>& ports =
      std::ranges::any_of(case_->inputs, has_these_dims) ? case_->inputs : outcome_->outputs;
  const auto port = std::ranges::find_if(ports, has_these_dims);
  if (port == ports.end()) return nullptr;
  if (FirstInCall(FindingKind::kDimPastRank, 0)) {
    const std::string name = port->name.empty() ? fmt::format("#{}", port - ports.begin()) : port->name;
    outcome_->findings.push_back(
        {.kind = FindingKind::kDimPastRank,
         .severity = Severity::kWarning,
         .message = fmt::format("dim {} of {} is read, but its rank is {}", index, name, dims.size()),
         .subject = name,
         .stack = guard_.Stack()});
  }
  return dim_past_rank_ ? &*dim_past_rank_ : nullptr;
}

void Watcher::OnOutputSet(probe::PlanOutput output, uint64_t value, const void* caller) {
  setters_.Note(output, value, caller);
}

void Watcher::OnStructPlaced(const void* address, size_t size, const void* marker) {
  placements_.push_back({reinterpret_cast<uintptr_t>(address), size, marker});
}

void Watcher::OnFieldPlaced(const void* address, const char* name, DataType type, size_t count) {
  const FieldLayout field{name != nullptr ? name : "", type, 0, std::max<size_t>(count, 1), count > 0};
  placements_.push_back({reinterpret_cast<uintptr_t>(address), field.ByteSize(), nullptr, field});
}

}  // namespace tilecheck
