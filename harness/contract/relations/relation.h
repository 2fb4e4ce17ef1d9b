// The relations that real calls of an operator keep, such as `weight = [x.dim1]`. They are tilecheck's own
// guesses at a contract: fuzzers/triage/relations works them out, and they end up as drafts and as questions.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/contract/bound_contract.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// Names a port or an attribute of a bound case, and perhaps one dim of the port. Of a list, it names the first tensor.
struct Term {
  enum class Owner : uint8_t { kInput, kOutput, kAttribute };
  static constexpr int kAnyRank = -1;

  Owner owner = Owner::kInput;
  uint32_t index = 0;   ///< Of the port or the attribute.
  int dim = 0;          ///< From the end if negative.
  int rank = kAnyRank;  ///< The dim is meant only where the tensor has this rank.

  bool SameOwner(const Term& other) const { return owner == other.owner && index == other.index; }
  auto operator<=>(const Term&) const = default;
  TILECHECK_FIELDS(owner, index, dim, rank)
};

/// What speaks for a relation.
enum class Evidence : uint8_t {
  kChecks,  ///< Tiling or InferShape refuses a call that breaks it.
  kSeeds,   ///< The operator does not check it, but every seed keeps it.
};

/// A relation holds for a case that lacks what it speaks of, such as an optional input.
struct Relation {
  enum class Kind : uint8_t {
    kRank,       ///< The subject's rank is one of `values`.
    kFixed,      ///< The subject is one of `values`.
    kAligned,    ///< The subject is a multiple of `values[0]`.
    kEqual,      ///< The subject is `values[0]` times `other`.
    kMultiple,   ///< The subject is a multiple of `other`.
    kSameShape,  ///< The two ports have one shape.
    kTogether,   ///< The two optional inputs are both given, or both absent.
  };

  Kind kind = Kind::kRank;
  Evidence evidence = Evidence::kChecks;
  Term subject{};
  Term other{};
  Dims values{};

  bool operator==(const Relation&) const = default;
  TILECHECK_FIELDS(kind, evidence, subject, other, values)
};

/// All that is known about the shape of a real call of one operator.
struct Relations {
  std::vector<Relation> list{};
  /// The ModeOf each case that the list was learned from. Another layout may have other relations, so none applies
  /// in any other mode.
  std::set<std::string> modes{};
  /// Sizes that count as a model's: those of the seeds and of `--model`, and those that the operator demands.
  std::set<int64_t> usual_sizes{};
  /// The OpDef's default of each attribute, which is never an odd value.
  std::vector<std::optional<AttrValue>> defaults{};
  /// Whether the operator reads past a rank even on a seed, or on all that it accepts. The input is then not to blame.
  bool always_reads_past_rank = false;
  /// What the user says of legal calls. It is not encoded: a worker binds it again from GeneratorHints::contract.
  BoundContract contract{};

  TILECHECK_FIELDS(list, modes, usual_sizes, defaults, always_reads_past_rank)
};

/// The tensor that the term names, or null if it is absent or its shape is left to InferShape.
const Tensor* TensorOf(const Term& term, const Case& bound_case);

/// The dim or the integer attribute that the term names, if the case has it.
std::optional<int64_t> ValueOf(const Term& term, const Case& bound_case);

/// The name of the term's port or attribute.
std::string NameOf(const Term& term, const Case& bound_case);

/// The values of the case's string attributes, which is how operators are told a layout.
std::string ModeOf(const Case& bound_case);

/// The first input that is given and is no constant: the data that the operator works on. Null if there is none.
const Port* LeadingInput(const Case& bound_case);

bool Holds(const Relation& relation, const Case& bound_case);

/// The names of the case's tensors, but for the leading input and constants, that no relation ties to another. Nothing
/// says how large a real call makes them.
std::vector<std::string> UnrelatedPorts(const Relations& relations, const Case& bound_case);

}  // namespace tilecheck
