// How existing tests look an operator up. Every registry object sees all the operators of the process.
#pragma once

#include <memory>
#include <vector>

#include "fakers/host/registry/op_impl_registry.h"

namespace gert {

using char_t = char;

enum class OppImplVersionTag { kOpp, kOppKernel, kVersionEnd = 20 };

class OppSoDesc {
 public:
  explicit OppSoDesc(std::vector<ge::AscendString> paths, ge::AscendString package)
      : paths_(std::move(paths)), package_(std::move(package)) {}

  std::vector<ge::AscendString> GetSoPaths() const { return paths_; }
  ge::AscendString GetPackageName() const { return package_; }

 private:
  std::vector<ge::AscendString> paths_;
  ge::AscendString package_;
};

class OpImplSpaceRegistryV2 {
 public:
  /// Loads the libraries, whose operators then register themselves. Fails if one does not load.
  ge::graphStatus AddSoToRegistry(const OppSoDesc& libraries);

  /// Null for an unknown op type.
  const OpImplKernelRegistry::OpImplFunctionsV2* GetOpImpl(const char* op_type) const;
};

using OpImplSpaceRegistryV2Ptr = std::shared_ptr<OpImplSpaceRegistryV2>;

/// Never lacks a registry, so that tests need no `main` that installs one.
class DefaultOpImplSpaceRegistryV2 {
 public:
  static DefaultOpImplSpaceRegistryV2& GetInstance();

  OpImplSpaceRegistryV2Ptr GetSpaceRegistry(OppImplVersionTag = OppImplVersionTag::kOpp) const { return registry_; }
  ge::graphStatus SetSpaceRegistry(const OpImplSpaceRegistryV2Ptr& registry,
                                   OppImplVersionTag = OppImplVersionTag::kOpp);
  void ClearSpaceRegistry() { SetSpaceRegistry(nullptr); }

 private:
  DefaultOpImplSpaceRegistryV2() { ClearSpaceRegistry(); }

  OpImplSpaceRegistryV2Ptr registry_;
};

}  // namespace gert
