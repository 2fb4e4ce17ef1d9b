// Everything that one case made an operator do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/case.h"
#include "harness/model/finding.h"
#include "harness/model/kernel_run.h"
#include "harness/model/plan.h"

namespace tilecheck {

enum class Status : uint8_t { kAccepted, kRejected, kCrashed, kTimeout };

/// The operator function that decided the status.
enum class Stage : uint8_t { kInferShape, kTilingParse, kTiling };

/// With CANN's values.
enum class LogLevel : uint8_t { kDebug, kInfo, kWarning, kError };

struct LogLine {
  LogLevel level = LogLevel::kError;
  std::string location{};
  std::string text{};
  /// For a line that was printed and so names no place: the code addresses from which `location` is worked out.
  std::vector<uint64_t> stack{};

  /// Equal for the lines that one statement of the operator writes.
  std::string Origin() const;

  TILECHECK_FIELDS(level, location, text, stack)
};

struct Outcome {
  Status status = Status::kCrashed;
  Stage stage = Stage::kTiling;
  uint32_t return_code = 0;
  Plan plan{};                  ///< Meaningful when accepted.
  std::vector<Port> outputs{};  ///< The case's outputs, completed by InferShape.
  InputClass input_class = InputClass::kLegal;
  std::string contract_breach{};  ///< Why the input is out of contract, if it is.
  /// How near the case is to a real call. A search sets it, to steer by (harness/contract/relations/likelihood.h).
  Likelihood likelihood = Likelihood::kTypical;
  bool in_legal_domain = false;  ///< A TILECHECK_LEGAL domain that gives shapes holds the case.
  std::vector<LogLine> log{};
  std::vector<Finding> findings{};
  /// Set when tilecheck could not judge the case: the operator called an API that it does not implement.
  std::string unsupported{};
  /// Set when the case does not say enough to be run. Starts with the field's path.
  std::string incomplete{};

  std::vector<size_t> inputs_read{};       ///< The flat indexes of the inputs whose contents the operator asked for.
  std::vector<uint32_t> properties_run{};  ///< The properties whose domain held the case, by declaration order.
  std::optional<KernelRun> kernel{};       ///< Set if the kernel check looked at this outcome.

  Route route = Route::kGraph;  ///< The one that the call took.
  bool sets_atomic = false;     ///< Whether tiling set the atomic flag, or left it as the route starts it.
  bool read_unset = false;      ///< Only the patterned build tells this: it loaded a number that was never set.
  std::vector<std::string> variables_read{};  ///< The environment variables that the operator asked for.
  std::vector<std::string> groups_read{};     ///< The communication groups whose size it asked for.

  bool Accepted() const { return status == Status::kAccepted; }

  /// The first error that the operator logged, which is usually why it rejected the case.
  std::string Reason() const;

  TILECHECK_FIELDS(status, stage, return_code, plan, outputs, input_class, contract_breach, log, findings, unsupported,
                   incomplete, inputs_read, properties_run, likelihood, in_legal_domain, kernel, route, sets_atomic,
                   read_unset, variables_read, groups_read)
};

/// The status if it differs, else every difference between two accepted plans.
std::vector<Difference> Compare(const Outcome& before, const Outcome& after);

std::string ToString(Status status);
std::string ToString(Stage stage);
std::string ToString(LogLevel level);

/// Throws InputError for an unknown name.
LogLevel ParseLogLevel(std::string_view name);

}  // namespace tilecheck
