// See cmath in this folder.
#pragma once

#include <cmath>
