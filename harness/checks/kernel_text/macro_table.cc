#include "harness/checks/kernel_text/macro_table.h"

#include <algorithm>

#include "harness/model/error.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxSubstitutedBytes = size_t{32} << 20;

}  // namespace

void MacroTable::Define(TokenSpan definition) {
  if (definition.empty()) return;
  Macro& macro = macros_[definition[0].text];
  macro.takes_arguments = definition.size() > 1 && definition[1] == "(" && !definition[1].follows_space;
  Body body;
  if (macro.takes_arguments) {
    for (const TokenSpan parameter : CallArguments(definition, 1)) {
      if (!parameter.empty()) body.parameters.push_back(parameter[0] == "..." ? "__VA_ARGS__" : parameter[0].text);
    }
  }
  const TokenSpan tokens = definition.subspan(macro.takes_arguments ? SkipGroup(definition, 1) : 1);
  body.tokens.assign(tokens.begin(), tokens.end());
  const auto same = [&](const Body& other) {
    return std::ranges::equal(other.tokens, tokens, {}, &Token::text, &Token::text);
  };
  if (std::ranges::none_of(macro.bodies, same)) macro.bodies.push_back(std::move(body));
}

Tokens MacroTable::Expand(TokenSpan tokens) {
  if (++depth_ > kMaxNesting) throw InputError("the kernel's macros are nested too deeply to follow");
  Tokens result;
  for (size_t i = 0; i < tokens.size();) {
    const Token& name = tokens[i++];
    const auto found = macros_.find(name.text);
    const bool is_call = i < tokens.size() && tokens[i] == "(";
    if (found == macros_.end() || expanding_.contains(name.text) || (found->second.takes_arguments && !is_call)) {
      result.push_back(name);
      continue;
    }
    std::vector<TokenSpan> arguments;
    if (found->second.takes_arguments) {
      arguments = CallArguments(tokens, i);
      i = SkipGroup(tokens, i);
    }
    for (const Body& body : found->second.bodies) {
      const Tokens substituted = Substitute(body, arguments);
      expanding_.insert(name.text);
      for (Token& token : Expand(substituted)) result.push_back({std::move(token.text), name.file, name.line});
      expanding_.erase(name.text);
    }
  }
  --depth_;
  return result;
}

void MacroTable::Count(TokenSpan substituted) {
  substituted_bytes_ += sizeof(Token);
  for (const Token& token : substituted) substituted_bytes_ += sizeof(Token) + token.text.size();
  if (substituted_bytes_ > kMaxSubstitutedBytes) throw InputError("the kernel's macros expand to too much to follow");
}

Tokens MacroTable::Substitute(const Body& body, const std::vector<TokenSpan>& arguments) {
  Tokens result;
  for (size_t i = 0; i < body.tokens.size(); ++i) {
    const Token& token = body.tokens[i];
    if (token == "##") continue;
    const bool pasted_left = i > 0 && body.tokens[i - 1] == "##";
    const bool pasted = pasted_left || (i + 1 < body.tokens.size() && body.tokens[i + 1] == "##");
    const auto index = static_cast<size_t>(std::ranges::find(body.parameters, token.text) - body.parameters.begin());
    Tokens piece;
    if (index == body.parameters.size()) {
      piece = {token};
    } else if (index < arguments.size()) {
      const TokenSpan last = token == "__VA_ARGS__" ? arguments.back() : arguments[index];
      const TokenSpan given(arguments[index].data(), last.data() + last.size());
      piece = pasted ? Tokens(given.begin(), given.end()) : Expand(given);
    }
    Count(piece);
    const bool joins = pasted_left && !piece.empty() && !result.empty() && result.back() != ",";
    if (joins) result.back().text += piece[0].text;
    result.insert(result.end(), piece.begin() + (joins ? 1 : 0), piece.end());
  }
  return result;
}

}  // namespace tilecheck
