// How far an operator's kernel was checked. The terminal, the JSON, the Markdown and the page all show this one state.
#pragma once

#include <string>
#include <vector>

#include "tools/app/spec/run_spec.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// The order is that of the page's table: what needs attention comes first.
enum class KernelChecked : uint8_t { kNot, kPartly, kFully };

/// "not checked", "partly checked" or "checked".
std::string ToString(KernelChecked checked);

/// A part of the kernel that was not checked, for one reason.
struct KernelGap {
  /// What the gap means for the run's list of what it did not test, and so for its exit status.
  enum class Weight : uint8_t {
    kUnreached,   ///< The run had no plan to check it with, so it left nothing out.
    kListed,      ///< The user left it out.
    kNotCovered,  ///< The model does not cover it. It is required only under `--require-kernel`.
    kRequired,
  };

  std::vector<std::string> missing{};  ///< Such as "key 3" or "chip Ascend310P3". Empty for the kernel as a whole.
  std::string reason{};
  std::string help{};  ///< A sentence on what would close the gap, unless `reason` says that or nothing would.
  Weight weight = Weight::kUnreached;

  /// The reason, and then the help.
  std::string Explanation() const;
};

struct KernelState {
  KernelChecked checked = KernelChecked::kNot;
  std::vector<KernelGap> gaps{};  ///< Empty exactly if the kernel was checked fully.
};

/// A kernel is not checked unless some plan ran exactly. It is checked if every tiling key that it declares and every
/// chip had such a plan, every dtype column of the OpDef had a plan, and no case was skipped or ran inexactly.
KernelState KernelStateOf(const OperatorResult& result);

/// Adds the gaps that the run left out to `result.not_tested`. Call it once, when all plans have been counted.
void ListKernelGaps(const RunSpec& spec, OperatorResult& result);

/// Whether ListKernelGaps found that this gap makes the run incomplete.
bool IsRequired(const KernelGap& gap, const OperatorResult& result);

}  // namespace tilecheck
