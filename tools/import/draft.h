// A row as another tool wrote it, and how it is fitted to the operator's OpDef.
#pragma once

#include <string>
#include <vector>

#include "harness/files/json.h"
#include "tools/import/import.h"
#include "tools/import/named_values.h"

namespace tilecheck {

/// One position in a row's inputs or outputs: no tensor, one, or a list.
struct DraftSlot {
  std::string name{};  ///< Empty where the format has only positions.
  std::vector<Tensor> tensors{};
  bool dtype_guessed = false;  ///< The row gave too few dtypes, and this one repeats its last.
  Json value = nullptr;        ///< The contents of a constant, or null.
  Json value_range = nullptr;  ///< The [low, high] from which the other tool draws the contents, or null.
};

struct Draft {
  std::string name{};
  std::vector<DraftSlot> inputs{};
  std::vector<DraftSlot> outputs{};
  NamedValues attributes{};  ///< May also hold constant inputs, under their names.
  std::vector<std::string> notes{};
  bool is_recorded = false;  ///< A profiler recorded the call, and so gives none of its attributes.
  bool is_guessed = false;   ///< The row does not say for certain that the operator gets this call.
};

/// Adds the case and its notes to `imported`. Throws InputError, and adds nothing, if the draft does not fit.
void AddDraft(Draft draft, size_t position, const OpSignature& signature, Imported& imported);

/// Calls `action`, putting `where` in front of the InputError that it throws.
template <class Action>
auto Within(const std::string& where, Action&& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(where + ": " + error.what());
  }
}

}  // namespace tilecheck
