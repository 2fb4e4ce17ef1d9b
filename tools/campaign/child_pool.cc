#include "tools/campaign/child_pool.h"

#include <fmt/format.h>
#include <sched.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace tilecheck {
namespace {

constexpr std::chrono::milliseconds kTimeBetweenLooks{10};

// A signal for a child goes to its whole process group. SIGINT would kill its workers and compilers, and their deaths
// would be taken for faults of the operator. They ignore this signal, and the child turns it into its own interruption.
constexpr int kFinishEarly = SIGURG;

void OnFinishEarly(int /*signal*/) {
  CatchInterrupts(SecondInterrupt::kIsIgnored);
  std::raise(SIGINT);
}

}  // namespace

size_t JobCount(uint64_t wanted) {
  if (wanted != 0) return wanted;
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<size_t>(CPU_COUNT(&cores)) : 1;
}

ChildPool::Child::Child(size_t number, Seconds time_limit, const std::function<std::string()>& work)
    : tag(number),
      limit(time_limit),
      call(
          [&] {
            setenv("TMPDIR", temporary.Path().c_str(), 1);
            std::signal(kFinishEarly, OnFinishEarly);
            return work();
          },
          ChildProcess::Fork::kAsGroup) {}

void ChildPool::Start(size_t tag, Seconds limit, const std::function<std::string()>& work) {
  std::fflush(nullptr);  // Or the child would hold a copy of what is yet to be written.
  children_.emplace_back(tag, limit, work);
}

std::optional<ChildPool::Finished> ChildPool::Wait() {
  for (; !children_.empty() && !Interrupted(); std::this_thread::sleep_for(kTimeBetweenLooks)) {
    if (std::optional<Finished> finished = Collect()) return finished;
  }
  return std::nullopt;
}

std::vector<ChildPool::Finished> ChildPool::Interrupt(Seconds patience) {
  for (Child& child : children_) child.call.Process().Signal(kFinishEarly);
  std::vector<Finished> all;
  const auto end = Clock::now() + patience;
  for (; !children_.empty() && Clock::now() < end; std::this_thread::sleep_for(kTimeBetweenLooks)) {
    if (std::optional<Finished> finished = Collect()) all.push_back(std::move(*finished));
  }
  return all;
}

std::optional<ChildPool::Finished> ChildPool::Collect() {
  for (auto child = children_.begin(); child != children_.end(); ++child) {
    Finished finished{.tag = child->tag, .time = Clock::now() - child->start};
    const bool ended = child->call.Process().EndsWithin({});
    if (!ended && finished.time < child->limit) continue;
    child->call.Process().Kill();  // Even one that has ended may have left processes in its group.
    ChildCall::Result result = child->call.Finish();
    if (result.ending.Succeeded()) {
      finished.result = std::move(result.value);
    } else if (result.thrown) {
      finished.error = *result.thrown;
    } else {
      finished.error = ended ? "its process " + result.ending.ToString()
                             : fmt::format("timed out after {:g} s", child->limit.count());
    }
    children_.erase(child);
    return finished;
  }
  return std::nullopt;
}

}  // namespace tilecheck
