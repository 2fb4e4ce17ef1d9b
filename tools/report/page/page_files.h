// The contents of page.js and page.css, which the build copies into the program.
#pragma once

namespace tilecheck {

extern const char* const kPageScript;
extern const char* const kPageStyle;

}  // namespace tilecheck
