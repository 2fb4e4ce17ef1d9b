// Preprocesses a kernel without knowing the macros that its compiler defines for dtypes and keys.
#pragma once

#include <optional>
#include <set>

#include "harness/checks/kernel_text/macro_table.h"

namespace tilecheck {

class Preprocessor {
 public:
  /// `npu_arch` is 0 if unknown.
  explicit Preprocessor(uint64_t npu_arch);

  /// The file with its includes and macros expanded. A condition that cannot be decided stays, with all its branches,
  /// as the tokens `#if ( condition )`, `#elif ( condition )`, `#else` and `#endif`. Tokens borrow from this object.
  const Tokens& Run(const std::filesystem::path& entry);

  /// An include of the repository's own that was not found; empty if there is none. The toolkit's are never found.
  const std::string& MissingInclude() const { return missing_include_; }

 private:
  struct Conditional {
    bool active = false;     // This branch counts.
    bool settled = false;    // No later branch does.
    bool undecided = false;  // Its tokens were emitted.
  };

  void Include(const std::filesystem::path& path);
  void Directive(TokenSpan line, std::vector<Conditional>& open);
  void Branch(TokenSpan line, Conditional& conditional);
  std::optional<uint64_t> IsDefined(const std::string& name) const;
  void Flush();

  MacroTable macros_;
  std::filesystem::path entry_folder_;
  std::set<std::filesystem::path> files_;
  std::string missing_include_;
  std::set<std::string> certainly_defined_;
  Tokens pending_;  // Text since the last directive; a macro's arguments may span lines.
  Tokens output_;
};

}  // namespace tilecheck
