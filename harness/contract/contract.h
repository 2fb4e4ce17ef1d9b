// A contract says which calls of an operator are legal. docs/contracts.md has the format.
#pragma once

#include <filesystem>
#include <string>

#include "harness/model/fields.h"

namespace tilecheck {

constexpr int kContractVersion = 1;
constexpr const char* kContractFileName = "contract.json";
constexpr size_t kMaxContractBytes = size_t{1} << 20;

/// A contract as it is stored and sent to a worker. Its names get their meaning from an operator, in a BoundContract.
struct Contract {
  std::string source{};   ///< Where it is from, such as its file. Every message about it starts with this.
  std::string text{};     ///< Its JSON. Empty for no contract.
  std::string op{};       ///< The operator type; empty if the file leaves it to the folder.
  bool draft = false;     ///< tilecheck wrote it, so it steers a search and vouches for nothing.
  bool declared = false;  ///< Only an adapter's shapes. They say what a call must keep, and not that it is accepted.

  bool Empty() const { return text.empty(); }
  TILECHECK_FIELDS(source, text, op, draft, declared)
};

/// These check what needs no operator: the JSON, its size, its version and its top-level keys. They throw InputError.
Contract ParseContract(std::string text, std::string source);
Contract ReadContract(const std::filesystem::path& path);

}  // namespace tilecheck
