#include "tools/runners/kernel_check/runner_process.h"

#include "harness/isolation/protocol.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/binary_codec.h"
#include "tools/build/host/build_cache.h"

namespace tilecheck {

device::LaunchResult RunnerProcess::Run(const device::Launch& launch) {
  // The budget ends every launch long before this. It is for a kernel that has overwritten the runner itself.
  constexpr std::chrono::minutes kPatience{5};
  // The process ends with the thread that started it, which may have been another.
  if (process_ && process_->EndsWithin({})) process_.reset();
  if (!process_) {
    auto [ours, theirs] = Descriptor::SocketPair();
    const Command command{.arguments = {InstallationFolder() / "lib/tilecheck/tilecheck-kernel-runner"}};
    process_ = std::make_unique<ChildProcess>(Spawn(command, {-1, -1, -1, theirs.Get()}));
    socket_ = std::move(ours);
  }
  std::optional<std::string> answer;
  if (SendMessage(socket_.Get(), Encode(launch)) && AwaitMessage(socket_.Get(), kPatience)) {
    answer = ReceiveMessage(socket_.Get());
  }
  device::LaunchResult result{.ends_runner = true};
  if (answer) {
    result = Decode<device::LaunchResult>(*answer);
  } else {
    result.run.reason = "the process that ran it " + process_->Kill().ToString();
  }
  if (result.ends_runner) process_.reset();
  return result;
}

}  // namespace tilecheck
