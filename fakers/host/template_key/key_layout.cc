#include "fakers/host/template_key/key_layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

// The pieces between the commas that are outside parentheses. Two groups side by side are two pieces.
std::vector<std::string_view> Items(std::string_view text) {
  std::vector<std::string_view> items;
  size_t start = 0;
  const auto cut = [&](size_t end, size_t next) {
    if (const auto item = Trim(text.substr(start, end - start)); !item.empty()) items.push_back(item);
    start = next;
  };
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
    if (depth == 0 && text[i] == ',') cut(i, i + 1);
    if (depth == 0 && text[i] == ')' && Trim(text.substr(i + 1, 2)).starts_with('(')) cut(i + 1, i + 1);
  }
  cut(text.size(), text.size());
  return items;
}

bool IsGroup(std::string_view item) { return item.starts_with('(') && item.ends_with(')'); }
std::string_view Inside(std::string_view item) { return item.substr(1, item.size() - 2); }

// The kernel is compiled with other macros than the host, so it may see rows that the host does not.
bool MayHideRows(const char* path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    const std::string_view text = Trim(line);
    if (!text.starts_with('#')) continue;
    const std::string_view directive = Trim(text.substr(1));
    if (directive.starts_with("el") || (directive.starts_with("if") && !directive.starts_with("ifndef"))) return true;
  }
  return !file.eof();
}

}  // namespace

std::optional<ValueList> ValueList::From(std::span<const uint64_t> numbers, bool is_tagged) {
  ValueList list;
  if (is_tagged) {
    if (numbers.empty() || numbers[0] > ASCENDC_TPL_UI_MIX) return std::nullopt;
    const uint64_t tag = numbers[0];
    numbers = numbers.subspan(1);
    if (tag != ASCENDC_TPL_UI_LIST) {
      if (numbers.empty() || numbers[0] > (numbers.size() - 1) / 2) return std::nullopt;
      for (uint64_t i = 0; i < numbers[0]; ++i) {
        const Range range{numbers[1 + 2 * i], numbers[2 + 2 * i]};
        if (range.first <= range.last) list.ranges_.push_back(range);
      }
      numbers = numbers.subspan(tag == ASCENDC_TPL_UI_MIX ? 1 + 2 * numbers[0] : numbers.size());
    }
  }
  for (const uint64_t number : numbers) list.ranges_.push_back({number, number});
  return list;
}

std::optional<uint64_t> ValueList::IndexOf(uint64_t value) const {
  uint64_t before = 0;
  for (const auto [first, last] : ranges_) {
    if (first <= value && value <= last) return before + value - first;
    before += last - first + 1;
  }
  return std::nullopt;
}

std::optional<uint64_t> ValueList::At(uint64_t index) const {
  for (const auto [first, last] : ranges_) {
    if (index <= last - first) return first + index;
    index -= last - first + 1;
  }
  return std::nullopt;
}

KeyLayout::KeyLayout(std::initializer_list<KeyFieldArguments> fields) {
  for (const KeyFieldArguments& field : fields) {
    const std::span<const uint64_t> values = field.values;
    fields_.push_back({field.name, field.stores_index, field.bits,
                       ValueList::From(values, field.stores_index).value_or(ValueList())});
    const auto words = Items(field.text);
    if (words.size() != values.size()) continue;
    for (size_t i = 0; i < words.size(); ++i) spellings_.emplace(words[i], values[i]);
  }
}

uint64_t KeyLayout::Encode(std::span<const uint64_t> values, std::string& problem) const {
  uint64_t key = 0;
  uint32_t shift = 0;
  for (size_t i = 0; i < std::min(values.size(), fields_.size()); ++i) {
    const Field& field = fields_[i];
    const std::optional<uint64_t> stored = field.stores_index ? field.values.IndexOf(values[i]) : values[i];
    if (!stored || shift + field.bits > 64) {
      problem = stored
                    ? fmt::format("field {} of the key ends beyond bit 64", field.name)
                    : fmt::format("{}={} is not among the values of its ASCENDC_TPL_UINT_DECL", field.name, values[i]);
      return INVALID_TILING_KEY;
    }
    key |= *stored << (shift % 64);
    shift += field.bits;
  }
  return key;
}

const std::optional<std::string>& KeyLayout::WhyNoKernelHas(uint64_t key) {
  const auto known = verdicts_.find(key);
  return known != verdicts_.end() ? known->second : verdicts_[key] = Judge(key);
}

std::optional<uint64_t> KeyLayout::KernelCount() const {
  constexpr size_t kMaxCounted = 20000;
  std::set<std::vector<uint64_t>> kernels;  // Rows may overlap.
  for (const Row& row : ParseRows()) {
    std::vector<std::vector<uint64_t>> combinations(1);
    for (size_t i = 0; i < row.size(); ++i) {
      const ValueList& allowed = row[i] ? *row[i] : fields_[i].values;
      std::vector<std::vector<uint64_t>> longer;
      for (uint64_t index = 0; const auto value = allowed.At(index); ++index) {
        for (const auto& combination : combinations) longer.emplace_back(combination).push_back(*value);
        if (index + longer.size() > kMaxCounted) return std::nullopt;
      }
      combinations = std::move(longer);
    }
    kernels.insert(combinations.begin(), combinations.end());
  }
  return kernels.empty() ? std::nullopt : std::optional<uint64_t>(kernels.size());
}

std::optional<std::string> KeyLayout::Judge(uint64_t key) {
  if (!rows_) rows_ = ParseRows();
  if (rows_->empty()) return std::nullopt;
  std::vector<uint64_t> values;
  std::vector<std::string> named;
  for (const Field& field : fields_) {
    const uint64_t stored = field.bits < 64 ? key & ((uint64_t{1} << field.bits) - 1) : key;
    key = field.bits < 64 ? key >> field.bits : 0;
    const std::optional<uint64_t> value = field.stores_index ? field.values.At(stored) : stored;
    if (!value) return fmt::format("{} holds index {}, beyond the values of its declaration", field.name, stored);
    values.push_back(*value);
    named.push_back(fmt::format("{}={}", field.name, *value));
  }
  const auto matches = [&](const Row& row) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (row[i] && !row[i]->IndexOf(values[i])) return false;
    }
    return true;
  };
  if (std::ranges::any_of(*rows_, matches)) return std::nullopt;
  return fmt::format("no row of ASCENDC_TPL_SEL has {}", fmt::join(named, ", "));
}

std::vector<KeyLayout::Row> KeyLayout::ParseRows() const {
  std::vector<Row> rows;
  for (const Selection& selection : selections_) {
    if (MayHideRows(selection.file)) return {};
    for (const std::string_view row : Items(selection.rows)) {
      if (!IsGroup(row)) return {};
      rows.push_back(ParseRow(Inside(row)));
    }
  }
  return rows;
}

KeyLayout::Row KeyLayout::ParseRow(std::string_view text) const {
  Row row(fields_.size());
  for (const std::string_view entry : Items(text)) {
    const auto words = IsGroup(entry) ? Items(Inside(entry)) : std::vector<std::string_view>();
    const Field* field = words.size() > 1 ? FindNamed(fields_, Inside(words[0])) : nullptr;
    if (field == nullptr) continue;
    std::vector<uint64_t> numbers;
    for (const std::string_view word : std::span(words).subspan(1)) {
      if (const auto number = ParseValue(word)) numbers.push_back(*number);
    }
    if (numbers.size() == words.size() - 1) row[field - fields_.data()] = ValueList::From(numbers, field->stores_index);
  }
  return row;
}

std::optional<uint64_t> KeyLayout::ParseValue(std::string_view text) const {
  if (const auto declared = spellings_.find(text); declared != spellings_.end()) return declared->second;
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  const std::string digits(text);
  char* end = nullptr;
  const uint64_t number = std::strtoull(digits.c_str(), &end, 0);
  const bool whole = end != digits.c_str() && std::string_view(end).find_first_not_of("uUlL") == std::string::npos;
  return whole ? std::optional(number) : std::nullopt;
}

}  // namespace tilecheck
