#include "fakers/host/drop_in/para_call.h"

#include <fmt/format.h>

#include <deque>
#include <numeric>

#include "fakers/host/drop_in/context_faker.h"
#include "fakers/host/executor/data_layout.h"
#include "fakers/host/executor/executor.h"
#include "fakers/host/executor/read_plan.h"
#include "fakers/host/platform/active_profile.h"
#include "fakers/host/probe/observer.h"
#include "fakers/host/registry/space_registry.h"
#include "harness/model/error.h"
#include "harness/profiles/builtin_profiles.h"

namespace tilecheck {
namespace {

using Para = gert::TilingContextPara;
using Warnings = std::vector<std::string>;

constexpr size_t kWorkspaceSlots = 4096;
constexpr size_t kUnwrittenSlot = 0xa5a5a5a5a5a5a5a5;

// Keeps the errors and the names of fields while it lives.
class Listener final : public probe::Observer {
 public:
  Listener() : before_(probe::Observe(this)) { wants_layout = true; }
  ~Listener() override { probe::Observe(before_); }

  void OnLog(LogLevel level, const char* file, int line, std::string_view text) override {
    log.push_back({level, fmt::format("{}:{}", file, line), std::string(text)});
  }
  void OnUnsupported(const char* api) override {
    throw HarnessError(fmt::format("tilecheck does not implement {}", api));
  }
  void OnAttributeRead(size_t, probe::AttrRead) override {}
  void OnDataRead(const void*) override {}
  void OnZeroDivisor(const char*) override {}
  void OnStructPlaced(const void* address, size_t size, const void* marker) override {
    placements.push_back({reinterpret_cast<uintptr_t>(address), size, marker});
  }
  void OnFieldPlaced(const void* address, const char* name, DataType type, size_t count) override {
    const FieldLayout field{name != nullptr ? name : "", type, 0, std::max<size_t>(count, 1), count > 0};
    placements.push_back({reinterpret_cast<uintptr_t>(address), field.ByteSize(), nullptr, field});
  }

  std::vector<LogLine> log;
  std::vector<Placement> placements;

 private:
  probe::Observer* before_;
};

std::vector<gert::Tensor*> MakeTensors(const Para::Tensors& descriptions, std::deque<gert::Tensor>& storage) {
  std::vector<gert::Tensor*> tensors;
  tensors.reserve(descriptions.size());
  for (const auto& tensor : descriptions) {
    tensors.push_back(&storage.emplace_back(tensor.shape_, gert::StorageFormat(tensor.format_, tensor.format_, {}),
                                            gert::kOnHost, tensor.dtype_,
                                            tensor.isConst_ ? tensor.constValue_ : nullptr));
  }
  return tensors;
}

void AppendAttr(const Ops::Math::AnyValue& attr, gert::TilingContextFaker& faker) {
  using Value = Ops::Math::AnyValue;
  const void* value = attr.valuePtr_.get();
  switch (attr.type_) {
    case Value::VT_BOOL: faker.AppendAttr(*static_cast<const bool*>(value)); break;
    case Value::VT_INT: faker.AppendAttr(*static_cast<const int64_t*>(value)); break;
    case Value::VT_FLOAT: faker.AppendAttr(*static_cast<const float*>(value)); break;
    case Value::VT_STRING: faker.AppendAttr(ge::AscendString(static_cast<const std::string*>(value)->c_str())); break;
    case Value::VT_LIST_BOOL: faker.AppendAttr(*static_cast<const std::vector<bool>*>(value)); break;
    case Value::VT_LIST_INT: faker.AppendAttr(*static_cast<const Dims*>(value)); break;
    case Value::VT_LIST_FLOAT: faker.AppendAttr(*static_cast<const std::vector<float>*>(value)); break;
    case Value::VT_LIST_LIST_INT: faker.AppendAttr(*static_cast<const std::vector<Dims>*>(value)); break;
    default: throw InputError(fmt::format("{} is not the type of an attribute", fmt::underlying(attr.type_)));
  }
}

void CheckCounts(const char* side, const Para::Counts& counts, size_t tensors) {
  const size_t total = std::accumulate(counts.begin(), counts.end(), size_t{0});
  if (total == tensors) return;
  throw InputError(fmt::format("the {} instance counts add up to {}, but there are {} tensors", side, total, tensors));
}

void CheckAttrNames(const Para& para, const std::string& family, Warnings& warnings) {
  for (const OpSignature& signature : RegisteredOperators(family)) {
    if (signature.type != para.opName_ || !signature.has_op_def) continue;
    for (size_t i = 0; i < std::min(signature.attrs.size(), para.attrs_.size()); ++i) {
      if (signature.attrs[i].name == para.attrs_[i].attrName_) continue;
      warnings.push_back(fmt::format("attribute {} is named {}, but the operator takes it as {}", i,
                                     para.attrs_[i].attrName_, signature.attrs[i].name));
    }
    if (para.attrs_.size() < signature.attrs.size()) {
      warnings.push_back(
          fmt::format("attribute {} is not given, and gets no default", signature.attrs[para.attrs_.size()].name));
    }
  }
}

fe::PlatFormInfos MakePlatform(const Para& para, const std::string& family, Warnings& warnings) {
  PlatformProfile profile = CompatProfile(family);
  profile.sections["SoCInfo"]["ai_core_cnt"] = std::to_string(static_cast<uint32_t>(para.coreNum_));
  profile.sections["AICoreSpec"]["ub_size"] = std::to_string(static_cast<uint32_t>(para.ubSize_));
  if (std::max(para.coreNum_, para.ubSize_) > UINT32_MAX)
    warnings.emplace_back("the core count and UB size are cut to 32 bits");
  if (profile.NpuArch() == 0) warnings.push_back(fmt::format("the executor knows no architecture for {}", family));
  return MakePlatformInfos(profile);
}

}  // namespace

ParaResult CallPara(const Para& para, const std::string& family) {
  const auto* functions =
      gert::DefaultOpImplSpaceRegistryV2::GetInstance().GetSpaceRegistry()->GetOpImpl(para.opName_.c_str());
  if (functions == nullptr || functions->tiling == nullptr) {
    throw std::invalid_argument("no tiling function is registered for " + para.opName_);
  }
  if (para.compileInfo_ == nullptr) throw InputError("the compile info of the TilingContextPara is null");
  ParaResult result;
  gert::TilingContextFaker faker;
  if (!para.inputInstanceNum_.empty() || !para.outputInstanceNum_.empty()) {
    CheckCounts("input", para.inputInstanceNum_, para.inputTensorDesc_.size());
    CheckCounts("output", para.outputInstanceNum_, para.outputTensorDesc_.size());
    faker.IrInstanceNum(para.inputInstanceNum_, para.outputInstanceNum_);
  } else {
    faker.NodeIoNum(para.inputTensorDesc_.size(), para.outputTensorDesc_.size());
  }
  std::deque<gert::Tensor> tensors;
  faker.InputTensors(MakeTensors(para.inputTensorDesc_, tensors))
      .OutputTensors(MakeTensors(para.outputTensorDesc_, tensors));
  for (const Para::OpAttr& attr : para.attrs_) AppendAttr(attr.attr_, faker);
  CheckAttrNames(para, family, result.warnings);

  fe::PlatFormInfos platform = MakePlatform(para, family, result.warnings);
  const auto data_memory = gert::TilingData::CreateCap(para.tilingDataSize_);
  const auto workspace_memory = gert::ContinuousVector::Create<size_t>(kWorkspaceSlots);
  auto* workspaces = reinterpret_cast<gert::ContinuousVector*>(workspace_memory.get());
  std::fill_n(static_cast<size_t*>(workspaces->MutableData()), kWorkspaceSlots, kUnwrittenSlot);
  faker.SetOpType(para.opName_).CompileInfo(para.compileInfo_).PlatformInfo(&platform);
  auto holder = faker.TilingData(data_memory.get()).Workspace(workspaces).Build();
  gert::TilingContext& context = *holder.GetContext();

  Outcome& outcome = result.outcome;
  Listener listener;
  outcome.return_code = functions->tiling(&context);
  outcome.status = outcome.return_code == ge::GRAPH_SUCCESS ? Status::kAccepted : Status::kRejected;
  outcome.log = listener.log;
  ReadPlan(context, outcome.plan);
  const auto* data = static_cast<const uint8_t*>(context.GetRawTilingData()->GetData());
  outcome.plan.layout = LayOut(listener.placements, data, outcome.plan.data.size());
  result.buffer.assign(data, data + para.tilingDataSize_);
  for (size_t i = 0; i < outcome.plan.workspaces.size(); ++i) {
    if (outcome.plan.workspaces[i] != kUnwrittenSlot) continue;
    outcome.plan.workspaces[i] = 0;
    if (outcome.Accepted()) result.warnings.push_back(fmt::format("workspace {} is never written; it counts as 0", i));
  }
  return result;
}

}  // namespace tilecheck
