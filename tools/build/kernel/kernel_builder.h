// Compiles the variants of one operator's kernel, each on first use. Kernel code never runs here.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

#include "tools/build/kernel/front_end.h"
#include "tools/build/kernel/kernel_headers.h"
#include "tools/build/kernel/kernel_source.h"
#include "tools/build/kernel/kernel_survey.h"
#include "tools/build/kernel/known_variant.h"
#include "tools/build/kernel/source_patches.h"
#include "tools/build/kernel/variant.h"

namespace tilecheck {

/// Why the model does not cover the kernel, as far as that shows without compiling; or "". It needs no tiling classes.
std::string WhyKernelIsNotCovered(const KernelSource& source);

/// Does what the first variant of any kernel would otherwise wait for: it precompiles the common header. If that
/// fails, KernelBuilder::Build says why.
void PrepareForKernels(const Paths& with, uint64_t npu_arch);

/// A variant is made in four steps, for each kind of core that it runs on. The kernel is preprocessed and surveyed
/// (kernel_survey.h); clang compiles it to bitcode; tilecheck-lower hooks its accesses and makes an object file; and
/// that is linked as a library. The library is kept in the cache under the hash of the preprocessed text, so an edit to
/// any header is seen, and variants that come to the same text share one. Formats make no new variant unless the source
/// mentions their macros. Safe to use from several threads.
class KernelBuilder {
 public:
  explicit KernelBuilder(KernelSource source);

  const KernelSource& Source() const { return source_; }

  const std::string& WhyNotCovered() const { return why_not_covered_; }

  /// Builds the precompiled header, which the first variant would otherwise wait for. If that fails, Build says why.
  void BuildCommonPart() const;

  /// The result lives as long as the builder.
  const BuiltKernel& Build(const KernelVariant& variant);
  /// Null if Build has not yet returned for this variant.
  const BuiltKernel* Find(const KernelVariant& variant) const;

 private:
  /// A variant as one kind of core sees it.
  struct Side {
    const FrontEnd& front_end;
    KernelVariant variant;
    std::string preprocessed;
    Paths files_read;
    KernelSurvey survey;
  };

  const FrontEnd& FrontEndFor(const KernelVariant& variant, bool for_cube, device::CoreMix mix) const;
  Side SurveySide(KernelVariant variant, bool for_cube, device::CoreMix mix, KnownVariant& known);
  /// Returns the folder of its library.
  std::filesystem::path BuildSide(const Side& side);
  device::CoreMix MixOfInstructions(const KernelVariant& variant, KnownVariant& known);
  device::CoreMix ChooseMix(const Side& side, KnownVariant& known);
  BuiltKernel BuildAnew(const KernelVariant& variant, KnownVariant& known);
  BuiltKernel RecallOrBuild(const KernelVariant& variant);
  std::filesystem::path EntryFileOf(const KernelVariant& variant) const {
    return variant.source.empty() ? entry_file_ : std::filesystem::path(variant.source);
  }
  Arguments CommandFor(const FrontEnd& front_end, const KernelVariant& variant) const;
  std::string Preprocess(const FrontEnd& front_end, const KernelVariant& variant);
  void Compile(const FrontEnd& front_end, const KernelVariant& variant, const std::filesystem::path& folder);
  std::string ExplainFailure(const FrontEnd& front_end, const CompilerError& error) const;

  KernelSource source_;
  std::filesystem::path entry_file_;
  std::string why_not_covered_;

  mutable std::mutex mutex_;
  KernelHeaders headers_;
  SourcePatches patches_;
  std::map<KernelVariant, BuiltKernel> built_;
};

}  // namespace tilecheck
