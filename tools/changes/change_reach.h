// Which operators a set of changed files can affect, told from the text of the sources without building any.
#pragma once

#include <map>
#include <set>

#include "tools/builder/builder.h"
#include "tools/builder/source_tree.h"

namespace tilecheck {

class ChangeReach {
 public:
  /// `changed` are canonical paths, which need not exist any more.
  explicit ChangeReach(std::set<std::filesystem::path> changed) : changed_(std::move(changed)) {}

  /// Whether `path`, or anything under it but Markdown files, has changed.
  bool Touches(const std::filesystem::path& path) const;

  /// Whether a change is in the operator's folder, in a header that its host sources include at any depth, in a source
  /// that implements such a header, or in a source elsewhere that registers something for it on one of `profiles`.
  /// Where a name could mean several files, it follows them all.
  bool Affects(const OperatorFolder& op, const Paths& with, const std::vector<PlatformProfile>& profiles);

 private:
  Paths Resolve(const std::filesystem::path& includer, const std::string& name, const Paths& trees);
  Paths Implementers(const std::filesystem::path& header, const std::filesystem::path& tree, const Paths& trees);
  const std::map<std::filesystem::path, Paths>& LooseSources(const std::filesystem::path& tree, const Paths& trees);

  std::set<std::filesystem::path> changed_;
  SourceLibrary library_;
  std::map<std::filesystem::path, std::map<std::filesystem::path, Paths>> loose_sources_;
  std::map<Paths, std::map<std::filesystem::path, Paths>> edges_;
};

}  // namespace tilecheck
