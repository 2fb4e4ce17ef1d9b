// Calls an operator's code under the guard, and turns what the probes report meanwhile into the outcome.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "fakers/host/executor/data_layout.h"
#include "fakers/host/executor/executor.h"
#include "fakers/host/executor/node.h"
#include "fakers/host/executor/output_setters.h"
#include "fakers/host/executor/refusals.h"
#include "fakers/host/probe/observer.h"

namespace tilecheck {

class Watcher final : private probe::Observer {
 public:
  /// Borrows all three. `tiling_dependencies` has a bit for each input of TilingInputsDataDependency. It is
  /// nothing for an operator whose only way to declare that it reads an input's contents is its OpDef.
  Watcher(const OpSignature& signature, const Node& node, CallGuard& guard, std::optional<uint64_t> tiling_dependencies)
      : signature_(signature), node_(node), guard_(guard), tiling_dependencies_(tiling_dependencies) {}

  /// Starts a run, clearing the log and the findings of `outcome`. Borrows both until the next.
  void Begin(const Case& bound_case, const RunOptions& options, Outcome& outcome);

  /// Calls `function`, which returns a CANN status, and sets the outcome's stage, status and return code.
  /// True if it returned success.
  template <class Function>
  bool Call(Stage stage, Function function) {
    auto call = [&] { outcome_->return_code = function(); };
    return Call(stage, [](void* erased) { (*static_cast<decltype(call)*>(erased))(); }, &call);
  }

  /// Takes back the log lines after the first `count`.
  void TruncateLog(size_t count);

  const std::vector<size_t>& InputsRead() const { return inputs_read_; }
  /// The name of an input without a value whose contents tiling asked for, or "".
  const std::string& ValueMissed() const { return value_missed_; }
  const std::vector<Placement>& Placements() const { return placements_; }
  const OutputSetters& Setters() const { return setters_; }
  bool FellOffEnd() const { return guard_.FellOffEnd(); }
  Refusals& Limits() { return refusals_; }

 private:
  /// The kind, the operator's call site, the attribute or input, and how it was read.
  using Site = std::tuple<FindingKind, const void*, size_t, uint32_t>;

  bool Call(Stage stage, void (*function)(void*), void* argument);

  void OnLog(LogLevel level, const char* file, int line, std::string_view text) override;
  void OnUnsupported(const char* api) override;
  void OnAttributeRead(size_t index, probe::AttrRead read) override;
  void OnDataRead(const void* tensor) override;
  void OnZeroDivisor(const char* helper) override;
  const int64_t* OnDimPastRank(std::span<const int64_t> dims, size_t index) override;
  void OnOutputSet(probe::PlanOutput output, uint64_t value, const void* caller) override;
  void OnStructPlaced(const void* address, size_t size, const void* marker) override;
  void OnFieldPlaced(const void* address, const char* name, DataType type, size_t count) override;
  void OnBufferTooSmall(const void* address, size_t needed, probe::DataExtent extent) override;
  void OnPrinted(std::string_view text) override;
  void OnVariableRead(const char* name) override;
  void OnGroupRead(const char* name) override;

  /// Logs the line that has been printed, at the level that its words claim.
  void EndPrintedLine();
  /// How bad it is that tiling reads the contents of this input on the outcome's route; nothing if it may.
  std::optional<Severity> JudgeDataRead(size_t port) const;

  /// False if this call has reported the same already.
  bool FirstInCall(FindingKind kind, size_t index);
  /// Adds the site's finding, calling `describe` and walking the stack only the first time that the site is seen.
  template <class Describe>
  void Report(const Site& site, Describe describe);

  const OpSignature& signature_;
  const Node& node_;
  CallGuard& guard_;
  std::optional<uint64_t> tiling_dependencies_;
  const Case* case_ = nullptr;
  Outcome* outcome_ = nullptr;

  std::vector<size_t> inputs_read_;
  std::string value_missed_;
  std::optional<int64_t> dim_past_rank_;
  std::vector<Placement> placements_;
  OutputSetters setters_{guard_};
  Refusals refusals_;
  std::string printing_;      ///< The line that is being printed.
  std::string last_printed_;  ///< The call's last line that claims no level, which may be why it rejects the case.
  std::vector<std::pair<FindingKind, size_t>> reported_;
  std::map<Site, Finding> sites_;
  // Taken from earlier outcomes for the sake of their allocations.
  std::vector<LogLine> spare_lines_;
  std::vector<Finding> spare_findings_;
};

}  // namespace tilecheck
