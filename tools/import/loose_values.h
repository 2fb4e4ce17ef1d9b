// Shapes, attributes and constants from files that are loose about types. Each function throws InputError.
#pragma once

#include "harness/files/json.h"
#include "harness/model/attribute.h"

namespace tilecheck {

/// A list of whole numbers. Dims may be negative.
Dims LooseDims(const Json& value);

/// Beyond what Convert does: booleans and whole numbers of any kind stand for each other, a number names a dtype, a
/// number may be given as text, and a single item and a list of one stand for each other.
AttrValue LooseAttribute(const Json& value, AttrType type);

/// Makes `tensor` a constant. If its shape holds another number of elements, it takes the shape of `value`.
void SetLooseConstant(Tensor& tensor, const Json& value);

}  // namespace tilecheck
