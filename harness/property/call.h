// What a property sees: one case, its profile and its outcome. Asking for a name that does not exist fails the
// property with the nearest name that does.
#pragma once

#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>

#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// A case and its chip, before the call. Borrows both.
class Inputs {
 public:
  Inputs(const Case& bound_case, const PlatformProfile& profile)
      : case_(bound_case), profile_(profile), outputs_(&bound_case.outputs) {}

  const Case& TheCase() const { return case_; }
  const PlatformProfile& Profile() const { return profile_; }
  /// As `PlatformAscendC` reports them.
  int64_t UbBytes() const { return static_cast<int64_t>(profile_.UsableUbBytes()); }
  int64_t VectorCores() const { return static_cast<int64_t>(profile_.VectorCores()); }

  /// The tensors of an input or output: none if it is absent.
  const std::vector<Tensor>& Tensors(const std::string& name) const;
  bool Has(const std::string& name) const { return !Tensors(name).empty(); }
  const Tensor& TensorOf(const std::string& name, size_t index = 0) const;
  const Dims& ShapeOf(const std::string& name) const { return TensorOf(name).shape; }
  /// A negative axis counts from the end.
  int64_t DimOf(const std::string& name, int64_t axis) const;
  /// Summed over a list.
  int64_t Elements(const std::string& name) const;
  DataType DtypeOf(const std::string& name) const { return TensorOf(name).dtype; }
  int64_t ElementBytes(const std::string& name) const { return (BitsOf(DtypeOf(name)) + 7) / 8; }
  /// The elements of an integer constant.
  Dims ValuesOf(const std::string& name) const { return IntegersOf(TensorOf(name)); }

  /// T is bool, int64_t, float, std::string, or a vector of one of them.
  template <class T = int64_t>
  T Attr(const std::string& name) const {
    return std::get<T>(AttrAs(name, TypeOf(AttrValue(std::in_place_type<T>))));
  }

 protected:
  AttrValue AttrAs(const std::string& name, AttrType type) const;

  const Case& case_;
  const PlatformProfile& profile_;
  const std::vector<Port>* outputs_;
};

/// A finished call.
class Call : public Inputs {
 public:
  using Rerun = std::function<Outcome(const Case&)>;

  /// Gives the code addresses that led to the current call, innermost first.
  using StackWalk = std::function<std::vector<uint64_t>()>;

  struct BrokenRule {
    std::string message;
    std::vector<uint64_t> stack;  ///< Tells one rule from another.
  };

  Call(const Case& bound_case, const OpSignature& signature, const PlatformProfile& profile, const Outcome& outcome,
       const Rerun& rerun, const StackWalk* walk_stack = nullptr);

  const OpSignature& Signature() const { return signature_; }

  const Outcome& Result() const { return outcome_; }
  uint64_t Key() const { return outcome_.plan.tiling_key; }
  int64_t BlockDim() const { return outcome_.plan.block_dim; }

  /// An integer field of the tiling data, such as `call["split.tail"]` or `call["dims[2]"]`.
  int64_t operator[](const std::string& field) const { return ToInteger(Read(field)); }
  double Real(const std::string& field) const { return ToDouble(Read(field)); }
  Dims Array(const std::string& field) const;
  /// For operators whose tiling keys have different structs.
  bool HasField(const std::string& field) const;

  /// The tiling data as the operator's own plain struct.
  template <class T>
  T As() const {
    static_assert(std::is_trivially_copyable_v<T>, "read a BEGIN_TILING_DATA_DEF class by field name");
    T value;
    std::memcpy(static_cast<void*>(&value), DataOfSize(sizeof(T)), sizeof(T));
    return value;
  }

  /// Tiles another bound case with the same operator, for properties that relate two calls.
  Outcome Run(const Case& other) const { return rerun_(other); }

  /// Fails the property unless `holds`. Each rule is reported the first time that it fails, with the fields read up
  /// to then.
  void Expect(bool holds, std::string_view what) const;
  /// The message of the first rule that failed.
  const std::optional<std::string>& Failure() const { return failure_; }
  const std::vector<BrokenRule>& BrokenRules() const { return broken_rules_; }

 private:
  Field Decode(const std::string& name) const;
  Number Read(const std::string& field) const;
  const void* DataOfSize(size_t bytes) const;

  const OpSignature& signature_;
  const Outcome& outcome_;
  const Rerun& rerun_;
  const StackWalk* walk_stack_;
  mutable std::vector<std::pair<const FieldLayout*, size_t>> fields_read_;  ///< With the index in an array.
  mutable std::optional<std::string> failure_;
  mutable std::vector<BrokenRule> broken_rules_;
  mutable size_t failed_checks_ = 0;
};

}  // namespace tilecheck
