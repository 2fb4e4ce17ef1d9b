// `main` of a program of existing GoogleTest tests, in place of their repository's.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "fakers/host/platform/platform_manager.h"
#include "fakers/host/probe/observer.h"
#include "fakers/host/recorder/recorder.h"
#include "harness/files/text_file.h"
#include "harness/isolation/worker.h"
#include "harness/model/binary_codec.h"
#include "tools/runners/gtest/test_events.h"
#include "tools/runners/worker/worker_main.h"

extern "C" [[gnu::weak]] void __gcov_dump();

namespace tilecheck {
namespace {

using Kind = TestEvent::Kind;

std::string NameOf(const testing::TestInfo& test) { return std::string(test.test_suite_name()) + "." + test.name(); }

std::string Failures(const testing::TestResult& result) {
  std::string text;
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (part.passed()) continue;
    if (part.file_name() != nullptr) text += part.file_name() + (":" + std::to_string(part.line_number()) + ": ");
    text += std::string(part.message()) + "\n";
  }
  return text;
}

class Reporter : public testing::EmptyTestEventListener {
 public:
  explicit Reporter(const TestRequest& request)
      : request_(request), events_(request.events_file, std::ios::binary | std::ios::trunc) {}

  void Send(const TestEvent& event) {
    const std::string bytes = Encode(event);
    events_ << bytes.size() << '\n' << bytes << std::flush;
  }

 private:
  /// Processor time is the limit, so that a busy machine raises no alarm. The clock catches a test that sleeps.
  void StartTimers(const std::string& name) const {
    std::fprintf(stderr, "\n%s%s\n", kTestMarker, name.c_str());
    const auto limit = static_cast<time_t>(request_.milliseconds_per_test);
    const itimerval timer{.it_interval = {}, .it_value = {limit / 1000, limit % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, nullptr);
    alarm(static_cast<unsigned>(limit / 200 + 5));
  }

  void OnTestIterationStart(const testing::UnitTest& all, int /*iteration*/) override {
    for (int i = 0; i < all.total_test_suite_count(); ++i) {
      const testing::TestSuite& suite = *all.GetTestSuite(i);
      for (int j = 0; j < suite.total_test_count(); ++j) {
        if (suite.GetTestInfo(j)->should_run()) Send({Kind::kListed, NameOf(*suite.GetTestInfo(j))});
      }
    }
  }

  void OnTestSuiteStart(const testing::TestSuite& suite) override {
    Send({Kind::kSuiteStarted, std::string(suite.name()) + "."});
    StartTimers(std::string(suite.name()) + ".");
  }

  void OnTestStart(const testing::TestInfo& test) override {
    Send({Kind::kStarted, NameOf(test)});
    StartTimers(NameOf(test));
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    const testing::TestResult& set_up = testing::UnitTest::GetInstance()->current_test_suite()->ad_hoc_test_result();
    const Kind unless_failed = result.Skipped() ? Kind::kSkipped : Kind::kPassed;
    Send({result.Failed() || set_up.Failed() ? Kind::kFailed : unless_failed, NameOf(test),
          Failures(set_up) + Failures(result), static_cast<double>(result.elapsed_time()) / 1000});
  }

  const TestRequest& request_;
  std::ofstream events_;
};

/// The lines that earlier tests ran still count when a later one crashes.
void KeepCountsOnSignals() {
  static std::array<char, 1 << 16> stack;
  const stack_t spare{.ss_sp = stack.data(), .ss_flags = 0, .ss_size = stack.size()};
  sigaltstack(&spare, nullptr);
  struct sigaction action{};
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  action.sa_handler = [](int signal) {
    alarm(5);
    __gcov_dump();
    raise(signal);
  };
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGPROF}) sigaction(signal, &action, nullptr);
}

/// Runs before the operator's static initialisers, which may hang as well as a test.
[[gnu::constructor(101)]] void LimitStartUp() {
  if (std::getenv(kTestRequestVariable) != nullptr) alarm(120);
}

void Limit(decltype(RLIMIT_AS) resource, rlim_t bytes) {
  const rlimit limit{bytes, bytes};
  setrlimit(resource, &limit);
}

[[noreturn]] void RunTests(const TestRequest& request) {
  Limit(RLIMIT_AS, request.memory_mib << 20);
  Limit(RLIMIT_FSIZE, kMaxFileBytes / 2);
  Limit(RLIMIT_CORE, 0);
  if (__gcov_dump != nullptr) KeepCountsOnSignals();
  // Existing tests were written on machines without a device, where the platform managers know no chip, and some
  // depend on that. Their repositories' own `main` gives the graph engine this placeholder.
  fe::OptionalInfos options;
  options.Init();
  options.SetSocVersion("soc_version");
  fe::PlatformInfoManager::GeInstance().SetOptionalCompilationInfo(options);

  std::string filter = request.filter + (request.filter.find('-') == std::string::npos ? "-" : "");
  for (const std::string& name : request.done) filter += ":" + name;
  GTEST_FLAG_SET(filter, filter);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  auto* reporter = new Reporter(request);
  listeners.Append(reporter);
  probe::BeforeUnsupportedAborts([reporter] { reporter->Send({Kind::kUnsupportedApi}); });
  if (request.record) {
    RecordTilingCalls([reporter](const RecordedCall& call) {
      reporter->Send({Kind::kCall, "", Encode(TestCall{call.op_type, call.input, call.profile, call.outcome})});
    });
  }
  const int status = RUN_ALL_TESTS();
  reporter->Send({Kind::kFinished});
  if (__gcov_dump != nullptr) __gcov_dump();
  _exit(status);
}

}  // namespace
}  // namespace tilecheck

int main(int argc, char** argv) {
  if (argc == 2 && std::strcmp(argv[1], tilecheck::kWorkerFlag) == 0) return tilecheck::WorkerMain();
  testing::InitGoogleTest(&argc, argv);
  const char* request = std::getenv(tilecheck::kTestRequestVariable);
  if (request == nullptr) return RUN_ALL_TESTS();
  tilecheck::RunTests(tilecheck::Decode<tilecheck::TestRequest>(tilecheck::ReadFile(request)));
}
