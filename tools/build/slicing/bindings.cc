#include "tools/build/slicing/bindings.h"

#include <algorithm>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

bool NamesAnotherBackend(std::string_view word) {
  if (word.starts_with('k')) word.remove_prefix(1);
  return word == "Meta" || word == "CPU" || word == "CUDA" || word.starts_with("Autograd") ||
         word.starts_with("Autocast");
}

/// Literals side by side are one string. Their escapes stay as they are written.
std::string StringIn(WordSpan words) {
  std::string text;
  for (const std::string_view word : words) {
    if (word.size() >= 2 && word[0] == '"') text += word.substr(1, word.size() - 2);
  }
  return text;
}

/// `def` has its function right after the name, and `impl` has it last, after any dispatch key.
TorchBinding BindingOf(bool is_impl, const std::vector<WordSpan>& arguments) {
  const std::string text = StringIn(arguments[0]);
  const std::string qualified(Trim(std::string_view(text).substr(0, text.find('('))));
  TorchBinding binding{.name = qualified.substr(qualified.rfind(':') + 1)};
  if (text.find('(') != std::string::npos) binding.schema = text;
  if (arguments.size() < 2) return binding;
  const bool is_for_npu = arguments.size() == 2 || !is_impl || std::ranges::none_of(arguments[1], NamesAnotherBackend);
  const WordSpan function = is_impl ? arguments.back() : arguments[1];
  if (is_for_npu && !function.empty() && function[0] != "{") binding.function = function;
  return binding;
}

}  // namespace

std::vector<TorchBinding> TorchBindingsIn(const ParsedSource& source) {
  std::vector<TorchBinding> bindings;
  for (const Declaration& block : source.Declarations()) {
    const WordSpan words = block.words;
    if (!block.body || (!words[0].starts_with("TORCH_LIBRARY") && words[0] != "PYBIND11_MODULE")) continue;
    if (std::ranges::any_of(words.first(*block.body), NamesAnotherBackend)) continue;
    for (size_t i = *block.body; i + 2 < words.size(); ++i) {
      if (words[i] != "." || (words[i + 1] != "def" && words[i + 1] != "impl") || words[i + 2] != "(") continue;
      const std::vector<WordSpan> arguments = ItemsInParentheses(words, i + 2);
      if (!arguments.empty() && !StringIn(arguments[0]).empty())
        bindings.push_back(BindingOf(words[i + 1] == "impl", arguments));
    }
  }
  return bindings;
}

}  // namespace tilecheck
