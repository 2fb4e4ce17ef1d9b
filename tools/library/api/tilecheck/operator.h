// The library: runs cases on an unmodified operator from a C++ program. docs/library.md is its manual.
// The operator's code runs in a worker process, so its crashes are outcomes. Functions throw InputError for a wrong
// name or value, and HarnessError if the operator does not build.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "harness/model/error.h"
#include "harness/model/outcome.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// `CaseBuilder("tail").Input("x", {4, 1000}, "float16").Attr("axis", 1)` converts to a Case.
class CaseBuilder {
 public:
  explicit CaseBuilder(std::string name = "case") { case_.name = std::move(name); }

  /// Naming an input or output again adds a tensor to its list.
  CaseBuilder& Input(const std::string& name, Dims shape, const std::string& dtype, const std::string& format = "");
  CaseBuilder& Output(const std::string& name, Dims shape, const std::string& dtype, const std::string& format = "");
  /// A one-dimensional constant.
  CaseBuilder& Constant(const std::string& name, const Dims& elements, const std::string& dtype = "int64");
  CaseBuilder& Attr(const std::string& name, AttrValue value);
  CaseBuilder& Attr(const std::string& name, double value) { return Attr(name, AttrValue(static_cast<float>(value))); }
  CaseBuilder& Attr(const std::string& name, int64_t value) { return Attr(name, AttrValue(value)); }
  CaseBuilder& Attr(const std::string& name, int value) { return Attr(name, AttrValue(int64_t{value})); }
  CaseBuilder& Attr(const std::string& name, bool value) { return Attr(name, AttrValue(value)); }
  CaseBuilder& Attr(const std::string& name, const char* value) { return Attr(name, AttrValue(std::string(value))); }
  /// As after `--profile`.
  CaseBuilder& Profile(std::string spec);

  operator Case() const { return case_; }

 private:
  Case case_;
};

/// As the command line's flags of the same names.
struct OperatorOptions {
  std::string profile{};
  std::string op_type{};
  std::vector<std::string> with{};
  std::vector<std::string> cases{};
  std::filesystem::path golden{};
  std::string gate{};
  bool no_kernel = false;
};

/// Use each on one thread. The operator is built, or found in the cache, on first use.
class Operator {
 public:
  explicit Operator(const std::filesystem::path& folder, const OperatorOptions& options = {});
  ~Operator();

  /// As `tilecheck run` judges the case, with the kernel check and the project's gate.
  Outcome Run(const Case& test_case);

  /// The cases of its case files. This builds nothing.
  std::vector<Case> Cases();

  /// Runs the case as `tilecheck check` does. Returns "" if that would pass it, and otherwise what is wrong.
  std::string CheckGolden(const Case& test_case);

  /// What the bucket and launch models in harness/buckets and harness/aicpu take.
  Case Bound(const Case& test_case);
  const OpSignature& Signature();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// As `tilecheck run` prints it.
std::string ToString(const Outcome& outcome);

/// The elements of a field of the tiling data: one unless it is an array. Throws InputError if there is no such field.
std::vector<Number> FieldValues(const Outcome& outcome, const std::string& name);

}  // namespace tilecheck
