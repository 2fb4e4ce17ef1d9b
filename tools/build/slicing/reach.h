// Which declarations one side of an operator needs. It goes by names alone, so it may take too many, but never too few.
#pragma once

#include "tools/build/slicing/project_text.h"

namespace tilecheck {

enum class CodeSide : uint8_t { kHost, kDevice };

/// Whether the words use what only a host has, such as a launch, a tensor of PyTorch or a `std::vector`.
bool UsesHostFacilities(WordSpan words);

class NameReach {
 public:
  /// The text may gain files later. The device starts from every function that is marked as its own.
  NameReach(const ProjectText& text, CodeSide side) : text_(text), side_(side) {}

  /// Starts from what these words name.
  void WantAllIn(WordSpan words);
  void Keep(const Declaration& declaration);

  /// Keeps each declaration of a wanted name and wants what that names, until nothing more is found.
  void Complete();

  bool Keeps(const Declaration& declaration) const { return kept_.contains(&declaration); }
  const NameSet& Wanted() const { return wanted_; }

 private:
  bool IsNeeded(const Declaration& declaration) const;
  bool DeclaresWanted(const Declaration& declaration) const;
  bool CanRunHere(const Declaration& declaration) const;
  std::vector<std::string_view> WordsOfThisSide(WordSpan words) const;

  const ProjectText& text_;
  CodeSide side_;
  NameSet wanted_;
  std::set<const Declaration*> kept_;
};

}  // namespace tilecheck
