// Runs generated cases through an operator's tiling and then its kernel, on a chip or on another of its family.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "harness/contract/relations/relation.h"
#include "harness/isolation/worker.h"
#include "tools/runners/kernel_check/kernel_check.h"

namespace tilecheck {

/// What a search of one operator's kernel works with.
struct KernelSubject {
  std::shared_ptr<KernelBuilder> builder;
  /// The chip of the search, and then its siblings.
  std::vector<PlatformProfile> chips;
  /// Starts a worker that has the operator selected on this chip. It is called on the thread that will use the worker.
  std::function<std::shared_ptr<Worker>(const PlatformProfile&)> start_worker;
};

/// The built-in chips of this one's family that differ from it, and from each other, in their number of vector cores or
/// in the size of their UB. There are none for a profile that is not itself a built-in chip.
std::vector<PlatformProfile> SiblingChips(const PlatformProfile& chip);

/// Why a fault in this region may come from a generated case that no caller would make, and not from the plan; or "".
std::string DoubtAboutCase(const Relations& relations, const Case& bound_case, const Outcome& outcome,
                           const device::Region& region);

struct Trial {
  Outcome outcome;  ///< Its `kernel` is unset if the kernel was not looked at, and its findings are the kernel's alone.
  uint64_t events = 0;
  bool out_of_budget = false;
};

/// Use it on the thread that made it.
class KernelLab {
 public:
  /// Borrows both.
  KernelLab(const KernelSubject& subject, const Relations& relations);

  enum class Manner : uint8_t {
    kMayBuild,  ///< Builds the plan's variant if it is new.
    kQuick,     ///< Leaves the kernel out if the plan's variant has not been built.
    kFinal,     ///< As kMayBuild, with tiling in a fresh process and the plan's fields named.
  };

  /// `chip` is an index into the subject's.
  Trial Try(size_t chip, const Case& bound_case, uint64_t budget, Manner manner);

 private:
  const KernelSubject& subject_;
  const Relations& relations_;
  KernelCheck check_;
  std::vector<std::shared_ptr<Worker>> workers_;
};

}  // namespace tilecheck
