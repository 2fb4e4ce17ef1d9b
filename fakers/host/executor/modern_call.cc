#include "fakers/host/executor/modern_call.h"

#include <algorithm>

#include "fakers/host/direct/launch_log.h"
#include "fakers/host/executor/read_plan.h"
#include "fakers/host/platform/active_profile.h"

namespace tilecheck {
namespace {

using gert::TilingContext;

/// The most that any route has.
constexpr size_t kWorkspaceSlots = 64;
// What an operator without TilingParse finds behind GetCompileInfo.
constexpr size_t kBlankCompileInfoBytes = 4096;

template <class T>
void CopyTail(const std::vector<T>& from, size_t start, std::vector<T>& to) {
  to.insert(to.end(), from.begin() + static_cast<ptrdiff_t>(start), from.end());
}

}  // namespace

ModernCall::ModernCall(const Registration& registration, const PlatformProfile& profile, Node& node, Watcher& watcher)
    : registration_(registration),
      node_(node),
      watcher_(watcher),
      platform_(MakePlatformInfos(profile)),
      blank_compile_info_(kBlankCompileInfoBytes),
      tiling_data_(gert::TilingData::CreateCap(0)),
      workspaces_(gert::ContinuousVector::Create<size_t>(kWorkspaceSlots)) {}

const void* ModernCall::Parse(const std::string& json, LogLevel log_level, Outcome& outcome) {
  const auto& functions = registration_.functions;
  if (functions.tiling_parse == nullptr) return blank_compile_info_.data();
  if (const auto known = parsed_.find(json); known != parsed_.end() && known->second.log_level == log_level) {
    CopyTail(known->second.log, 0, outcome.log);
    CopyTail(known->second.findings, 0, outcome.findings);
    return known->second.info;
  }

  context_.Reset(node_.Info(), 3, 1);
  context_.SetInput(0, json.empty() ? "{}" : json.c_str());
  context_.SetInput(1, &platform_);
  context_.SetInput(2, node_.Info().GetNodeType());
  const size_t lines = outcome.log.size();
  const size_t findings = outcome.findings.size();
  Parsed parsed{.log_level = log_level};
  const bool succeeded = watcher_.Call(Stage::kTilingParse, [&] {
    parsed.info = functions.compile_info_creator();
    context_.SetOutput(0, parsed.info);
    const UINT32 status = functions.tiling_parse(context_.As<gert::KernelContext>());
    if (status != ge::GRAPH_SUCCESS) functions.compile_info_deleter(parsed.info);
    return status;
  });
  if (!succeeded) return nullptr;
  CopyTail(outcome.log, lines, parsed.log);
  CopyTail(outcome.findings, findings, parsed.findings);
  return (parsed_[json] = std::move(parsed)).info;
}

void ModernCall::FillBuffers(size_t capacity, Route route, const RunOptions& options) {
  DataBuffer& buffer = buffers_[static_cast<size_t>(route)];
  const bool everything =
      !options.quick_fill || options.fill_byte != buffer.fill_byte || capacity != buffer.bytes.size();
  // A new vector, so that the allocation ends where the capacity does.
  if (capacity != buffer.bytes.size()) buffer.bytes = Bytes(capacity);
  buffer.fill_byte = options.fill_byte;
  std::memset(buffer.bytes.data(), options.fill_byte, everything ? capacity : std::min(buffer.dirty_bytes, capacity));
  reinterpret_cast<gert::TilingData*>(tiling_data_.get())->Init(capacity, buffer.bytes.data());

  auto* workspaces = reinterpret_cast<gert::ContinuousVector*>(workspaces_.get());
  workspaces->Init(TraitsOf(route).max_workspaces);
  std::memset(workspaces->MutableData(), options.fill_byte, kWorkspaceSlots * sizeof(size_t));
  simt_block_dim_ = simt_grid_dim_ = {0, 0, 0};
}

TilingContext& ModernCall::MakeContext(const Case& bound_case, const void* compile_info) {
  const size_t tensors = node_.InputCount() + node_.OutputCount();
  context_.Reset(node_.Info(), tensors + TilingContext::kExtraInputNum, TilingContext::kOutputNum);
  for (size_t i = 0; i < tensors; ++i) context_.SetInput(i, node_.TensorAt(i));
  context_.SetInput(tensors + TilingContext::kInputCompileInfo, compile_info);
  context_.SetInput(tensors + TilingContext::kInputPlatformInfo, &platform_);
  context_.Input(tensors + TilingContext::kInputDeterministic).GetValue<int32_t>() = bound_case.deterministic;
  context_.Input(tensors + TilingContext::kInputDeterministicLevel).GetValue<int32_t>() =
      bound_case.deterministic_level;
  context_.SetOutput(TilingContext::kOutputTilingData, tiling_data_.get());
  context_.SetOutput(TilingContext::kOutputWorkspace, workspaces_.get());
  context_.SetOutput(TilingContext::kOutputSimtBlockDim, &simt_block_dim_);
  context_.SetOutput(TilingContext::kOutputSimtGridDim, &simt_grid_dim_);
  TilingContext& context = *context_.As<TilingContext>();
  SetInitialOutputs(context);
  return context;
}

void ModernCall::Run(const Case& bound_case, uint64_t capacity, const RunOptions& options, Outcome& outcome) {
  const void* compile_info = nullptr;
  const RouteTraits& traits = TraitsOf(outcome.route);
  if (traits.parses_compile_info) {
    compile_info = Parse(bound_case.compile_info, options.log_level, outcome);
    if (compile_info == nullptr) return;
  }
  FillBuffers(capacity, outcome.route, options);
  DataBuffer& buffer = buffers_[static_cast<size_t>(outcome.route)];
  watcher_.Limits().Begin(bound_case.tiling_capacity == 0 ? buffer.bytes : std::span<const uint8_t>());
  TilingContext& context = MakeContext(bound_case, compile_info);
  context.SetNeedAtomic(traits.starts_atomic);
  const auto tiling = registration_.functions.tiling;
  const bool accepted = watcher_.Call(
      Stage::kTiling, [&] { return tiling != nullptr ? tiling(&context) : registration_.device_tiling(&context); });

  watcher_.Limits().Judge(outcome);
  buffer.dirty_bytes = std::max(buffer.dirty_bytes, context.GetRawTilingData()->GetDataSize());
  if (!accepted) return;
  Plan& plan = outcome.plan;
  ReadPlan(context, plan);
  if (options.decode_fields)
    plan.layout = layouts_.LayOut(watcher_.Placements(), context.GetRawTilingData()->GetData(), plan.data.size());
  direct::TakeLaunches(plan, options.decode_fields);
}

}  // namespace tilecheck
