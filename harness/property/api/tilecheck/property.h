// The one header that a property file includes. docs/properties.md is its manual.
#pragma once

#include "harness/property/call.h"
#include "harness/property/declare.h"
#include "harness/property/dim.h"
#include "harness/property/domain.h"
#include "harness/property/ready_made.h"
