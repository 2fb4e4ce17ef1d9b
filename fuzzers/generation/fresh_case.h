// Makes cases, and parts of cases, from the operator's signature alone.
#pragma once

#include "fuzzers/generation/rows.h"
#include "fuzzers/generation/workshop.h"

namespace tilecheck {

/// A bound case whose tensors are all cut from one base shape. The signature must come from an OpDef.
Case FreshCase(Workshop& shop);

/// Gives every tensor the dtype and format of one of the OpDef's columns.
void ApplyColumn(Workshop& shop, Case& test_case, size_t column);

/// A tensor for input `port`, related to `base`. ApplyColumn gives it its dtype.
Tensor FreshInput(Workshop& shop, size_t port, const Dims& base);

/// `base` itself, a part of it, or a shape of one element. `key` names the decision.
Dims DeriveShape(Chooser& chooser, uint64_t key, const Dims& base);

/// `length` integers such as operators take beside a tensor of shape `base`: axes, sizes, strides or pads.
Dims DeriveIntegers(Chooser& chooser, uint64_t key, const Dims& base, size_t length);
size_t DeriveLength(Chooser& chooser, uint64_t key, const Dims& base);

AttrValue FreshAttribute(Workshop& shop, uint64_t key, AttrType type, const Dims& base);

/// Gives a shape to each output that is left to InferShape.
void GuessOutputs(Workshop& shop, Case& test_case);

/// The origin shape of the first input that is no constant, or [1].
Dims BaseShape(const Case& test_case);

}  // namespace tilecheck
