#include "harness/property/declare.h"

namespace tilecheck {
namespace {

std::vector<PropertyDeclaration>& Declarations() {
  static std::vector<PropertyDeclaration> declarations;
  return declarations;
}

}  // namespace

bool DeclareProperty(PropertyDeclaration declaration) {
  Declarations().push_back(std::move(declaration));
  return true;
}

const std::vector<PropertyDeclaration>& DeclaredProperties() { return Declarations(); }

}  // namespace tilecheck
