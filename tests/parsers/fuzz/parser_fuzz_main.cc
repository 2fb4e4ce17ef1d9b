// The libFuzzer program for our parsers: `parser_fuzz GROUP [libFuzzer's flags, folders or files]`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "harness/model/error.h"
#include "harness/model/names.h"
#include "tests/parsers/fuzz/json_mutation.h"
#include "tests/parsers/fuzz/targets.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace tilecheck {
namespace {

struct FuzzRun {
  ScratchFolder scratch;
  std::vector<FuzzedParser> parsers;
  std::string seed_flag = "-seed_inputs=";
};

FuzzRun& TheRun() {
  static FuzzRun run;
  return run;
}

void Prepare(const std::string& name) {
  const std::vector<ParserGroup> groups = ParserGroups();
  const ParserGroup* group = FindNamed(groups, name);
  if (group == nullptr) throw InputError(UnknownName("group of parsers", name, NamesOf(groups)));
  FuzzRun& run = TheRun();
  run.parsers = group->parsers;
  std::vector<std::string> files;
  for (size_t i = 0; i < run.parsers.size(); ++i) {
    for (const std::string& seed : run.parsers[i].seeds) {
      run.parsers[i].parse(seed, run.scratch);  // A seed that is refused would leave its parser all but untried.
      files.push_back(run.scratch.Write(fmt::format("seed_{}", files.size()), static_cast<char>(i) + seed));
    }
  }
  run.seed_flag += fmt::format("{}", fmt::join(files, ","));
}

}  // namespace
}  // namespace tilecheck

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  try {
    tilecheck::Prepare(*argc > 1 ? (*argv)[1] : "");
  } catch (const tilecheck::InputError& error) {
    fmt::print(stderr, "parser_fuzz: {}\n", error.what());
    std::exit(2);
  }
  (*argv)[1] = tilecheck::TheRun().seed_flag.data();
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  const auto json = size > 1 && seed % 2 == 0 ? tilecheck::MutateJson({data + 1, data + size}, seed) : std::nullopt;
  if (!json || json->size() >= max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::ranges::copy(*json, data + 1);
  return json->size() + 1;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const tilecheck::FuzzRun& run = tilecheck::TheRun();
  try {
    run.parsers[data[0] % run.parsers.size()].parse({data + 1, data + size}, run.scratch);
  } catch (const tilecheck::InputError&) {
    return 0;  // A refusal is the right answer to a bad input.
  }
  return 0;
}
