#include "fuzzers/generation/blame.h"

#include <algorithm>

#include "harness/model/names.h"

namespace tilecheck {

Blame::Blame(const std::string& reason) {
  if (reason.empty()) return;
  std::string text = FoldName(reason);
  std::ranges::replace_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
  words_ = Split(text, ' ');
}

bool Blame::Names(const std::string& name) const {
  if (words_.empty() || name.empty()) return false;
  const std::string folded = FoldName(name);
  return std::ranges::any_of(words_, [&](const std::string& word) {
    return folded.size() > 2 ? word.find(folded) != std::string::npos
                             : word == folded || word == folded + "shape" || word == "input" + folded;
  });
}

void Blame::Mark(const Case& test_case, std::vector<NumberList>& lists) const {
  if (words_.empty()) return;
  const bool names_outputs =
      std::ranges::any_of(words_, [](const std::string& word) { return word.starts_with("out"); });
  for (size_t i = 0; i < lists.size(); ++i) {
    NumberList& list = lists[i];
    if (list.item > 0 && i > 0) {
      list.blamed = lists[i - 1].blamed;
    } else if (list.kind == ListKind::kOutputShape) {
      list.blamed = names_outputs || Names(test_case.outputs[list.owner].name);
    } else {
      const bool is_attribute = list.kind >= ListKind::kIntegerAttr;
      list.blamed = Names(is_attribute ? test_case.attrs[list.owner].name : test_case.inputs[list.owner].name);
    }
  }
}

}  // namespace tilecheck
