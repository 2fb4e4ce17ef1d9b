// Runs the cores of a launch on one thread, each on a stack of its own, so that one can really wait for another.
#pragma once

#include <ucontext.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

namespace tilecheck::device {

/// A fibre runs until it ends or waits, and the next is always the oldest that can go on. So a run repeats exactly.
class Fibres {
 public:
  struct Hooks {
    std::function<void(uint32_t fibre)> body;
    /// These two are called outside the fibre, each time that it gets the processor and gives it up.
    std::function<void(uint32_t fibre)> before_turn;
    std::function<void(uint32_t fibre, bool has_ended)> after_turn;
    /// Called when no fibre can go on. It returns whether it has ended the wait of one.
    std::function<bool()> on_standstill;
  };

  Fibres();
  ~Fibres();

  /// Runs `count` fibres, of which at most `at_once` have started and not ended. Returns those that were left waiting
  /// when none could go on; some may then not have started either.
  std::vector<uint32_t> Run(uint32_t count, uint32_t at_once, const Hooks& hooks);

  // These are for the running fibre.

  /// `is_over` must stay valid until the wait ends.
  void WaitUntil(const std::function<bool()>& is_over);
  /// Ends it at once, and destroys nothing on its stack. A signal handler may call it.
  [[noreturn]] void Abandon();

  bool InFibre() const { return running_ != nullptr; }

 private:
  struct Fibre;

  static void Enter();
  /// Returns whether the fibre has ended.
  bool GiveTurn(Fibre& fibre);

  const Hooks* hooks_ = nullptr;
  Fibre* volatile running_ = nullptr;
  ucontext_t scheduler_{};
  std::vector<std::unique_ptr<Fibre>> idle_;  // Their stacks are kept for later fibres and launches.
};

}  // namespace tilecheck::device
