// Writes what gert::RuntimeAttrs reads: a 48-byte header that starts with the count, one offset per attribute, and
// then the values.
#pragma once

#include <span>

#include "harness/model/attribute.h"

namespace tilecheck {

size_t AttributeBufferSize(std::span<const Attribute> attrs);

/// `out` is zeroed and has AttributeBufferSize bytes.
void WriteAttributeBuffer(std::span<const Attribute> attrs, uint8_t* out);

}  // namespace tilecheck
