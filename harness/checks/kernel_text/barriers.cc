#include "harness/checks/kernel_text/barriers.h"

#include <algorithm>
#include <utility>

#include "harness/checks/kernel_text/key_tests.h"

namespace tilecheck {
namespace {

struct Declaration {
  TokenSpan code;
  std::string name;  ///< Of the class, for a method. Empty if it could not be told.
};

// A declaration's tokens up to its body, without those between angle brackets or parentheses.
std::vector<std::string> Outline(TokenSpan code) {
  std::vector<std::string> words;
  int angles = 0;
  for (size_t i = 0; i < code.size() && code[i] != "{"; i = code[i] == "(" ? SkipGroup(code, i) : i + 1) {
    if (code[i] == "<") ++angles;
    if (angles <= 0) words.push_back(code[i].text);
    if (code[i] == ">" || code[i] == ">>") angles -= static_cast<int>(code[i].text.size());
  }
  return words;
}

std::string NameOf(TokenSpan code) {
  const std::vector<std::string> words = Outline(code);
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if (words[i] == "class" || words[i] == "struct" || words[i] == "using") return words[i + 1];
    const bool is_directive = words[i].starts_with('#') || words[i] == "__attribute__";
    if (words[i + 1] == "(" && !is_directive) return i > 1 && words[i - 1] == "::" ? words[i - 2] : words[i];
  }
  return "";
}

// What lies directly in a namespace.
std::vector<Declaration> Declarations(TokenSpan kernel) {
  std::vector<Declaration> declarations;
  bool opens_scope = false;
  for (size_t start = 0, i = 0; i < kernel.size();) {
    const Token& token = kernel[i];
    opens_scope |= token == "namespace" || (token == "{" && i > 0 && kernel[i - 1] == "\"C\"");
    i = token == "(" || (token == "{" && !opens_scope) ? SkipGroup(kernel, i) : i + 1;
    if (token != "{" && token != "}" && token != ";" && i < kernel.size()) continue;
    const TokenSpan code = kernel.subspan(start, i - start);
    declarations.push_back({code, NameOf(code)});
    start = i;
    opens_scope = false;
  }
  return declarations;
}

bool Holds(TokenSpan code, const Token& token) { return &token >= code.data() && &token < code.data() + code.size(); }

}  // namespace

void FindBarriers(TokenSpan kernel, const std::filesystem::path& folder, KernelFacts& facts) {
  const std::string own_files = folder / "";
  std::set<std::string> waiting;  // The functions and classes that lead to a barrier.
  const auto waits = [&](const Token& token) {
    if (token != "SyncAll") return waiting.contains(token.text);
    const bool is_call = &token != &kernel.back() && ((&token)[1] == "(" || (&token)[1] == "<");
    return is_call && token.file != nullptr && token.file->native().starts_with(own_files);
  };
  const auto first = std::ranges::find_if(kernel, waits);
  if (first == kernel.end()) return;
  facts.sync_all_location = first->Location();
  if (!facts.keys) return;

  const std::vector<KeyBranch> branches = FindKeyBranches(kernel);
  const auto is_entry = [&](const Declaration& declaration) {
    return declaration.name.empty() || std::ranges::count(declaration.code, "__global__", &Token::text) != 0 ||
           std::ranges::any_of(branches, [&](const KeyBranch& it) { return Holds(declaration.code, it.code.back()); });
  };
  std::vector<Declaration> entries;
  std::vector<Declaration> callees;
  for (Declaration& each : Declarations(kernel)) (is_entry(each) ? entries : callees).push_back(std::move(each));
  for (size_t known = SIZE_MAX; std::exchange(known, waiting.size()) != waiting.size();) {
    for (const Declaration& callee : callees) {
      if (!waiting.contains(callee.name) && std::ranges::any_of(callee.code, waits)) waiting.insert(callee.name);
    }
  }
  facts.keys_without_sync_all = *facts.keys;
  for (const Declaration& entry : entries) {
    for (const Token& token : entry.code) {
      if (!waits(token)) continue;
      std::erase_if(facts.keys_without_sync_all, [&](uint64_t key) {
        return std::ranges::none_of(
            branches, [&](const KeyBranch& branch) { return Holds(branch.code, token) && !branch.keys.contains(key); });
      });
    }
  }
}

}  // namespace tilecheck
