#include "fuzzers/search/hooks/comparison_hooks.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace tilecheck {
namespace {

constexpr size_t kPlaces = 2048;
constexpr size_t kMaxStrings = 32;
constexpr size_t kMaxStringLength = 32;
// Beyond any size, and below the addresses that change from run to run.
constexpr int64_t kMaxMagnitude = int64_t{1} << 40;

// What a CANN status is compared with. Such a comparison only passes a verdict on.
constexpr int64_t kGraphFailed = -1;
// A loop over a long list must not pass for progress without end.
constexpr uint32_t kMaxMatchesPerPlace = 48;

struct Place {
  Comparison comparison;
  uint64_t time = 0;        // Of the latest comparison of unequal values.
  uint64_t match_time = 0;  // Of the latest one of equal values.
  uint32_t matches = 0;
};

using ShortString = std::array<char, kMaxStringLength + 1>;

// The hooks run before `main` and inside operators, so this needs no constructor and they allocate nothing.
struct Recording {
  bool on = false;
  uint64_t clock = 0;  // Counts comparisons, across recordings.
  uint64_t start = 0;
  uint32_t matches = 0;
  std::array<Place, kPlaces> places{};
  std::array<uint16_t, kPlaces> used{};
  size_t used_count = 0;
  std::array<std::array<ShortString, 2>, kMaxStrings> strings{};
  size_t string_count = 0;
};
constinit Recording recording;

enum class LeftSide : uint8_t { kVariable, kConstant };

bool IsModerate(int64_t value) { return value > -kMaxMagnitude && value < kMaxMagnitude; }

void Record(const void* caller, LeftSide side, int64_t left, int64_t right) {
  if (!recording.on) return;
  ++recording.clock;
  const auto address = reinterpret_cast<uintptr_t>(caller);
  const auto index = static_cast<uint16_t>(address / 4 % kPlaces);
  Place& place = recording.places[index];
  if (left == right) {
    if (side == LeftSide::kConstant || left == 0) return;
    if (std::exchange(place.match_time, recording.clock) <= recording.start) place.matches = 0;
    if (place.matches++ < kMaxMatchesPerPlace) ++recording.matches;
    return;
  }
  // A constant is no address, so it may be as large as INT64_MAX.
  if (!IsModerate(right) || (side == LeftSide::kVariable && !IsModerate(left))) return;
  if (place.time <= recording.start) recording.used[recording.used_count++ % kPlaces] = index;
  place.comparison = {left, right, address - 1};
  place.time = recording.clock;
}

void CopyPrintable(const void* from, size_t limit, ShortString& copy) {
  const auto* text = static_cast<const char*>(from);
  size_t length = 0;
  for (; length < std::min(limit, kMaxStringLength) && text[length] >= ' '; ++length) copy[length] = text[length];
  copy[length] = '\0';
}

// Called after the real comparison, so that a bad pointer is reported there. Reads no further than a terminator.
void RecordStrings(const void* left, const void* right, size_t limit = SIZE_MAX) {
  if (!recording.on) return;
  auto& [left_copy, right_copy] = recording.strings[recording.string_count++ % kMaxStrings];
  CopyPrintable(left, limit, left_copy);
  CopyPrintable(right, limit, right_copy);
}

bool IsStatusCheck(const Comparison& comparison) {
  return std::min(comparison.left, comparison.right) == kGraphFailed &&
         std::max(comparison.left, comparison.right) == 0;
}

}  // namespace

void StartRecordingComparisons() {
  recording.start = recording.clock;
  recording.matches = 0;
  recording.used_count = 0;
  recording.string_count = 0;
  recording.on = true;
}

ComparisonCounts StopRecordingComparisons() {
  recording.on = false;
  return {recording.clock - recording.start, recording.matches};
}

void CollectComparisons(Clues& clues) {
  const size_t count = std::min(recording.used_count, kPlaces);
  std::sort(recording.used.begin(), recording.used.begin() + count,
            [](uint16_t a, uint16_t b) { return recording.places[a].time < recording.places[b].time; });
  clues.comparisons.reserve(count);
  for (size_t i = 0; i < count; ++i) clues.comparisons.push_back(recording.places[recording.used[i]].comparison);
  // A rejection ends with each caller passing the status on.
  while (clues.comparisons.size() > 1 && IsStatusCheck(clues.comparisons.back())) clues.comparisons.pop_back();
  for (size_t i = 0; i < std::min(recording.string_count, kMaxStrings); ++i) {
    const auto& [left, right] = recording.strings[i];
    if (left[0] != '\0' || right[0] != '\0') clues.strings.emplace_back(left.data(), right.data());
  }
}

}  // namespace tilecheck

// libFuzzer's own use of comparisons serves its byte mutations, which never run, so these do not pass them on.
#define TILECHECK_COMPARISON_HOOK(name, side, Type)                                         \
  void __wrap___sanitizer_cov_trace_##name(Type left, Type right) {                         \
    tilecheck::Record(__builtin_return_address(0), tilecheck::LeftSide::side, left, right); \
  }
#define TILECHECK_IGNORED_HOOK(name, Type) \
  void __wrap___sanitizer_cov_trace_##name(Type, Type) {}

#define TILECHECK_STRING_HOOK(name, parameters, arguments, recorded) \
  int __real_##name parameters;                                      \
  int __wrap_##name parameters {                                     \
    const int order = __real_##name arguments;                       \
    if (order != 0) tilecheck::RecordStrings recorded;               \
    return order;                                                    \
  }

extern "C" {

TILECHECK_COMPARISON_HOOK(cmp4, kVariable, int32_t)
TILECHECK_COMPARISON_HOOK(cmp8, kVariable, int64_t)
TILECHECK_COMPARISON_HOOK(const_cmp4, kConstant, int32_t)
TILECHECK_COMPARISON_HOOK(const_cmp8, kConstant, int64_t)
TILECHECK_COMPARISON_HOOK(cmp2, kVariable, int16_t)
TILECHECK_COMPARISON_HOOK(const_cmp2, kConstant, int16_t)
TILECHECK_IGNORED_HOOK(cmp1, int8_t)
TILECHECK_IGNORED_HOOK(const_cmp1, int8_t)

// `cases` holds their number, their width, then their values. Successive runs see different ones.
void __wrap___sanitizer_cov_trace_switch(int64_t value, const int64_t* cases) {
  if (cases[0] == 0) return;
  const uint64_t turn = tilecheck::recording.clock % static_cast<uint64_t>(cases[0]);
  tilecheck::Record(__builtin_return_address(0), tilecheck::LeftSide::kConstant, cases[2 + turn], value);
}

// AddressSanitizer would tell libFuzzer of every string comparison in the process, at a sixth of the run's time.
void __wrap___sanitizer_weak_hook_memcmp(void*, const void*, const void*, size_t, int) {}
void __wrap___sanitizer_weak_hook_strcmp(void*, const char*, const char*, int) {}

TILECHECK_STRING_HOOK(strcmp, (const char* a, const char* b), (a, b), (a, b))
TILECHECK_STRING_HOOK(strcasecmp, (const char* a, const char* b), (a, b), (a, b))
TILECHECK_STRING_HOOK(strncmp, (const char* a, const char* b, size_t n), (a, b, n), (a, b, n))
TILECHECK_STRING_HOOK(memcmp, (const void* a, const void* b, size_t n), (a, b, n), (a, b, n))
TILECHECK_STRING_HOOK(bcmp, (const void* a, const void* b, size_t n), (a, b, n), (a, b, n))
// std::string::compare, with a C string and with another std::string.
TILECHECK_STRING_HOOK(_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareEPKc,
                      (const std::string* a, const char* b), (a, b), (a->c_str(), b))
TILECHECK_STRING_HOOK(_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE7compareERKS4_,
                      (const std::string* a, const std::string* b), (a, b), (a->c_str(), b->c_str()))

}  // extern "C"
