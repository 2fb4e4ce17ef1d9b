// The Engine of sanitized workers. libFuzzer keeps the accepted cases that add coverage, and decides which to build on.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "fuzzers/search/hooks/comparison_hooks.h"
#include "fuzzers/search/target/engine.h"

extern "C" {
int LLVMFuzzerRunDriver(int* argc, char*** argv, int (*callback)(const uint8_t* data, size_t size));
// The linker brackets the compiler's edge counters with these.
extern uint8_t __start___sancov_cntrs[] __attribute__((weak, visibility("hidden")));
extern uint8_t __stop___sancov_cntrs[] __attribute__((weak, visibility("hidden")));
extern thread_local uintptr_t __sancov_lowest_stack;
}

namespace tilecheck {
namespace {

__attribute__((section("__libfuzzer_extra_counters"), used, aligned(64))) std::array<uint8_t, 8192> features;

// libFuzzer's callbacks carry no context.
FuzzTarget* current_target = nullptr;
bool mutated = false;

int ExecuteInput(const uint8_t* /*data*/, size_t /*size*/) {
  if (!mutated) {
    // libFuzzer opens with inputs of its own, and needs one of them in its corpus.
    features[0] = 1;
    return 0;
  }
  // libFuzzer counts stack depth as coverage, but that varies with where the stack was placed.
  const uintptr_t lowest_stack = __sancov_lowest_stack;
  const bool keep = current_target->Execute();
  __sancov_lowest_stack = lowest_stack;
  return keep ? 0 : -1;
}

class LibFuzzer final : public SearchEngine {
 public:
  LibFuzzer() { InstallEngine(*this); }

  void Drive(FuzzTarget& target, uint32_t seed) override {
    current_target = &target;
    // The runner deals with crashes, hangs and memory, and the supervisor with reporting.
    std::vector<std::string> flags{"tilecheck", "-seed=" + std::to_string(std::max(seed >> 1, 1U)),
                                   "-max_len=" + std::to_string(kMaxInputBytes), "-exact_artifact_path=/dev/null",
                                   "-purge_allocator_interval=-1"};
    for (const char* off : {"handle_segv", "handle_bus", "handle_abrt", "handle_ill", "handle_fpe", "handle_int",
                            "handle_term", "handle_xfsz", "handle_usr1", "handle_usr2", "timeout", "rss_limit_mb",
                            "detect_leaks", "verbosity", "print_funcs", "reload", "len_control", "cross_over"}) {
      flags.push_back(std::string("-") + off + "=0");
    }
    std::vector<char*> arguments(flags.size() + 1);
    std::ranges::transform(flags, arguments.begin(), [](std::string& flag) { return flag.data(); });
    int count = static_cast<int>(flags.size());
    char** pointer = arguments.data();
    LLVMFuzzerRunDriver(&count, &pointer, ExecuteInput);
    std::abort();
  }

  std::span<uint8_t> EdgeCounters() override { return {&__start___sancov_cntrs[0], &__stop___sancov_cntrs[0]}; }
  void AddFeature(uint64_t feature) override { features[feature % features.size()] = 1; }
  void StartRecording() override { StartRecordingComparisons(); }
  ComparisonCounts StopRecording() override { return StopRecordingComparisons(); }
  void CollectClues(Clues& clues) override { CollectComparisons(clues); }
};

LibFuzzer engine;

}  // namespace
}  // namespace tilecheck

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t /*max_size*/, unsigned /*seed*/) {
  tilecheck::mutated = true;
  const std::string_view next = tilecheck::current_target->Mutate({reinterpret_cast<const char*>(data), size});
  std::ranges::copy(next, data);
  return next.size();
}
