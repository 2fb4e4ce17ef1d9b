// Stands in for runs that share a file.
#pragma once

#include <functional>
#include <future>
#include <vector>

namespace tilecheck {

/// Calls `action` with each number below `count`, from four threads. Rethrows what it throws.
inline void SideBySide(int count, const std::function<void(int)>& action) {
  constexpr int kThreads = 4;
  std::vector<std::future<void>> threads(kThreads);
  for (int first = 0; first < kThreads; ++first) {
    threads[first] = std::async(std::launch::async, [&, first] {
      for (int i = first; i < count; i += kThreads) action(i);
    });
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace tilecheck
