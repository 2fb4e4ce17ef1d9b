// ops-math's executor header opens the standard namespace, and its tests rely on that.
#pragma once

#include <string>

using namespace std;
