#include "harness/isolation/worker_link.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "harness/isolation/descriptor.h"
#include "harness/isolation/interrupt.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/binary_codec.h"

namespace tilecheck {
namespace {

std::vector<std::string> WorkerEnvironment(const Limits& limits) {
  std::vector<std::string> environment = limits.environment;
  // The worker handles signals and reports itself. Filling all fresh memory makes a read of it give the same result
  // every time, and the small quarantine keeps a long fuzz run's memory flat and in the processor's cache.
  environment.push_back(fmt::format(
      "ASAN_OPTIONS=handle_segv=0:handle_sigbus=0:handle_sigfpe=0:handle_abort=0:use_sigaltstack=0:symbolize=0:detect_"
      "leaks=0:"
      "detect_stack_use_after_return=0:detect_odr_violation=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
      "malloc_context_size=0:quarantine_size_mb=1:thread_local_quarantine_size_kb=64:max_malloc_fill_size=1048576:"
      "check_printf=0:max_allocation_size_mb={}:malloc_fill_byte={}",
      limits.memory_mib, limits.fresh_heap_byte));
  environment.push_back(fmt::format("{}={}", kMemoryLimitVariable, limits.memory_mib));
  if (limits.show_output) environment.push_back(fmt::format("{}=1", kShowOutputVariable));
  return environment;
}

class WorkerProgram final : public WorkerLink {
 public:
  WorkerProgram(const std::filesystem::path& program, const Limits& limits) {
    auto [ours, theirs] = Descriptor::SocketPair();
    socket_ = std::move(ours);
    const Descriptor output = Descriptor::MemoryFile();
    const int shown = limits.show_output ? STDERR_FILENO : -1;
    child_.emplace(Spawn({.arguments = {program, kWorkerFlag},
                          .environment = WorkerEnvironment(limits),
                          .inherited = kOperatorsVariables},
                         {-1, shown, limits.show_output ? shown : output.Get(), theirs.Get()}));
    theirs.Close();
    const bool answered = AwaitMessage(socket_.Get(), 2 * limits.time_per_call + std::chrono::seconds(5));
    if (answered && ReceiveMessage(socket_.Get())) return;
    Termination end = answered ? child_->Wait() : child_->Kill();
    end.timed_out = !answered;
    throw HarnessError(fmt::format("the operator {} in a static initialiser, before any case: its worker {}\n{}",
                                   answered ? "crashed" : "hung", end.ToString(), output.Contents().substr(0, 2000)));
  }

  // It ends by itself once the connection does, and writes its coverage counts first.
  ~WorkerProgram() override {
    socket_.Close();
    child_->Wait();
  }

  std::string Ask(const Request& request) override {
    std::optional<std::string> message;
    if (SendMessage(socket_.Get(), Encode(request))) {
      PassInterruptOn();
      message = ReceiveMessage(socket_.Get());
    }
    if (!message) throw HarnessError("the operator's worker " + child_->Wait().ToString());
    Reply reply = Decode<Reply>(*message);
    if (reply.kind == Reply::Kind::kInputError) throw InputError(reply.payload);
    if (reply.kind == Reply::Kind::kHarnessError) throw HarnessError(reply.payload);
    return std::move(reply.payload);
  }

 private:
  // Ctrl-C reaches the worker too, but `kill` reaches only us.
  void PassInterruptOn() const {
    constexpr std::chrono::milliseconds kPause{100};
    while (!AwaitMessage(socket_.Get(), kPause)) {
      if (Interrupted()) return child_->Signal(SIGTERM);
    }
  }

  Descriptor socket_;
  std::optional<ChildProcess> child_;
};

}  // namespace

std::unique_ptr<WorkerLink> StartWorkerProgram(const std::filesystem::path& program, const Limits& limits) {
  return std::make_unique<WorkerProgram>(program, limits);
}

}  // namespace tilecheck
