#include "tools/worker/jobs.h"

#include <map>

#include "harness/model/error.h"

namespace tilecheck {

std::string RunWorkerJob(const std::string& name, const std::string& request, Runner& runner) {
  static const std::map<std::string, std::string (*)(const std::string&, Runner&)> kJobs = {};
  const auto job = kJobs.find(name);
  if (job == kJobs.end()) throw HarnessError("the worker has no job called " + name);
  return job->second(request, runner);
}

}  // namespace tilecheck
