// How a property file declares its properties and its legal inputs.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/property/domain.h"

namespace tilecheck {

struct PropertyDeclaration {
  enum class Scope : uint8_t {
    kAcceptedPlans,  ///< The body sees accepted calls.
    kAnyOutcome,     ///< The body sees every call.
    kLegalInputs,    ///< No body: the domain says which inputs are legal.
  };

  std::string name;
  Scope scope;
  Domain (*domain)();  ///< Called late, so that it may use variables of any file.
  void (*body)(const Call&);
  const char* file;
  int line;
};

/// Adds a declaration to the program's. Returns true.
bool DeclareProperty(PropertyDeclaration declaration);
const std::vector<PropertyDeclaration>& DeclaredProperties();

}  // namespace tilecheck

#define TILECHECK_INTERNAL_DECLARE(name, scope, body, ...)                                 \
  [[maybe_unused]] static const bool kTilecheckDeclared##name =                            \
      ::tilecheck::DeclareProperty({#name, ::tilecheck::PropertyDeclaration::Scope::scope, \
                                    [] { return ::tilecheck::Domain(__VA_ARGS__); }, body, __FILE__, __LINE__})

#define TILECHECK_INTERNAL_DEFINE(name, scope, ...)                              \
  static void TilecheckProperty##name(const ::tilecheck::Call& call);            \
  TILECHECK_INTERNAL_DECLARE(name, scope, TilecheckProperty##name, __VA_ARGS__); \
  static void TilecheckProperty##name(const ::tilecheck::Call& call)

/// A rule for every plan that tiling accepts, in the domain if one is given. The body reads `call`.
#define TILECHECK_PROPERTY(name, ...) TILECHECK_INTERNAL_DEFINE(name, kAcceptedPlans, __VA_ARGS__)

/// As TILECHECK_PROPERTY, but the body also sees rejections and crashes.
#define TILECHECK_ANY_OUTCOME(name, ...) TILECHECK_INTERNAL_DEFINE(name, kAnyOutcome, __VA_ARGS__)

/// Every input of the domain must be accepted, or rejected.
#define TILECHECK_ACCEPTS(name, ...) \
  TILECHECK_INTERNAL_DECLARE(name, kAnyOutcome, ::tilecheck::ExpectAccepted, __VA_ARGS__)
#define TILECHECK_REJECTS(name, ...) \
  TILECHECK_INTERNAL_DECLARE(name, kAnyOutcome, ::tilecheck::ExpectRejected, __VA_ARGS__)

/// The inputs that can occur. Once there is one such domain, an input outside all of them is out of contract.
#define TILECHECK_LEGAL(name, ...) TILECHECK_INTERNAL_DECLARE(name, kLegalInputs, nullptr, __VA_ARGS__)

/// Inside a property: fails it unless the condition holds.
#define TILECHECK_EXPECT(...) call.Expect(static_cast<bool>(__VA_ARGS__), "expected " #__VA_ARGS__)
