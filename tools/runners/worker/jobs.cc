#include "tools/runners/worker/jobs.h"

#include <map>

#include "fakers/host/template_key/selection.h"
#include "fakers/host/tiling_data/tiling_classes.h"
#include "fuzzers/search/target/fuzz_job.h"
#include "harness/contract/declared.h"
#include "harness/model/binary_codec.h"
#include "harness/model/error.h"
#include "tools/runners/worker/bench_job.h"
#include "tools/runners/worker/custom_key_job.h"

namespace tilecheck {

std::string RunWorkerJob(const std::string& name, const std::string& request, Runner& runner) {
  static const std::map<std::string, std::string (*)(const std::string&, Runner&)> kJobs = {
      {kBenchJob, RunBenchJob},
      {kBareForkJob, RunBareForkJob},
      {kCustomKeyJob, RunCustomKeyJob},
      {kDeclaredContractJob,
       [](const std::string&, Runner& it) { return Encode(DeclaredContract(it.Signature().type)); }},
      {kFuzzJob, RunFuzzJob},
      {kTilingClassesJob, [](const std::string&, Runner&) { return Encode(DescribeTilingClasses()); }},
      {kCountKernelsJob, [](const std::string&, Runner&) { return Encode(TemplateKernelCount()); }}};
  const auto job = kJobs.find(name);
  if (job == kJobs.end()) throw HarnessError("the worker has no job called " + name);
  return job->second(request, runner);
}

}  // namespace tilecheck
