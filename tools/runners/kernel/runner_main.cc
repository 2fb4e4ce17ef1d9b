// The process in which kernels run. It answers each encoded Launch on its socket with an encoded LaunchResult, and
// ends when the socket closes or a kernel may have damaged it.
#include <sys/resource.h>

#include <map>

#include "harness/isolation/protocol.h"
#include "harness/model/binary_codec.h"
#include "tools/runners/kernel/running_kernel.h"

int main() {
  using namespace tilecheck;
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  device::RunningKernel::CatchSignals();
  std::map<std::string, device::KernelLibrary> libraries;
  const auto load = [&](const std::string& path) {
    return path.empty() ? nullptr : &libraries.try_emplace(path, path).first->second;
  };
  while (const auto request = ReceiveMessage(kWorkerDescriptor)) {
    const auto launch = Decode<device::Launch>(*request);
    device::LaunchResult result;
    try {
      result = device::running_kernel.RunLaunch(launch, load(launch.vector_library), load(launch.cube_library));
    } catch (const HarnessError& error) {
      result.run.reason = std::string("it could not be loaded: ") + error.what();
    }
    result.ends_runner = device::running_kernel.ProcessIsDamaged();
    if (!SendMessage(kWorkerDescriptor, Encode(result)) || result.ends_runner) break;
  }
}
