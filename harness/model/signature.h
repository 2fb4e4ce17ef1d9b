// What an operator declares about itself on one chip, gathered by running its OpDef and registrations.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/case.h"

namespace tilecheck {

enum class Presence : uint8_t { kRequired, kOptional, kDynamic };

struct PortSpec {
  std::string name{};
  Presence presence = Presence::kRequired;
  /// Parallel across all ports: position i is one legal combination, a *column*. Empty if the OpDef gives none.
  std::vector<DataType> dtypes{};
  std::vector<Format> formats{};
  bool value_depend = false;     ///< The OpDef says that the contents are read.
  bool data_dependency = false;  ///< A registration asks the runtime to bring the contents to the host.
  bool scalar = false;
  bool initialised = false;      ///< An output that the runtime fills with its `InitValue` before the kernel starts.
  bool sized_by_kernel = false;  ///< An output whose shape depends on the computation.

  bool NeedsValue() const { return value_depend || data_dependency; }
  TILECHECK_FIELDS(name, presence, dtypes, formats, value_depend, data_dependency, scalar, initialised, sized_by_kernel)
};

struct AttrSpec {
  std::string name{};
  std::optional<AttrType> type{};  ///< Unknown only for a private attribute without a default.
  std::optional<AttrValue> default_value{};
  bool is_private = false;

  TILECHECK_FIELDS(name, type, default_value, is_private)
};

struct OpSignature {
  std::string type{};
  std::vector<PortSpec> inputs{};
  std::vector<PortSpec> outputs{};
  std::vector<AttrSpec> attrs{};     ///< IR attributes, then private ones.
  std::vector<std::string> chips{};  ///< Chip families that the OpDef names, such as "ascend910b".
  std::string kernel_file{};         ///< Stem of the kernel's entry file, if the OpDef names it.
  bool has_op_def = false;
  bool has_tiling = false;
  bool has_infer_shape = false;
  CallFacts calls{};  ///< Filled in when the operator is selected.

  size_t ColumnCount() const;
  TILECHECK_FIELDS(type, inputs, outputs, attrs, chips, kernel_file, has_op_def, has_tiling, has_infer_shape, calls)
};

/// Whether every tensor has the column's dtype and a format that it allows. Undefined dtypes and reserved formats
/// match anything.
bool MatchesColumn(const std::vector<PortSpec>& specs, const std::vector<Port>& ports, size_t column);

/// The first column that a bound case's inputs and these outputs match.
std::optional<size_t> FindColumn(const OpSignature& signature, const std::vector<Port>& inputs,
                                 const std::vector<Port>& outputs);

/// `x=float16 y=float16`, with the formats that are not ND.
std::string DescribeColumn(const OpSignature& signature, size_t column);

}  // namespace tilecheck
