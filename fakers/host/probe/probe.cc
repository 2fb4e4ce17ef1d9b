#include "fakers/host/probe/probe.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "fakers/host/probe/observer.h"

namespace tilecheck::probe {
namespace {

// Global because CANN's interfaces pass nothing that could carry it.
Observer* current = nullptr;

std::function<void()>& LastAction() {
  static std::function<void()> action;
  return action;
}

}  // namespace

Observer* Observe(Observer* observer) { return std::exchange(current, observer); }

Observer* CurrentObserver() { return current; }

void BufferTooSmall(const void* address, size_t needed, DataExtent extent) {
  if (current != nullptr) current->OnBufferTooSmall(address, needed, extent);
}

void BeforeUnsupportedAborts(std::function<void()> action) { LastAction() = std::move(action); }

bool LogEnabled(int level) {
  return level >= static_cast<int>(current != nullptr ? current->log_level : LogLevel::kError);
}

void LogV(int level, const char* file, int line, const char* format, va_list arguments) {
  if (!LogEnabled(level)) return;
  char text[1024] = "";  // CANN's log cuts a line here too.
  std::vsnprintf(text, sizeof text, format, arguments);
  if (current != nullptr) return current->OnLog(static_cast<LogLevel>(std::min(level, 3)), file, line, text);
  std::fprintf(stderr, "[error] %s:%d: %s\n", file, line, text);
}

void Log(int level, const char* file, int line, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  LogV(level, file, line, format, arguments);
  va_end(arguments);
}

void Unsupported(const char* api) {
  if (current != nullptr) current->OnUnsupported(api);
  std::fprintf(stderr, "tilecheck does not implement %s\n", api);
  if (LastAction()) LastAction()();
  std::abort();
}

void AttributeRead(size_t index, AttrRead read) {
  if (current != nullptr) current->OnAttributeRead(index, read);
}

void DataRead(const void* tensor) {
  if (current != nullptr) current->OnDataRead(tensor);
}

void ZeroDivisor(const char* helper) {
  if (current != nullptr) current->OnZeroDivisor(helper);
}

const int64_t& DimPastRank(const int64_t* dims, size_t rank, size_t index, const int64_t& usual) {
  const int64_t* stand_in = current != nullptr ? current->OnDimPastRank({dims, rank}, index) : nullptr;
  return stand_in != nullptr ? *stand_in : usual;
}

void OutputSet(PlanOutput output, uint64_t value, const void* caller) {
  if (current != nullptr) current->OnOutputSet(output, value, caller);
}

void StructPlaced(const void* address, size_t size, const void* marker) {
  if (WantsLayout()) current->OnStructPlaced(address, size, marker);
}

bool WantsLayout() { return current != nullptr && current->wants_layout; }

void FieldPlaced(const void* address, const char* name, int32_t data_type, size_t count) {
  if (WantsLayout()) current->OnFieldPlaced(address, name, static_cast<DataType>(data_type), count);
}

}  // namespace tilecheck::probe
