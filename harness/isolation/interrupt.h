// Ctrl-C and SIGTERM as a request to stop early and keep what has been found.
#pragma once

#include <cstdint>

namespace tilecheck {

enum class SecondInterrupt : uint8_t { kEndsTheProcess, kIsIgnored };

/// From now on, SIGINT and SIGTERM only make Interrupted() true.
void CatchInterrupts(SecondInterrupt second = SecondInterrupt::kEndsTheProcess);

bool Interrupted();

}  // namespace tilecheck
