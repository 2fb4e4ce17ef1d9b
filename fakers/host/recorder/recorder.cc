#include "fakers/host/recorder/recorder.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "fakers/host/context_builder/built_context.h"
#include "fakers/host/executor/read_plan.h"
#include "fakers/host/platform/active_profile.h"
#include "fakers/host/recorder/read_case.h"
#include "fakers/host/registry/registrations.h"
#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxOperators = 256;

struct Watched {
  std::string name;
  gert::OpImplRegisterV2::TilingKernelFunc tiling;
  gert::OpImplRegisterV2::KernelFunc parse;
  const void* parsed_info = nullptr;
  std::string parsed_json{};
};

// The registry holds plain function pointers, so each operator gets its own pair of functions and they share these.
std::vector<Watched> watched;
std::function<void(const RecordedCall&)> current_listener;

UINT32 Parse(Watched& op, gert::KernelContext* context) {
  if (auto* parse = reinterpret_cast<gert::TilingParseContext*>(context)) {
    op.parsed_info = parse->GetCompiledInfo<void>();
    op.parsed_json = parse->GetCompiledJson() != nullptr ? parse->GetCompiledJson() : "";
  }
  return op.parse(context);
}

UINT32 Tile(const Watched& op, gert::TilingContext* context) {
  const std::vector<Attribute>* attrs = AttributesOfBuiltContext(context);
  if (attrs == nullptr || context->GetPlatformInfo() == nullptr) return op.tiling(context);

  RecordedCall call{op.name, ReadCase(*context), ProfileOf(*context->GetPlatformInfo()), {}};
  call.input.attrs = *attrs;
  if (context->GetCompileInfo() == op.parsed_info) call.input.compile_info = op.parsed_json;
  SetInitialOutputs(*context);
  const UINT32 status = op.tiling(context);
  call.outcome.return_code = status;
  call.outcome.status = status == ge::GRAPH_SUCCESS ? Status::kAccepted : Status::kRejected;
  call.outcome.outputs = call.input.outputs;
  if (call.outcome.Accepted()) ReadPlan(*context, call.outcome.plan);
  current_listener(call);
  return status;
}

template <size_t... kSlot>
constexpr auto Trampolines(std::index_sequence<kSlot...>) {
  return std::array{std::pair(
      +[](gert::TilingContext* context) { return Tile(watched[kSlot], context); },
      +[](gert::KernelContext* context) { return Parse(watched[kSlot], context); })...};
}

}  // namespace

void RecordTilingCalls(std::function<void(const RecordedCall&)> listener) {
  static constexpr auto kTrampolines = Trampolines(std::make_index_sequence<kMaxOperators>());
  current_listener = std::move(listener);
  for (auto& [op_type, registration] : AllRegistrations()) {
    auto& functions = registration.functions;
    if (functions.tiling == nullptr || FindNamed(watched, op_type) != nullptr) continue;
    if (watched.size() == kMaxOperators) {
      throw HarnessError(fmt::format("cannot record more than {} operators in one test program", kMaxOperators));
    }
    const auto [tiling, parse] = kTrampolines[watched.size()];
    watched.push_back({op_type, functions.tiling, functions.tiling_parse});
    functions.tiling = tiling;
    if (functions.tiling_parse != nullptr) functions.tiling_parse = parse;
  }
}

}  // namespace tilecheck
