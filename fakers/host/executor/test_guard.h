// A CallGuard for unit tests, whose operators crash by throwing.
#pragma once

#include "fakers/host/executor/executor.h"

namespace tilecheck {

class TestGuard : public CallGuard {
 public:
  struct Crash {};

  bool Call(void (*function)(void*), void* argument, Outcome& outcome) override {
    try {
      function(argument);
      return true;
    } catch (const Crash&) {
      outcome.findings.push_back({.kind = FindingKind::kCrash});
    } catch (const Abandoned&) {
      outcome.return_code = 0;
    }
    outcome.status = Status::kCrashed;
    return false;
  }

  std::vector<uint64_t> Stack() override { return {++stack_walks}; }
  [[noreturn]] void Abandon() override { throw Abandoned(); }

  uint64_t stack_walks = 0;

 private:
  struct Abandoned {};
};

}  // namespace tilecheck
