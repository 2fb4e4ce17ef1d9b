#include "fakers/host/executor/watcher.h"

#include <fmt/format.h>

#include <algorithm>

#include "fakers/host/executor/attribute_reads.h"
#include "fakers/host/log/printed_output.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxLogLines = 1000;
constexpr size_t kMaxPrintedColumns = 1024;

void AddOnce(std::vector<std::string>& names, const char* name) {
  if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
}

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
  running_case = case_ = &bound_case;
  outcome_ = &outcome;
  log_level = options.log_level;
  wants_layout = options.decode_fields;
  outcome.sets_atomic = false;
  outcome.variables_read.clear();
  outcome.groups_read.clear();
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
  last_printed_.clear();
  probe::Observer* const before = probe::Observe(this);
  const bool returned = guard_.Call(function, argument, *outcome_);
  probe::Observe(before);
  if (returned) outcome_->status = outcome_->return_code == 0 ? Status::kAccepted : Status::kRejected;
  if (!printing_.empty()) EndPrintedLine();
  if (outcome_->status == Status::kRejected && !last_printed_.empty() && outcome_->Reason().empty()) {
    OnLog(LogLevel::kError, "", 0, last_printed_);
  }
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
  entry.stack.clear();
  if (*file == '\0') {
    if (level == LogLevel::kError) entry.stack = guard_.Stack();
    return;
  }
  entry.location += ':';
  entry.location += fmt::format_int(line).c_str();
}

void Watcher::OnPrinted(std::string_view text) {
  for (const char c : text) {
    if (c == '\n') {
      EndPrintedLine();
    } else if (printing_.size() < kMaxPrintedColumns) {
      printing_ += c;
    }
  }
}

void Watcher::EndPrintedLine() {
  const std::string_view line = Trim(printing_);
  const std::optional<LogLevel> level = LevelOfPrintedLine(line);
  if (!line.empty() && (!level || level == LogLevel::kWarning)) last_printed_ = line;
  if (!line.empty() && level.value_or(LogLevel::kInfo) >= log_level)
    OnLog(level.value_or(LogLevel::kInfo), "", 0, line);
  printing_.clear();
}

void Watcher::OnVariableRead(const char* name) { AddOnce(outcome_->variables_read, name); }
void Watcher::OnGroupRead(const char* name) { AddOnce(outcome_->groups_read, name); }

void Watcher::OnBufferTooSmall(const void* address, size_t needed, probe::DataExtent extent) {
  refusals_.NoteData(address, needed, extent);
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
  const bool is_double = stored == AttrType::kFloat && node_.IsDouble(index);
  const auto severity = is_double ? JudgeReadOfDouble(read) : JudgeRead(stored, read);
  if (!severity || !FirstInCall(FindingKind::kAttribute, 2 * index + static_cast<size_t>(*severity))) return;
  const uint32_t how =
      uint32_t{is_double} << 23 | read.size << 12 | static_cast<uint32_t>(read.as) << 8 | static_cast<uint32_t>(stored);
  Report({FindingKind::kAttribute, caller, index, how}, [&] {
    const std::string name = attrs[index].name.empty() ? fmt::format("#{}", index) : attrs[index].name;
    return Finding{
        .severity = *severity,
        .message = fmt::format("attribute {} has type {}, but is read as {}", name,
                               is_double ? "double, as its aclnn wrapper passes it" : ToString(stored), ToString(read)),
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
  const std::optional<Severity> severity = JudgeDataRead(port);
  if (!severity || !FirstInCall(FindingKind::kUndeclaredData, port)) return;
  const Route route = outcome_->route;
  Report({FindingKind::kUndeclaredData, caller, port, static_cast<uint32_t>(route)}, [&] {
    const bool in_graph = route == Route::kGraph;
    const char* who = !in_graph ? "aclnn" : spec.data_dependency ? "a graph of static shapes" : "a graph";
    return Finding{
        .severity = *severity,
        .message = fmt::format("tiling reads the contents of {}, which {} leaves on the device: {}", name(), who,
                               in_graph && tiling_dependencies_
                                   ? fmt::format("register TilingInputsDataDependency({{{}}})", port)
                                   : "add ValueDepend to the input"),
        .subject = name()};
  });
}

std::optional<Severity> Watcher::JudgeDataRead(size_t port) const {
  const PortSpec& spec = signature_.inputs[port];
  switch (outcome_->route) {
    case Route::kGraph:
      if (tiling_dependencies_ ? port < 64 && (*tiling_dependencies_ >> port & 1) != 0 : spec.NeedsValue()) break;
      // ValueDepend alone serves aclnn. InferShape's dependency serves graphs of dynamic shapes too, but does not keep
      // a static one from tiling when it is compiled.
      return spec.NeedsValue() ? Severity::kWarning : Severity::kError;
    case Route::kAclnn:
      if (spec.value_depend || spec.scalar) break;
      // A wrapper around the generated function may hand it a tensor on the host, as a registration suggests.
      return spec.data_dependency ? Severity::kWarning : Severity::kError;
    case Route::kHandWritten:
      if (spec.NeedsValue()) break;
      return Severity::kWarning;  // Only the wrapper knows where the tensor lies.
    case Route::kDirect: break;
  }
  return std::nullopt;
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
    outcome_->findings.push_back({.kind = FindingKind::kDimPastRank,
                                  .severity = Severity::kWarning,
                                  .message = fmt::format("dim {} of {} is read, but its rank is {}",
                                                         static_cast<ptrdiff_t>(index), name, dims.size()),
                                  .subject = name,
                                  .stack = guard_.Stack()});
  }
  return dim_past_rank_ ? &*dim_past_rank_ : nullptr;
}

void Watcher::OnOutputSet(probe::PlanOutput output, uint64_t value, const void* caller) {
  if (output == probe::PlanOutput::kAtomic) outcome_->sets_atomic = true;
  if (output == probe::PlanOutput::kWorkspaces) refusals_.NoteWorkspaces(value);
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
