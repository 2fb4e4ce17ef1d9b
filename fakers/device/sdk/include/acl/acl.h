// Libraries such as catlass keep helpers for the host in headers that kernels include. This has the types that those
// name. No function is declared, since a kernel can call none.
#pragma once

using aclError = int;
using aclrtStream = void*;

constexpr aclError ACL_SUCCESS = 0;
