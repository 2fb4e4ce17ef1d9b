// Makes the doctor compile a property file, which is C++20.
#include <tilecheck/property.h>

TILECHECK_PROPERTY(CountsTheElements) { TILECHECK_EXPECT(call["elements"] == call.Elements("x")); }
