#include "tools/app/search_hints.h"

#include "fuzzers/generation/dictionary.h"
#include "fuzzers/triage/triage.h"
#include "harness/files/text_file.h"

namespace tilecheck {

SearchHints GatherHints(const TestSubject& op, const Instance& instance, const std::vector<Case>& seeds) {
  SearchHints hints{.sources = {.model = op.Files().Model(), .contract = instance.contract}};
  for (const Case& seed : seeds) (seed.generated ? hints.sources.found : hints.sources.seeds).push_back(seed);
  std::vector<std::string>& words = hints.for_generator.words;
  // The operator's own files come first, since the list of words has a limit.
  for (const std::filesystem::path& input : instance.built.inputs) {
    if (!input.string().starts_with(op.Folder().path.string() + "/")) continue;
    if (!input.stem().string().ends_with("_def")) CollectWords(ReadFile(input), words);
  }
  for (const std::filesystem::path& source : instance.built.tiling_sources) CollectWords(ReadFile(source), words);
  hints.for_generator.contract = instance.contract.Source();
  hints.for_generator.model = hints.sources.model;
  hints.for_generator.relations = LearnRelations(*instance.worker, instance.signature, hints.sources);
  return hints;
}

}  // namespace tilecheck
