#include "fuzzers/search/kernel/beside_fuzzer.h"

#include <gtest/gtest.h>

#include <thread>

#include "harness/model/error.h"

namespace tilecheck {
namespace {

using std::chrono_literals::operator""s;

// The thread on which a search first asks for an observer. The search is ended there.
std::thread::id ThreadOfSearch(const KernelSchedule& schedule) {
  std::thread::id thread;
  const auto start_observer = [&](size_t) -> std::unique_ptr<Observer> {
    thread = std::this_thread::get_id();
    throw HarnessError("that is all");
  };
  const KernelSubject subject{.start_observer = start_observer, .left_over = {Case{}}};
  EXPECT_THROW(SearchKernelBesideFuzzer(subject, schedule, [](const std::string&) {}), HarnessError);
  return thread;
}

TEST(KernelSchedule, WithOneProcessTheFuzzerAndTheKernelTakeTurns) {
  const KernelSchedule shared{.time = 10s, .has_own_core = false};
  EXPECT_EQ(shared.FuzzersTime(), 5s);
  EXPECT_EQ(ThreadOfSearch(shared), std::this_thread::get_id());

  const KernelSchedule apart{.time = 10s, .has_own_core = true};
  EXPECT_EQ(apart.FuzzersTime(), 10s);
  EXPECT_NE(ThreadOfSearch(apart), std::this_thread::get_id());
}

}  // namespace
}  // namespace tilecheck
