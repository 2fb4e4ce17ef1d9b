// Writes what gert::RuntimeAttrs reads: a 48-byte header that starts with the count, one offset per attribute, and
// then the values.
#pragma once

#include <span>

#include "harness/model/attribute.h"

namespace tilecheck {

/// `doubles` are the indexes of the float attributes that take 8 bytes.
size_t AttributeBufferSize(std::span<const Attribute> attrs, std::span<const uint32_t> doubles = {});

/// `out` is zeroed and has AttributeBufferSize bytes.
void WriteAttributeBuffer(std::span<const Attribute> attrs, uint8_t* out, std::span<const uint32_t> doubles = {});

}  // namespace tilecheck
