// Two small questions that Ops::Base answers for tiling functions.
#pragma once

#include "fakers/host/context/tiling_context.h"
#include "fakers/host/context/tiling_parse_context.h"

namespace Ops::Base {

/// Whether the chip's vector unit works on registers, as the 950's does.
bool IsRegbaseSocVersion(const gert::TilingContext* context);
bool IsRegbaseSocVersion(const gert::TilingParseContext* context);

/// The shape itself, or [1] for a scalar.
const gert::Shape& EnsureNotScalar(const gert::Shape& shape);

}  // namespace Ops::Base
