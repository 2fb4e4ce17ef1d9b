#include "harness/model/outcome.h"

#include "harness/model/enum_names.h"

namespace tilecheck {
namespace {

constexpr std::string_view kStatuses[] = {"accepted", "rejected", "crashed", "timeout"};
constexpr std::string_view kStages[] = {"InferShape", "TilingParse", "tiling"};
constexpr std::string_view kLevels[] = {"debug", "info", "warning", "error"};

}  // namespace

std::string LogLine::Origin() const {
  std::string origin = location;
  for (const uint64_t address : stack) origin += '@' + std::to_string(address);
  return origin;
}

std::string Outcome::Reason() const {
  const auto line = std::ranges::find(log, LogLevel::kError, &LogLine::level);
  return line == log.end() ? "" : line->text;
}

std::vector<Difference> Compare(const Outcome& before, const Outcome& after) {
  if (before.status != after.status) return {{"status", ToString(before.status), ToString(after.status)}};
  return before.Accepted() ? Compare(before.plan, after.plan) : std::vector<Difference>{};
}

std::string ToString(Status status) { return NameOfEnum(status, kStatuses); }
std::string ToString(Stage stage) { return NameOfEnum(stage, kStages); }
std::string ToString(LogLevel level) { return NameOfEnum(level, kLevels); }
LogLevel ParseLogLevel(std::string_view name) { return ParseEnum<LogLevel>("log level", name, kLevels); }

}  // namespace tilecheck
