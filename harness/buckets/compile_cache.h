// The runtime's cache of binaries, each compiled for a range of shapes. It never evicts.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/buckets/widen.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// The shapes of a bound case's inputs, in flat order. Inputs whose contents the OpDef depends on are left alone.
std::vector<WidenedShape> WidenInputs(const Case& bound_case, const OpSignature& signature, WideningRule rule);

/// For one operator on one chip.
class CompileCache {
 public:
  struct Selection {
    size_t id;  ///< Counts up from 0.
    bool hit;
  };

  CompileCache(OpSignature signature, WideningRule rule) : signature_(std::move(signature)), rule_(rule) {}

  /// The oldest binary that serves the case.
  std::optional<size_t> Find(const Case& bound_case) const;
  /// Stores a binary for the case's widened shapes, unless an equal one is stored.
  size_t Add(const Case& bound_case);
  /// Find, and Add on a miss.
  Selection Select(const Case& bound_case);

  size_t Size() const { return entries_.size(); }
  const std::vector<WidenedShape>& ShapesOf(size_t id) const { return entries_.at(id).origin_shapes; }

 private:
  struct Entry {
    std::vector<WidenedShape> origin_shapes;
    /// Unknown dims for a widened tensor, whose storage shape follows from its origin shape.
    std::vector<Dims> storage_shapes;

    bool Serves(const Case& bound_case) const;
    bool operator==(const Entry&) const = default;
  };

  /// All that must be equal for a hit.
  std::string ExactKey(const Case& bound_case) const;

  OpSignature signature_;
  WideningRule rule_;
  std::vector<Entry> entries_;
  std::map<std::string, std::vector<size_t>> ids_by_key_;
};

}  // namespace tilecheck
