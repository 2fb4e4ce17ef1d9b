// How the device's compiler is to name the kernel that the host's compiler has described.
#pragma once

#include <string>
#include <string_view>

namespace tilecheck::direct {

/// `ns::add<half, 8U>` for clang's `void ns::add(LaunchSettings, T *) [T = half, N = 8U]`. A plain name stays as it is.
std::string KernelNameOf(std::string_view signature);

}  // namespace tilecheck::direct
