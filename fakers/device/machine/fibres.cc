#include "fakers/device/machine/fibres.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "harness/model/error.h"

namespace tilecheck::device {
namespace {

// As much as a process has. Only the pages that a kernel touches take memory.
constexpr size_t kStackBytes = size_t{8} << 20;
// A kernel that runs off its stack faults here.
constexpr size_t kGuardBytes = size_t{1} << 20;

// makecontext can pass no pointer to the function that it starts.
Fibres* starting_fibres = nullptr;

}  // namespace

struct Fibres::Fibre {
  Fibre()
      : memory(
            mmap(nullptr, kGuardBytes + kStackBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (memory == MAP_FAILED || mprotect(Stack(), kStackBytes, PROT_READ | PROT_WRITE) != 0) {
      throw HarnessError("there is no memory for the stack of another core");
    }
    getcontext(&context);
  }
  Fibre(const Fibre&) = delete;
  Fibre& operator=(const Fibre&) = delete;
  ~Fibre() { munmap(memory, kGuardBytes + kStackBytes); }

  void* Stack() const { return static_cast<char*>(memory) + kGuardBytes; }

  void* memory;
  ucontext_t context{};
  uint32_t number = 0;
  const std::function<bool()>* wait_is_over = nullptr;  // Null unless the fibre waits.
};

Fibres::Fibres() = default;
Fibres::~Fibres() = default;

void Fibres::Enter() {
  Fibres& fibres = *starting_fibres;
  fibres.hooks_->body(fibres.running_->number);
  fibres.Abandon();
}

bool Fibres::GiveTurn(Fibre& fibre) {
  hooks_->before_turn(fibre.number);
  fibre.wait_is_over = nullptr;
  starting_fibres = this;
  running_ = &fibre;
  swapcontext(&scheduler_, &fibre.context);
  const bool has_ended = fibre.wait_is_over == nullptr;
  hooks_->after_turn(fibre.number, has_ended);
  return has_ended;
}

std::vector<uint32_t> Fibres::Run(uint32_t count, uint32_t at_once, const Hooks& hooks) {
  hooks_ = &hooks;
  std::deque<std::unique_ptr<Fibre>> waiting;
  for (uint32_t started = 0;;) {
    std::unique_ptr<Fibre> next;
    const auto ready = std::ranges::find_if(waiting, [](const auto& fibre) { return (*fibre->wait_is_over)(); });
    if (ready != waiting.end()) {
      next = std::move(*ready);
      waiting.erase(ready);
    } else if (started < count && waiting.size() < at_once) {
      if (idle_.empty()) idle_.push_back(std::make_unique<Fibre>());
      next = std::move(idle_.back());
      idle_.pop_back();
      next->number = started++;
      next->context.uc_stack = {.ss_sp = next->Stack(), .ss_flags = 0, .ss_size = kStackBytes};
      makecontext(&next->context, Enter, 0);
    } else if (!waiting.empty() && hooks.on_standstill()) {
      continue;
    } else {
      break;
    }
    if (GiveTurn(*next)) {
      idle_.push_back(std::move(next));
    } else {
      waiting.push_back(std::move(next));
    }
  }
  std::vector<uint32_t> stuck;
  for (std::unique_ptr<Fibre>& fibre : waiting) {
    stuck.push_back(fibre->number);
    idle_.push_back(std::move(fibre));
  }
  return stuck;
}

void Fibres::WaitUntil(const std::function<bool()>& is_over) {
  if (is_over()) return;
  Fibre& fibre = *running_;
  fibre.wait_is_over = &is_over;
  running_ = nullptr;
  swapcontext(&fibre.context, &scheduler_);
}

void Fibres::Abandon() {
  running_ = nullptr;
  setcontext(&scheduler_);
  std::abort();
}

}  // namespace tilecheck::device
