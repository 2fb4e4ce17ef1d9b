// Adds up the time that one operator's builds take, which `--time` does not count.
#pragma once

#include <chrono>

namespace tilecheck {

class BuildClock {
 public:
  /// Its lifetime counts as building.
  class Span {
   public:
    explicit Span(BuildClock& clock) : clock_(clock) {}
    Span(const Span&) = delete;
    Span& operator=(const Span&) = delete;
    ~Span() { clock_.Add(std::chrono::steady_clock::now() - start_); }

   private:
    BuildClock& clock_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  };

  void Add(std::chrono::duration<double> time) { total_ += time; }
  std::chrono::duration<double> Total() const { return total_; }

 private:
  std::chrono::duration<double> total_{};
};

}  // namespace tilecheck
