// Values by name, in the order in which they were first given.
#pragma once

#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "harness/files/json.h"

namespace tilecheck {

/// An ordered JSON object finds a key by looking at every one, which makes filling it quadratic. This keeps an index.
class NamedValues {
 public:
  bool Has(const std::string& name) const { return positions_.contains(name); }

  /// Adds the value, or replaces the one of that name.
  void Set(const std::string& name, Json value) {
    const auto [known, is_new] = positions_.try_emplace(name, values_.size());
    if (is_new) values_.emplace_back(name, nullptr);
    values_[known->second].second = std::move(value);
  }

  const std::vector<std::pair<std::string, Json>>& InOrder() const { return values_; }

  Json ToObject() && {
    return Json::object_t(std::make_move_iterator(values_.begin()), std::make_move_iterator(values_.end()));
  }

 private:
  std::vector<std::pair<std::string, Json>> values_;
  std::unordered_map<std::string, size_t> positions_;
};

}  // namespace tilecheck
