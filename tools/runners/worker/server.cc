#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>

#include "fakers/host/log/printed_output.h"
#include "harness/isolation/interrupt.h"
#include "harness/isolation/protocol.h"
#include "harness/isolation/system_sources.h"
#include "harness/model/binary_codec.h"
#include "tools/runners/worker/case_process.h"
#include "tools/runners/worker/examiner.h"
#include "tools/runners/worker/jobs.h"
#include "tools/runners/worker/worker_main.h"

namespace tilecheck {
namespace {

class Server {
 public:
  std::string Answer(const Request& request) {
    if (request.verb == Request::Verb::kDescribe) return Encode(RegisteredOperators(request.name));
    if (request.verb == Request::Verb::kSelect) return Select(Decode<Target>(request.payload));
    if (!examiner_) throw HarnessError("no operator is selected in the worker");
    if (request.name == kListPropertiesJob) return Encode(examiner_->Properties().Describe());
    if (request.name == kDrawJob) return Encode(examiner_->Properties().Draw(Decode<DrawRequest>(request.payload)));
    Executor::LoadFieldNames();
    if (request.verb == Request::Verb::kJob) {
      warm_.reset();
      return RunWorkerJob(request.name, request.payload, *examiner_);
    }
    return Encode(Run(request.verb, Decode<RunRequest>(request.payload)));
  }

 private:
  std::vector<Outcome> Run(Request::Verb verb, const RunRequest& request) {
    if (verb == Request::Verb::kRunEach) {
      std::vector<Outcome> outcomes;
      outcomes.reserve(request.cases.size());
      for (const Case& bound : request.cases)
        outcomes.push_back(CaseProcess(*examiner_, time_per_call_).Run(bound, request.depth));
      return outcomes;
    }
    std::optional<CaseProcess> fresh;
    std::optional<CaseProcess>& process = verb == Request::Verb::kRunWarm ? warm_ : fresh;
    if (!process || !process->Usable()) process.emplace(*examiner_, time_per_call_);
    std::vector<Outcome> outcomes;
    for (size_t i = 0; i < request.cases.size() && process->Usable(); ++i)
      outcomes.push_back(process->Run(request.cases[i], request.depth, request.stand_in));
    return outcomes;
  }

  std::string Select(const Target& target) {
    const char* memory_mib = std::getenv(kMemoryLimitVariable);
    warm_.reset();
    examiner_.reset();
    examiner_ = std::make_unique<Examiner>(
        target, memory_mib != nullptr ? std::strtoull(memory_mib, nullptr, 10) : Limits{}.memory_mib);
    time_per_call_ = target.time_per_call;
    return Encode(SelectAnswer{examiner_->WhyKeysUnknown(), examiner_->TilingLocation()});
  }

  std::unique_ptr<Examiner> examiner_;
  std::optional<CaseProcess> warm_;
  std::chrono::milliseconds time_per_call_{};
};

}  // namespace

int WorkerMain() {
  // Standard error was collected in case a static initialiser crashed. From here on an operator could flood it.
  if (std::getenv(kShowOutputVariable) == nullptr) dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  // Ctrl-C reaches the whole process group. It only ends a search, and `tilecheck` then needs the worker for triage.
  CatchInterrupts(SecondInterrupt::kIsIgnored);
  ObservePrintedOutput();
  OwnSystemSources();
  Server server;
  Reply reply;
  while (SendMessage(kWorkerDescriptor, Encode(reply))) {
    const auto message = ReceiveMessage(kWorkerDescriptor);
    if (!message) return 0;
    try {
      reply = {Reply::Kind::kAnswer, server.Answer(Decode<Request>(*message))};
    } catch (const InputError& error) {
      reply = {Reply::Kind::kInputError, error.what()};
    } catch (const std::exception& error) {
      reply = {Reply::Kind::kHarnessError, error.what()};
    }
  }
  return 1;
}

}  // namespace tilecheck
