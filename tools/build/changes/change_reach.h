// Which operators a set of changed files can affect, told from the text of the sources without building any.
#pragma once

#include <map>
#include <set>

#include "tools/build/changes/git_changes.h"
#include "tools/build/host/builder.h"
#include "tools/build/host/source_tree.h"

namespace tilecheck {

/// What an operator is built from.
struct OperatorInputs {
  OperatorFolder op{};
  Paths with{};
  std::vector<std::string> flags{};
  std::vector<PlatformProfile> profiles{};
  Paths properties{};
  std::filesystem::path compile_commands{};
};

class ChangeReach {
 public:
  explicit ChangeReach(Changes changes) : changes_(std::move(changes)) {}

  /// Whether `path`, a link on the way to it, or anything under it but Markdown files, has changed.
  bool Touches(const std::filesystem::path& path) const;

  /// Whether a change may alter what a check of the operator finds. It follows, from the operator's host sources,
  /// kernels and properties, every file that they may include and every source that may define what they declare.
  /// Where a name could mean several files it follows them all, and where it cannot tell, the answer is yes.
  bool Affects(const OperatorInputs& inputs);

 private:
  /// Where the files of an operator are looked for. Operators with the same places share the work.
  struct Places {
    std::filesystem::path root;
    Paths with;
    Paths include_folders;

    auto operator<=>(const Places&) const = default;
  };

  /// The sources that may define each name, now or before the change.
  using Definers = std::map<std::string, Paths>;

  bool ChangesSettings(const OperatorFolder& op) const;
  bool ChangesRegistration(const OperatorFolder& op) const;
  bool ChangesRoutes(const OperatorFolder& op);
  /// The user's flags, and those that the project's own build gives the operator's sources.
  std::vector<std::string> AllFlags(const OperatorInputs& inputs);
  Paths StartingFiles(const OperatorInputs& inputs, const Places& places);
  Paths Resolve(const std::filesystem::path& includer, const Include& include, const Places& places);
  const Definers& DefinersIn(const std::filesystem::path& tree);
  /// The files that `file` leads to directly, but for those that a macro names.
  const Paths& Edges(const std::filesystem::path& file, const Places& places);

  Changes changes_;
  SourceLibrary library_;
  std::map<std::filesystem::path, Definers> definers_;
  std::map<Places, std::map<std::filesystem::path, Paths>> edges_;
};

}  // namespace tilecheck
