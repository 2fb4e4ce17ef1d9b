// Takes the place of UBSan's handlers, through the linker's --wrap. UBSan's own report a site once per process and
// cannot leave the call, so one out-of-contract input would hide every legal one after it.
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <map>
#include <string>

#include "tools/runners/worker/fault_trap.h"
#include "tools/runners/worker/wrap_watch.h"

namespace tilecheck {
namespace {

// The records that clang emits for each check.
struct Position {
  const char* file;
  uint32_t line;
  uint32_t column;
};

struct Type {
  uint16_t kind;
  uint16_t info;  // For an integer: log2 of its width, then a bit for signedness.
  char name[1];
};

struct Check {
  Position position;
  const Type* first;
  const Type* second;
};

struct NullCheck {
  Position position;
  const Type* type;
  uint8_t log_alignment;
  uint8_t use;  // 0 for a load, 1 for a store.
};

std::string Show(const Type& type, uintptr_t value) {
  const unsigned bits = 1U << (type.info >> 1U);
  if (type.kind != 0 || bits > 64) return "a value";
  if ((type.info & 1U) == 0) return std::to_string(value);
  return std::to_string(static_cast<int64_t>(value << (64 - bits)) >> (64 - bits));
}

bool IsNegative(const Type& type, uintptr_t value) {
  const unsigned bits = 1U << (type.info >> 1U);
  return type.kind == 0 && bits <= 64 && (type.info & 1U) != 0 && (value >> (bits - 1) & 1U) != 0;
}

Fault At(const Position& position, Caller caller, FindingKind kind, const std::string& message) {
  return {.kind = kind, .message = message.c_str(), .file = position.file, .line = position.line, .caller = caller};
}

// The message is copied to the stack, since nothing on the heap is freed when the call is left.
[[noreturn]] void Fatal(const Position& position, Caller caller, FindingKind kind, std::string message) {
  char text[400];
  std::snprintf(text, sizeof text, "%s", message.c_str());
  Fault fault = At(position, caller, kind, message);
  fault.message = text;
  std::string().swap(message);
  ReportFatalFault(fault);
}

// The bounds check also fires on `rows[0] + n`, which walks an array of arrays as a flat one. That accesses nothing,
// and ASan still sees whether a later access leaves the object. Only the source tells it from a subscript: the
// position is then that of the operator.
bool IsPointerArithmetic(const Position& position) {
  static std::map<const Position*, bool> known;
  const auto [site, fresh] = known.try_emplace(&position, false);
  if (!fresh) return site->second;
  std::ifstream source(position.file);
  std::string line;
  for (uint32_t number = 0; number < position.line; ++number) std::getline(source, line);
  return site->second = position.column - 1 < line.size() &&
                        (line[position.column - 1] == '+' || line[position.column - 1] == '-');
}

void Overflow(const Check* check, uintptr_t left, const char* operation, uintptr_t right, Caller caller) {
  if (!IsFirstReport(check)) return;
  const Type& type = *check->first;
  const std::string message = Show(type, left) + operation + Show(type, right) + " overflows " + type.name;
  Fault fault = At(check->position, caller, FindingKind::kOverflow, message);
  if (IsNegative(type, left)) fault.circumstances.Add(Circumstance::kNegativeNumber);
  ReportFault(fault);
}

bool IsUnsigned(const Type& type) { return type.kind == 0 && (type.info & 1U) == 0; }

unsigned BitsOf(const Type& type) { return 1U << (type.info >> 1U); }

void Subtracted(const Type& type, uintptr_t left, uintptr_t right) {
  if (BitsOf(type) <= 64) NoteNegativeDifference((left - right) & (UINT64_MAX >> (64 - BitsOf(type))));
}

// Operands of more than 64 bits come as pointers, and no size wraps them.
void Wrap(const Check* check, uintptr_t left, UnsignedWrap::Operation operation, uintptr_t right, Caller caller) {
  const Type& type = *check->first;
  const Position& position = check->position;
  if (BitsOf(type) > 64 || !InOperatorCall()) return;
  if (!IsFaultyWrap({operation, BitsOf(type), left, right}, position.file, {position.line, position.column}) ||
      !IsFirstReport(check))
    return;
  const char* sign = operation == UnsignedWrap::Operation::kSum ? " + " : " * ";
  const std::string message = Show(type, left) + sign + Show(type, right) + " wraps around in " + type.name;
  Fault fault = At(position, caller, FindingKind::kOverflow, message);
  fault.subject = kUnsignedWrap;
  ReportFault(fault);
}

}  // namespace

#define TILECHECK_CALLER \
  (tilecheck::Caller{__builtin_return_address(0), *static_cast<void**>(__builtin_frame_address(0))})

extern "C" {

void __wrap___ubsan_handle_add_overflow(const Check* check, uintptr_t left, uintptr_t right) {
  if (IsUnsigned(*check->first)) return Wrap(check, left, UnsignedWrap::Operation::kSum, right, TILECHECK_CALLER);
  Overflow(check, left, " + ", right, TILECHECK_CALLER);
}

void __wrap___ubsan_handle_sub_overflow(const Check* check, uintptr_t left, uintptr_t right) {
  if (IsUnsigned(*check->first)) return Subtracted(*check->first, left, right);
  Overflow(check, left, " - ", right, TILECHECK_CALLER);
}

void __wrap___ubsan_handle_mul_overflow(const Check* check, uintptr_t left, uintptr_t right) {
  if (IsUnsigned(*check->first)) return Wrap(check, left, UnsignedWrap::Operation::kProduct, right, TILECHECK_CALLER);
  Overflow(check, left, " * ", right, TILECHECK_CALLER);
}

void __wrap___ubsan_handle_negate_overflow(const Check* check, uintptr_t value) {
  if (IsUnsigned(*check->first)) return Subtracted(*check->first, 0, value);
  Overflow(check, 0, " - ", value, TILECHECK_CALLER);
}

void __wrap___ubsan_handle_divrem_overflow(const Check* check, uintptr_t left, uintptr_t right) {
  Fatal(check->position, TILECHECK_CALLER, right == 0 ? FindingKind::kDivisionByZero : FindingKind::kOverflow,
        Show(*check->first, left) + (right == 0 ? " is divided by zero" : " / -1 overflows"));
}

void __wrap___ubsan_handle_shift_out_of_bounds(const Check* check, uintptr_t /*value*/, uintptr_t distance) {
  if (!IsFirstReport(check)) return;
  ReportFault(At(check->position, TILECHECK_CALLER, FindingKind::kOverflow,
                 std::string("a value of ") + check->first->name + " is shifted by " + Show(*check->second, distance)));
}

void __wrap___ubsan_handle_float_cast_overflow(const Check* check, uintptr_t /*value*/) {
  if (!IsFirstReport(check)) return;
  ReportFault(At(check->position, TILECHECK_CALLER, FindingKind::kOverflow,
                 std::string("a floating-point value is outside the range of ") + check->second->name));
}

void __wrap___ubsan_handle_implicit_conversion(const Check* check, uintptr_t from, uintptr_t to) {
  if (!IsFirstReport(check)) return;
  const std::string message =
      Show(*check->first, from) + " becomes " + Show(*check->second, to) + " when narrowed to " + check->second->name;
  Fault fault = At(check->position, TILECHECK_CALLER, FindingKind::kTruncation, message);
  if (IsNegative(*check->first, from)) fault.circumstances.Add(Circumstance::kNegativeNumber);
  // `--i` and `++i` on a short unsigned counter are computed as int, and may be meant to wrap there and back.
  const unsigned bits = 1U << (check->second->info >> 1U);
  const bool short_unsigned =
      bits < 32 && (check->second->info & 1U) == 0 && std::string(check->first->name) == "'int'";
  if (short_unsigned && (static_cast<int32_t>(from) == -1 || from == uintptr_t{1} << bits))
    fault.severity = Severity::kWarning;
  ReportFault(fault);
}

void __wrap___ubsan_handle_out_of_bounds(const Check* check, uintptr_t index) {
  if (IsPointerArithmetic(check->position)) return;
  Fatal(check->position, TILECHECK_CALLER, FindingKind::kMemory,
        "index " + Show(*check->second, index) + " is out of bounds for " + check->first->name);
}

// Taking a reference or calling a method through null does no harm until something is read, so that only warns.
void __wrap___ubsan_handle_type_mismatch_v1(const NullCheck* check, uintptr_t /*address*/) {
  if (check->use <= 1) {
    Fatal(check->position, TILECHECK_CALLER, FindingKind::kNull,
          std::string(check->use == 0 ? "read of " : "write of ") + check->type->name + " through a null pointer");
  }
  if (!IsFirstReport(check)) return;
  const std::string message = std::string("a null pointer is used as ") + check->type->name;
  Fault fault = At(check->position, TILECHECK_CALLER, FindingKind::kNull, message);
  fault.severity = Severity::kWarning;
  fault.subject = "reference";
  ReportFault(fault);
}

void __wrap___ubsan_handle_missing_return(const Position* position) {
  ReportFatalFault({.kind = FindingKind::kCrash,
                    .message = "the function ends without returning a value",
                    .file = position->file,
                    .line = position->line,
                    .caller = TILECHECK_CALLER,
                    .fell_off_end = true});
}

void __wrap___ubsan_handle_builtin_unreachable(const Position* position) {
  Fatal(*position, TILECHECK_CALLER, FindingKind::kCrash, "code that is marked unreachable was reached");
}

}  // extern "C"

}  // namespace tilecheck
