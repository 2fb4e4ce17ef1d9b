#include "fuzzers/hooks/comparison_hooks.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace tilecheck {
namespace {

constexpr size_t kPlaces = 2048;
constexpr size_t kMaxStrings = 32;
constexpr size_t kMaxStringLength = 32;
// Beyond any size, and below the addresses that change from run to run.
constexpr int64_t kMaxMagnitude = int64_t{1} << 40;

struct Place {
  Comparison comparison;
  uint64_t time = 0;
};

// The hooks run before `main` and inside operators, so this needs no constructor and they allocate nothing.
struct Recording {
  bool on = false;
  uint64_t clock = 0;  // Counts comparisons, across recordings.
  uint64_t start = 0;
  std::array<Place, kPlaces> places{};
  std::array<uint16_t, kPlaces> used{};
  size_t used_count = 0;
  std::array<std::array<char, kMaxStringLength + 1>, kMaxStrings> strings{};
  size_t string_count = 0;
};
constinit Recording recording;

bool IsModerate(int64_t value) { return value > -kMaxMagnitude && value < kMaxMagnitude; }

void Record(const void* caller, int64_t left, int64_t right) {
  if (!recording.on) return;
  ++recording.clock;
  if (left == right || !IsModerate(left) || !IsModerate(right)) return;
  const auto index = static_cast<uint16_t>(reinterpret_cast<uintptr_t>(caller) / 4 % kPlaces);
  Place& place = recording.places[index];
  if (place.time <= recording.start) recording.used[recording.used_count++ % kPlaces] = index;
  place = {{left, right}, recording.clock};
}

// Called after the real comparison, so that a bad pointer is reported there. Reads no further than a terminator.
void RecordStrings(const void* left, const void* right, size_t limit = SIZE_MAX) {
  if (!recording.on) return;
  for (const void* side : {left, right}) {
    const auto* text = static_cast<const char*>(side);
    auto& copy = recording.strings[recording.string_count++ % kMaxStrings];
    size_t length = 0;
    for (; length < std::min(limit, kMaxStringLength) && text[length] >= ' '; ++length) copy[length] = text[length];
    copy[length] = '\0';
  }
}

}  // namespace

void StartRecordingComparisons() {
  recording.start = recording.clock;
  recording.used_count = 0;
  recording.string_count = 0;
  recording.on = true;
}

uint64_t StopRecordingComparisons() {
  recording.on = false;
  return recording.clock - recording.start;
}

void CollectComparisons(Clues& clues) {
  const size_t count = std::min(recording.used_count, kPlaces);
  std::sort(recording.used.begin(), recording.used.begin() + count,
            [](uint16_t a, uint16_t b) { return recording.places[a].time < recording.places[b].time; });
  clues.comparisons.reserve(count);
  for (size_t i = 0; i < count; ++i) clues.comparisons.push_back(recording.places[recording.used[i]].comparison);
  for (size_t i = 0; i < std::min(recording.string_count, kMaxStrings); ++i) {
    if (recording.strings[i][0] != '\0') clues.strings.emplace_back(recording.strings[i].data());
  }
}

}  // namespace tilecheck

// libFuzzer's own use of comparisons serves its byte mutations, which never run, so these do not pass them on.
#define TILECHECK_COMPARISON_HOOK(name, Type)                       \
  void __wrap___sanitizer_cov_trace_##name(Type left, Type right) { \
    tilecheck::Record(__builtin_return_address(0), left, right);    \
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

TILECHECK_COMPARISON_HOOK(cmp4, int32_t)
TILECHECK_COMPARISON_HOOK(cmp8, int64_t)
TILECHECK_COMPARISON_HOOK(const_cmp4, int32_t)
TILECHECK_COMPARISON_HOOK(const_cmp8, int64_t)
TILECHECK_COMPARISON_HOOK(cmp2, int16_t)
TILECHECK_COMPARISON_HOOK(const_cmp2, int16_t)
TILECHECK_IGNORED_HOOK(cmp1, int8_t)
TILECHECK_IGNORED_HOOK(const_cmp1, int8_t)

// `cases` holds their number, their width, then their values. Successive runs see different ones.
void __wrap___sanitizer_cov_trace_switch(int64_t value, const int64_t* cases) {
  if (cases[0] == 0) return;
  const uint64_t turn = tilecheck::recording.clock % static_cast<uint64_t>(cases[0]);
  tilecheck::Record(__builtin_return_address(0), value, cases[2 + turn]);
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
