// What a search is told about an operator before it starts.
#pragma once

#include "fuzzers/generation/generator.h"
#include "fuzzers/triage/relations/learn.h"
#include "tools/app/session/test_subject.h"

namespace tilecheck {

struct SearchHints {
  RelationSources sources{};  ///< What the relations were learned from.
  GeneratorHints for_generator{};
};

/// Reads the operator's sources for words, and learns the relations of the bound seeds.
SearchHints GatherHints(const TestSubject& op, const Instance& instance, const std::vector<Case>& seeds);

}  // namespace tilecheck
