#include "fakers/host/registry/space_registry.h"

#include <dlfcn.h>

#include "fakers/host/registry/registrations.h"
#include "harness/model/outcome.h"

namespace gert {

ge::graphStatus OpImplSpaceRegistryV2::AddSoToRegistry(const OppSoDesc& libraries) {
  for (const ge::AscendString& path : libraries.GetSoPaths()) {
    if (dlopen(path.GetString(), RTLD_NOW | RTLD_GLOBAL) != nullptr) continue;
    tilecheck::probe::Log(static_cast<int>(tilecheck::LogLevel::kError), "AddSoToRegistry", 0, "%s", dlerror());
    return ge::GRAPH_FAILED;
  }
  return ge::GRAPH_SUCCESS;
}

const OpImplKernelRegistry::OpImplFunctionsV2* OpImplSpaceRegistryV2::GetOpImpl(const char* op_type) const {
  const tilecheck::Registration* found = op_type != nullptr ? tilecheck::FindRegistration(op_type) : nullptr;
  return found != nullptr ? &found->functions : nullptr;
}

DefaultOpImplSpaceRegistryV2& DefaultOpImplSpaceRegistryV2::GetInstance() {
  static DefaultOpImplSpaceRegistryV2 instance;
  return instance;
}

ge::graphStatus DefaultOpImplSpaceRegistryV2::SetSpaceRegistry(const OpImplSpaceRegistryV2Ptr& registry,
                                                               OppImplVersionTag) {
  registry_ = registry ? registry : std::make_shared<OpImplSpaceRegistryV2>();
  return ge::GRAPH_SUCCESS;
}

}  // namespace gert
