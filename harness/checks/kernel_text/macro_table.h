// The macros of a kernel's source, and their expansion.
#pragma once

#include <map>
#include <set>

#include "harness/checks/kernel_text/source_tokens.h"

namespace tilecheck {

class MacroTable {
 public:
  /// `definition` is what follows `#define`. A macro with two bodies, as in two branches that both count, expands to
  /// both: nothing that either holds is lost, and neither passes for a constant.
  void Define(TokenSpan definition);
  void Undefine(const std::string& name) { macros_.erase(name); }

  /// What a macro expands to takes the place where it is used. Throws InputError if macros nest too deeply or
  /// multiply beyond any real kernel, after which the table is of no use.
  Tokens Expand(TokenSpan tokens);

 private:
  struct Body {
    std::vector<std::string> parameters;
    Tokens tokens;
  };
  struct Macro {
    bool takes_arguments = false;
    std::vector<Body> bodies;
  };

  void Count(TokenSpan substituted);
  Tokens Substitute(const Body& body, const std::vector<TokenSpan>& arguments);

  std::map<std::string, Macro> macros_;
  std::set<std::string> expanding_;
  int depth_ = 0;
  size_t substituted_bytes_ = 0;
};

}  // namespace tilecheck
