// Makes cases, and parts of cases, from the operator's signature alone.
#pragma once

#include "fuzzers/generation/generator_context.h"
#include "fuzzers/generation/number_lists.h"

namespace tilecheck {

/// The `Id` of the NumberList that holds the input's shape.
inline uint64_t IdOfInput(size_t port) { return NumberList{ListKind::kShape, port}.Id(); }

/// A bound case whose tensors are all cut from one base shape. The signature must come from an OpDef.
Case FreshCase(GeneratorContext& context);

/// Gives every tensor the dtype and format of one of the OpDef's columns.
void ApplyColumn(GeneratorContext& context, Case& test_case, size_t column);

/// A tensor for input `port`, related to `base`. ApplyColumn gives it its dtype.
Tensor FreshInput(GeneratorContext& context, size_t port, const Dims& base);

/// `base` itself, a part of it, or a shape of one element. `id` tells what the shape is for.
Dims DeriveShape(Chooser& chooser, uint64_t id, const Dims& base);

/// `length` integers such as operators take beside a tensor of shape `base`: axes, sizes, strides or pads.
Dims DeriveIntegers(Chooser& chooser, uint64_t id, const Dims& base, size_t length);
size_t DeriveLength(Chooser& chooser, uint64_t id, const Dims& base);

/// A value for the attribute with this index.
AttrValue FreshAttribute(GeneratorContext& context, size_t index, AttrType type, const Dims& base);

/// Gives a shape to each output that is left to InferShape.
void GuessOutputs(GeneratorContext& context, Case& test_case);

/// The origin shape of the first input that is no constant, or [1].
Dims BaseShape(const Case& test_case);

}  // namespace tilecheck
