// The fields of one template tiling key, and the kernels that exist for it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fakers/host/template_key/template_argument.h"

namespace tilecheck {

/// Integers in the order in which they were listed.
class ValueList {
 public:
  /// With `is_tagged`, the first number is ASCENDC_TPL_UI_LIST, _RANGE or _MIX. Nothing if the rest does not fit it.
  static std::optional<ValueList> From(std::span<const uint64_t> numbers, bool is_tagged);

  std::optional<uint64_t> IndexOf(uint64_t value) const;
  std::optional<uint64_t> At(uint64_t index) const;

 private:
  struct Range {
    uint64_t first;
    uint64_t last;
  };
  std::vector<Range> ranges_;
};

class KeyLayout {
 public:
  explicit KeyLayout(std::initializer_list<KeyFieldArguments> fields);

  void AddSelection(const char* file, const char* rows) { selections_.push_back({file, rows}); }
  bool HasSelection() const { return !selections_.empty(); }

  /// Sets `problem` if it returns INVALID_TILING_KEY.
  uint64_t Encode(std::span<const uint64_t> values, std::string& problem) const;

  /// Nothing if a kernel has the key or may have it.
  const std::optional<std::string>& WhyNoKernelHas(uint64_t key);

  /// How many keys the selection lists. Nothing if it cannot be read, or has too many to count.
  std::optional<uint64_t> KernelCount() const;

 private:
  struct Field {
    std::string name;
    bool stores_index;
    uint32_t bits;
    ValueList values;
  };
  struct Selection {
    const char* file;
    const char* rows;
  };
  /// For each field the values that it allows, or nothing for any.
  using Row = std::vector<std::optional<ValueList>>;

  std::optional<std::string> Judge(uint64_t key);
  std::vector<Row> ParseRows() const;
  Row ParseRow(std::string_view text) const;
  std::optional<uint64_t> ParseValue(std::string_view text) const;

  std::vector<Field> fields_;
  std::map<std::string, uint64_t, std::less<>> spellings_;  // What the declaration's constants evaluated to.
  std::vector<Selection> selections_;
  std::optional<std::vector<Row>> rows_;
  std::map<uint64_t, std::optional<std::string>> verdicts_;
};

}  // namespace tilecheck
