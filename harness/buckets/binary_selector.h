// What the graph runtime does to get a binary for a node: look in the cache, or else compile, generate the task,
// register the binary, and store it.
#pragma once

#include <functional>

#include "harness/buckets/compile_cache.h"

namespace tilecheck {

/// How a compiled binary is made known to the runtime, which follows from its task.
enum class BinaryRegistration : uint8_t {
  kStub,    ///< Compiled for fixed shapes: one kernel, launched by its name.
  kHandle,  ///< Compiled for ranges: all kernels under one handle, and the tiling key chooses at each launch.
};

/// The task that is generated for a binary.
struct BinaryTask {
  BinaryRegistration registration = BinaryRegistration::kStub;
  /// The addresses among its arguments: tensors, workspaces, and the tiling data if that is not compiled in.
  uint64_t addresses = 0;
};

struct BinaryChoice {
  std::optional<size_t> id{};  ///< Of the binary in the cache. Unset if none could be had.
  bool hit = false;
  std::string failure{};  ///< Why none could be had.
};

/// What the compiler learns when it runs an operator's host code.
struct CompileAnswer {
  std::string failure{};  ///< Why it cannot compile the case; empty if it can.
  uint64_t workspaces = 0;
};

class BinarySelector {
 public:
  /// Is given the case, and whether its shapes stay fixed after widening.
  using Compiler = std::function<CompileAnswer(const Case& bound_case, bool has_fixed_shapes)>;

  BinarySelector(const OpSignature& signature, WideningRule rule)
      : signature_(signature), rule_(rule), cache_(signature, rule) {}

  /// A failure stores nothing, so the next case of that bucket compiles again. `bound_case` has complete outputs.
  BinaryChoice Select(const Case& bound_case, const Compiler& compile);

  const CompileCache& Cache() const { return cache_; }
  const BinaryTask& TaskOf(size_t id) const { return tasks_.at(id); }

 private:
  OpSignature signature_;
  WideningRule rule_;
  CompileCache cache_;
  std::map<size_t, BinaryTask> tasks_;
};

std::string ToString(BinaryRegistration registration);

}  // namespace tilecheck
