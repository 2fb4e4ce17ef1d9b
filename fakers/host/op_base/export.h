// The visibility macros of CANN's libraries.
#pragma once

#define OPBASE_API __attribute__((visibility("default")))
#define FMK_FUNC_HOST_VISIBILITY
#define FMK_FUNC_DEV_VISIBILITY
