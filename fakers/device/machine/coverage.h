// Judges, when a launch is over, which bytes of its outputs were written and which of its inputs were read.
#pragma once

#include "fakers/device/machine/footprints.h"
#include "fakers/device/machine/journal.h"

namespace tilecheck::device {

/// Call it only if every core's course is known to its end.
void CheckCoverage(const Launch& launch, const Footprints& footprints, Journal& journal);

}  // namespace tilecheck::device
