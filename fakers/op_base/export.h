// The visibility macro of opbase's libraries.
#pragma once

#define OPBASE_API __attribute__((visibility("default")))
