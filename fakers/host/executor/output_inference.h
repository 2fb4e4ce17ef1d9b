// Completes a case's outputs with InferDataType, the OpDef and InferShape, or checks the given ones against them.
#pragma once

#include <vector>

#include "fakers/host/executor/node.h"
#include "fakers/host/executor/watcher.h"
#include "fakers/host/registry/op_impl_registry.h"

namespace tilecheck {

class OutputInference {
 public:
  /// Borrows everything.
  OutputInference(const OpSignature& signature, const gert::OpImplKernelRegistry::OpImplFunctions& functions,
                  Node& node, Watcher& watcher)
      : signature_(signature), functions_(functions), node_(node), watcher_(watcher) {}

  /// Fills in `outcome.outputs`, which start as the case's, and gives them to the node. False if tiling cannot run
  /// for want of them. A function whose results the case gives anyway runs only to tell whether production could see
  /// the case: its failure is a breach of contract, its log is dropped, and its findings are marked as such. If a
  /// function whose results are needed does not return, its fault is reported and the outputs are guessed.
  bool Run(const Case& bound_case, Outcome& outcome);

  /// True if the last run has shown that the OpDef lists the case's dtypes and formats.
  bool FitsAColumn() const { return fits_a_column_; }

  /// The number of findings that inference had made when it had to guess an output; nothing if it did not.
  std::optional<size_t> GuessedAfter() const { return guessed_after_; }

 private:
  enum class Need : uint8_t { kResults, kOpinion };

  bool InferDataTypes(const Case& bound_case, Outcome& outcome);
  void FillFromOpDef(const Case& bound_case, Outcome& outcome);
  bool InferShapes(const Case& bound_case, Outcome& outcome);
  bool InferredTypesAreListed(const Case& bound_case, const Outcome& outcome);
  DataType InferredType(size_t index);

  /// Gives each output that is still open the shape that InferShape had set before it failed, or else that of an input.
  void GuessShapes(const Case& bound_case, Outcome& outcome);
  /// Whether the route calls the inference functions itself. If not, they only stand in for the caller's outputs.
  bool RouteInfers(Route route) const;

  enum class Result : uint8_t { kAnswered, kRefused, kFaulted };

  template <class Function>
  Result Call(const char* name, Need need, Outcome& outcome, Function function);

  const OpSignature& signature_;
  const gert::OpImplKernelRegistry::OpImplFunctions& functions_;
  Node& node_;
  Watcher& watcher_;
  ContextMemory type_context_;
  ContextMemory shape_context_;
  std::vector<gert::Shape> shapes_;
  Dims inferred_;
  std::vector<Port> typed_outputs_;
  bool fits_a_column_ = false;
  std::optional<size_t> guessed_after_;
};

}  // namespace tilecheck
