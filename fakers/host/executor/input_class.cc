#include "fakers/host/executor/input_class.h"

#include <algorithm>

namespace tilecheck {
namespace {

constexpr int64_t kLargeElements = int64_t{1} << 31;

struct Totals {
  __uint128_t bytes = 0;
  bool large = false;
};

bool HasNegative(const Dims& dims) {
  return std::ranges::any_of(dims, [](int64_t dim) { return dim < 0; });
}

bool RankFits(const Tensor& tensor, bool is_first) {
  if (tensor.format == Format::kND) return true;
  const size_t dims = tensor.shape.size();
  // A vector such as a bias is declared with the format of the first tensor, which it goes with.
  if (!is_first && dims == 1 && IsPlainFormat(tensor.format)) return true;
  // Runtimes pad a shorter shape of a plain format with dims of 1, given the rule for it.
  const auto rank = RankOf(tensor.format);
  return !rank || dims == *rank || (dims < *rank && !tensor.expand_dims.empty());
}

void Inspect(const std::vector<Port>& ports, Totals& totals, Outcome& outcome) {
  for (const Port& port : ports) {
    const std::string_view name = port.name.empty() ? "a tensor" : std::string_view(port.name);
    for (const Tensor& tensor : port.tensors) {
      if (tensor.is_null || tensor.infer_shape) continue;
      if (HasNegative(tensor.shape) || (tensor.origin_shape && HasNegative(*tensor.origin_shape)))
        Breach(outcome, "{} has a negative dim", name);
      if (!RankFits(tensor, &port == ports.data())) {
        Breach(outcome, "{} has rank {}, which its format rules out", name, tensor.shape.size());
      }
      // An empty tensor needs no memory, but its other dims come from tensors that did.
      uint64_t extent = 1;
      for (const int64_t dim : tensor.shape) {
        if (dim > 1 && __builtin_mul_overflow(extent, static_cast<uint64_t>(dim), &extent)) extent = UINT64_MAX;
      }
      totals.bytes += (__uint128_t{extent} * static_cast<unsigned>(std::max(BitsOf(tensor.dtype), 1)) + 7) / 8;
      totals.large |= extent >= kLargeElements;
    }
  }
}

bool AllEmpty(const std::vector<Port>& outputs) {
  bool all = true;
  ForEachTensor(outputs, [&](const Tensor& tensor) {
    all &= tensor.is_null || (!tensor.infer_shape && std::ranges::count(tensor.shape, 0) > 0);
  });
  return all && !outputs.empty();
}

}  // namespace

void Classify(const CallLimits& limits, const std::vector<Port>& inputs, Outcome& outcome) {
  Totals totals;
  Inspect(inputs, totals, outcome);
  Inspect(outcome.outputs, totals, outcome);
  if (totals.bytes > limits.memory_bytes) {
    Breach(outcome, "the tensors need more than the device's {} bytes of memory", limits.memory_bytes);
  }

  if (!outcome.contract_breach.empty()) {
    outcome.input_class = InputClass::kOutOfContract;
  } else if (AllEmpty(outcome.outputs) && !limits.launches_when_empty) {
    outcome.input_class = InputClass::kEmpty;
  } else {
    outcome.input_class = totals.large ? InputClass::kLarge : InputClass::kLegal;
  }
}

}  // namespace tilecheck
