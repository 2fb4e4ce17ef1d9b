#include "harness/contract/declared.h"

#include <map>

namespace tilecheck {
namespace {

// Global, since an operator declares itself from the constructors of static objects.
std::map<std::string, Contract>& DeclaredContracts() {
  static std::map<std::string, Contract> contracts;
  return contracts;
}

}  // namespace

void DeclareContract(Contract contract) {
  Contract& declared = DeclaredContracts()[contract.op];
  declared = std::move(contract);
  declared.declared = true;
}

Contract DeclaredContract(const std::string& op_type) {
  const auto found = DeclaredContracts().find(op_type);
  return found == DeclaredContracts().end() ? Contract{} : found->second;
}

}  // namespace tilecheck
