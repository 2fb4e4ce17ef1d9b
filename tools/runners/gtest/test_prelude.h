// What is precompiled for existing GoogleTest sources.
#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <iostream>

#include "fakers/host/prelude.h"
