// What the text of a C++ file shows without a compiler: its includes, registrations and definitions.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/files/cpp_text/scanner.h"

namespace tilecheck {

struct Include {
  std::string name;
  bool quoted = false;

  bool operator==(const Include&) const = default;
};

/// Every way in which a file names other files.
struct Inclusions {
  std::vector<Include> host{};
  std::vector<Include> device{};        ///< Those that only the device compiler sees.
  std::vector<Include> tested{};        ///< The arguments of `__has_include`.
  std::vector<std::string> by_macro{};  ///< What follows an `#include` that names no file itself.
};

enum class Registers : uint8_t { kTiling, kTilingTemplate, kInference, kDefinition, kAdapter };

struct FoundRegistration {
  Registers what;
  std::string op_type;
};

class SourceFile {
 public:
  SourceFile(std::filesystem::path path, std::string_view text);

  const std::filesystem::path& Path() const { return path_; }
  const std::string& Hash() const { return hash_; }
  /// The text with its comments blanked.
  const std::string& Code() const { return code_; }
  /// Every `#include`, except those that only the device compiler sees.
  const std::vector<Include>& Includes() const { return inclusions_.host; }
  const Inclusions& AllInclusions() const { return inclusions_; }
  const std::vector<FoundRegistration>& Registrations() const { return registrations_; }

  /// Whether it registers `what` for `op_type`, or for any operator if that is empty.
  bool Has(Registers what, std::string_view op_type = {}) const;
  bool Mentions(std::string_view word) const;
  bool HoldsTests() const {
    return Mentions("TEST") || Mentions("TEST_F") || Mentions("TEST_P") || Mentions("TYPED_TEST");
  }
  /// Whether it seems to hold the body of the function, or the value of the variable, `name` in class `owner`.
  /// With no owner, any qualifier or none will do.
  bool Defines(std::string_view owner, std::string_view name) const;
  /// The string literals that are a single identifier.
  std::set<std::string> QuotedWords() const;
  /// The macro of its include guard, or "".
  std::string Guard() const;

 private:
  std::filesystem::path path_;
  std::string hash_;
  std::string code_;
  Inclusions inclusions_;
  std::vector<FoundRegistration> registrations_;
};

}  // namespace tilecheck
