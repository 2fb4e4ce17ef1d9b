#include "tools/report/kind_guide.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/error.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

using enum FindingKind;

constexpr const char* kUntilFixed = "Only while the fix is on its way.";
constexpr const char* kOnlyWarns = "Never: it is a warning, which fails no gate.";

constexpr KindGuide kGuides[] = {
    {kDivisionByZero,
     "Tiling divides an integer by zero, or takes a remainder by zero. On the host that ends the process that runs the "
     "model.",
     "int64_t rows_per_tile = ub_bytes / row_bytes;\nint64_t tiles = rows / rows_per_tile;  // 0 for a long row",
     "Refuse the input, or give it a plan of its own, before the divisor can be zero.",
     "int64_t rows_per_tile = ub_bytes / row_bytes;\nif (rows_per_tile == 0) return ge::GRAPH_FAILED;",
     "When every caller refuses this input before tiling sees it."},
    {kMemory,
     "Tiling reads or writes outside an array or an allocation, uses freed memory, or takes more memory than "
     "`--memory` allows.",
     "int64_t dims[4];\nfor (size_t i = 0; i < shape.GetDimNum(); ++i) dims[i] = shape.GetDim(i);",
     "Check the rank or the length against the size of the array before the loop.",
     "if (shape.GetDimNum() > 4) return ge::GRAPH_FAILED;", kUntilFixed},
    {kNull,
     "Tiling reads or writes through a null pointer, most often that of an optional input or attribute that is absent.",
     "auto bias = context->GetOptionalInputShape(2)->GetStorageShape();",
     "Test the pointer, and plan for the absent input.",
     "const auto* bias = context->GetOptionalInputShape(2);\nconst bool has_bias = bias != nullptr;",
     "When every caller passes this input. Then declare it as required."},
    {kOverflow, "Arithmetic gives a value that its type cannot hold, so the plan is made from a wrong number.",
     "int32_t bytes = rows * columns * 2;", "Compute sizes in 64 bits, or refuse shapes that are too large.",
     "int64_t bytes = int64_t{rows} * columns * 2;",
     "When the tensors that it takes are larger than any that you support."},
    {kTruncation,
     "A value is stored in a narrower type that cannot hold it, so the kernel gets another number than tiling "
     "computed.",
     "uint32_t total = shape.GetShapeSize();",
     "Widen the variable and its field of the tiling data, or refuse the shape.",
     "if (shape.GetShapeSize() > UINT32_MAX) return ge::GRAPH_FAILED;",
     "When the tensors that it takes are larger than any that you support."},
    {kCrash, "Tiling aborts, lets an exception escape, calls `exit`, overflows its stack, or ends without a `return`.",
     "uint32_t bytes = kBytesOfType.at(dtype);  // throws for a missing type",
     "Return `ge::GRAPH_FAILED` with a logged reason.", "if (kBytesOfType.count(dtype) == 0) return ge::GRAPH_FAILED;",
     kUntilFixed},
    {kHang, "One call of tiling takes more processor time than `--timeout` allows, or waits for ever.",
     "while (tile * row_bytes > ub_bytes) tile -= tile / 8;  // stops shrinking below 8",
     "Make every pass of the loop move on, or compute the result directly.",
     "tile = std::min(tile, ub_bytes / row_bytes);",
     "When the loop does end, and the input is larger than any that you support."},
    {kBlockDim, "The plan asks for no core at all, or for more blocks than a launch can have.",
     "context->SetBlockDim(total / per_core);  // 0 for a small tensor", "Round up, and use at least one core.",
     "context->SetBlockDim(std::max<int64_t>(CeilDiv(total, per_core), 1));", kUntilFixed},
    {kScheduleMode, "The plan sets a schedule mode that the runtime does not have.",
     "context->SetScheduleMode(core_count);", "Use 0, or 1 if all cores must start together.",
     "context->SetScheduleMode(1);", kUntilFixed},
    {kWorkspace,
     "The plan asks for more workspaces than the runtime takes, or for one of a size that it cannot allocate.",
     "workspaces[0] = (rows - reserved_rows) * row_bytes;  // negative for few rows",
     "Keep the size from going below zero or beyond the chip's memory.",
     "workspaces[0] = std::max<int64_t>(rows - reserved_rows, 0) * row_bytes;",
     "When the tensors that it takes are larger than any that you support."},
    {kDataSize, "The tiling data is larger than the buffer that the runtime gives for it.",
     "struct TilingData { int64_t offsets[16384]; };",
     "Pass what the kernel needs to work the values out, in place of the values.",
     "struct TilingData { int64_t first; int64_t step; };", kUntilFixed},
    {kLocalMemory, "The plan asks for more local memory for a SIMT kernel than the chip has.",
     "context->SetLocalMemorySize(ub_bytes + cache_bytes);", "Take the data cache's share off the UB.",
     "context->SetLocalMemorySize(ub_bytes - cache_bytes);", kUntilFixed},
    {kKeyNotInKernel,
     "The plan has a tiling key for which the kernel has no branch, so the launch fails or does nothing.",
     "context->SetTilingKey(is_bf16 ? 3 : 1);  // the kernel tests keys 1 and 2",
     "Add the branch to the kernel, or refuse the input in tiling.", "} else if (TILING_KEY_IS(3)) {  // in the kernel",
     "When this chip's kernel is built from other sources than the operator's folder."},
    {kStateLeak,
     "The plan for one input depends on the calls before it. A model then runs differently from one request to the "
     "next.",
     "static int64_t widest = 0;\nwidest = std::max(widest, columns);",
     "Keep nothing between calls, except in the compile info.", "const int64_t widest = columns;", kUntilFixed},
    {kNondeterminism, "The same input gives different plans.", "data->first_core = std::rand() % cores;",
     "Make the plan from the inputs, the attributes and the chip alone.", "data->first_core = 0;",
     "When the value is meant to vary, such as a random seed. Mask the field in the case too."},
    {kUnwritten, "A part of the plan is never set, so the launch gets whatever the buffer held before.",
     "size_t* workspaces = context->GetWorkspaceSizes(2);\nworkspaces[0] = bytes;",
     "Set every slot and field on every path.", "workspaces[0] = bytes;\nworkspaces[1] = 0;",
     "When the kernel does not read that field under this key."},
    {kAttribute, "An attribute is read as another type than it has, or at an index that does not exist.",
     "const float* scale = attrs->GetAttrPointer<float>(0);  // declared as Int",
     "Read it as the type that the OpDef declares.", "const int64_t* scale = attrs->GetAttrPointer<int64_t>(0);",
     kUntilFixed},
    {kUndeclaredData,
     "Tiling reads the contents of an input without declaring that it needs them, so they may still be on the device.",
     "const int64_t* axes = context->GetInputTensor(1)->GetData<int64_t>();",
     "Declare the dependency where the tiling function is registered.",
     "IMPL_OP_OPTILING(Sum).Tiling(Tile).TilingInputsDataDependency({1});", kUntilFixed},
    {kErrorLogged, "Tiling logs an error and then reports success. Usually a `return` is missing.",
     "if (rank > 8) OP_LOGE(context, \"rank is above 8\");", "Return the failure, or log at a lower level.",
     "OP_CHECK_IF(rank > 8, OP_LOGE(context, \"rank is above 8\"), return ge::GRAPH_FAILED);", kOnlyWarns},
    {kZeroDivisor,
     "`CeilDiv` or one of its kin is given a zero divisor. It does not crash, but its result means nothing.",
     "int64_t loops = Ops::Base::CeilDiv(rows, rows_per_tile);  // rows_per_tile may be 0",
     "Handle the zero before the call.", "if (rows_per_tile == 0) return ge::GRAPH_FAILED;", kOnlyWarns},
    {kDtypeNeverAccepted,
     "The OpDef declares a combination of dtypes, and tiling refused every case of it that the fuzzer tried.",
     "if (dtype != ge::DT_FLOAT16) return ge::GRAPH_FAILED;  // the OpDef also has DT_BF16",
     "Support the dtype, or take it out of the OpDef.",
     "if (dtype != ge::DT_FLOAT16 && dtype != ge::DT_BF16) return ge::GRAPH_FAILED;", kOnlyWarns},
    {kScalarRejected, "Tiling refuses a scalar although it accepts a vector of one element. Frameworks pass both.",
     "if (shape.GetDimNum() == 0) return ge::GRAPH_FAILED;", "Treat a scalar as a vector of one element.",
     "const gert::Shape& shape = Ops::Base::EnsureNotScalar(given);", kOnlyWarns},
    {kRefused, "Tiling refuses a call that the operator's contract holds, so one of the two is wrong.",
     "if (heads > 64) return ge::GRAPH_FAILED;", "Plan for the call, or narrow the contract.",
     R"("sizes": {"heads": {"max": 64}})", "When the contract is right, and tiling is yet to support such calls."},
    {kUninitialised,
     "The plan depends on a variable that was never given a value, so it changes with the compiler and with earlier "
     "calls.",
     "int64_t tail;\nif (total % tile != 0) tail = total % tile;\ndata->tail = tail;",
     "Give the variable a value on every path.", "int64_t tail = total % tile;", kUntilFixed},
    {kDimPastRank, "Tiling reads a dim that the shape does not have, and gets a value that means nothing.",
     "int64_t columns = shape.GetDim(1);  // the shape may have one dim", "Check the rank first.",
     "if (shape.GetDimNum() != 2) return ge::GRAPH_FAILED;",
     "When every caller refuses this rank before tiling sees it."},
    {kSyncAll,
     "The kernel waits for all cores with `SyncAll`, but the plan does not ask for them to start together. It can then "
     "hang on a busy device.",
     "context->SetBlockDim(cores);", "Set schedule mode 1.",
     "context->SetBlockDim(cores);\ncontext->SetScheduleMode(1);", kOnlyWarns},
    {kKernelCapacity, "Under this plan the kernel allocates more of the UB than the chip has.",
     "data->tile = ub_bytes / 2 / element_bytes;  // the kernel has 2 queues of 2 buffers",
     "Count every buffer of the kernel, each rounded up to 32 bytes.",
     "data->tile = ub_bytes / 4 / 32 * 32 / element_bytes;", kUntilFixed},
    {kKernelBounds, "Under this plan the kernel reads or writes outside a tensor, the workspace or a buffer in the UB.",
     "data->last_core = per_core;  // the last core has less",
     "Give the last core and the last tile their true lengths.", "data->last_core = total - per_core * (cores - 1);",
     "When it is a read that only rounds up to 32 bytes, and your allocator pads tensors."},
    {kKernelUnwritten, "Under this plan no core writes a part of an output, which keeps what the memory held before.",
     "data->per_core = total / cores;  // the remainder is lost",
     "Round the share up, and give the last core the rest.", "data->per_core = CeilDiv(total, cores);",
     "When the caller fills the output first, or the operator is meant to write only a part."},
    {kKernelUntouched, "Under this plan no core writes any byte of one output, although another is written.",
     "context->SetTilingKey(kEmpty);  // the kernel's branch for this key returns at once",
     "Give the plan a key whose kernel fills the output, or refuse the call.", "context->SetTilingKey(kFillWithZeros);",
     "When an attribute switches the output off, or the caller fills it."},
    {kKernelUnread, "Under this plan the kernel computes on a part of an input, and no core reads the rest.",
     "data->tiles = length / tile;  // the remainder is never added to the sum",
     "Round the number of tiles up, and give the last one its true length.", "data->tiles = CeilDiv(length, tile);",
     "When the operator is meant to use only a part, as a pool with a stride does."},
    {kKernelJunk,
     "Under this plan an output ends up holding bytes that nothing defined: unwritten UB, padding, the end of an older "
     "tile, or an atomic sum that was never cleared.",
     "data->tail = total % tile;  // the kernel loads it with DataCopy, which drops what is no whole block",
     "Make the kernel load and compute every element that it stores, and clear what it adds to.",
     "data->tail = CeilAlign(total % tile, 32 / element_bytes);", kUntilFixed},
    {kKernelOverlap,
     "Under this plan two cores write different values to the same bytes, with no atomic operation or barrier. The "
     "result depends on which is last.",
     "data->per_core = CeilDiv(total, cores);  // the kernel copies whole 32-byte blocks",
     "Make each core's share a whole number of blocks.",
     "data->per_core = CeilAlign(CeilDiv(total, cores), 32 / element_bytes);", kUntilFixed},
    {kKernelRace,
     "Under this plan two pipes of a core, or two cores, use the same bytes and nothing makes one wait for the other.",
     "data->tiles = 2;  // the second tile is loaded into a buffer that is still being copied out",
     "Put the flag, the queue or the barrier that the message names between the two lines.",
     "SetFlag<HardEvent::MTE3_MTE2>(id); WaitFlag<HardEvent::MTE3_MTE2>(id);", kUntilFixed},
    {kKernelAlignment,
     "Under this plan the kernel gives a copy or a vector instruction an address, a length or a count that the "
     "hardware does not take.",
     "data->tile = ub_bytes / 6;  // not a multiple of 32 bytes",
     "Align the size in tiling, or use `DataCopyPad` in the kernel.", "data->tile = ub_bytes / 6 / 32 * 32;",
     kUntilFixed},
    {kKernelDeadlock,
     "Under this plan the kernel waits at a barrier that not every core reaches, or on a queue that nothing fills.",
     "context->SetBlockDim(all_cores);  // idle cores return before SyncAll",
     "Launch only the cores that have work, or let idle ones reach the barrier.", "context->SetBlockDim(used_cores);",
     kUntilFixed},
    {kKernelHang, "Under this plan a loop of the kernel makes no progress, so it never ends.",
     "data->tile = per_core / 16 * 16;  // 0 for a small tensor, and the kernel steps by it",
     "Keep the step from being zero.", "data->tile = CeilAlign(per_core, 16);", kUntilFixed},
    {kKernelCrash, "Under this plan the kernel divides by zero or follows a null pointer.",
     "data->tile = total / cores;  // 0 for a small tensor, and the kernel divides by it",
     "Keep the field from being zero.", "data->tile = std::max<int64_t>(total / cores, 1);", kUntilFixed},
    {kProperty, "A plan breaks a rule that a property file states.",
     "per_core = CeilAlign(CeilDiv(total, cores), 2048);  // now some cores get nothing",
     "Mend the tiling. If the rule is wrong for this input, narrow the property's domain.",
     "cores = CeilDiv(total, per_core);", kUntilFixed},
};

}  // namespace

std::span<const KindGuide> AllKindGuides() { return kGuides; }

const KindGuide& GuideTo(FindingKind kind) {
  const KindGuide* guide = std::ranges::find(kGuides, kind, &KindGuide::kind);
  if (guide == std::end(kGuides)) throw HarnessError("no guide explains the kind " + ToString(kind));
  return *guide;
}

std::string FormatGuide(const KindGuide& guide) {
  return fmt::format("{} For example:\n\n{}\n{}\n\n{}\nWhen to put it in the baseline: {}\n", guide.meaning,
                     Indent(guide.faulty_code, 4), guide.remedy, Indent(guide.fixed_code, 4), guide.when_to_baseline);
}

}  // namespace tilecheck
