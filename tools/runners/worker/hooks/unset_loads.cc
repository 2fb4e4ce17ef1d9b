// The patterned build calls these before each load (-fsanitize-coverage=trace-loads).
#include <cstdint>
#include <cstring>

#include "tools/runners/worker/unset_watch.h"

namespace {

template <class Number>
void BeforeLoad(void* address) {
  // An address near zero is the operator's fault, and is left for its own load to run into.
  constexpr uintptr_t kFirstMappedAddress = 1 << 16;
  constexpr auto kPattern = static_cast<Number>(0x0101010101010101U * tilecheck::kUninitialisedByte);
  if (reinterpret_cast<uintptr_t>(address) < kFirstMappedAddress) return;
  Number number;
  std::memcpy(&number, address, sizeof number);
  if (number == kPattern) tilecheck::NoteLoadOfPattern(address, sizeof number);
}

}  // namespace

extern "C" {

void __sanitizer_cov_load1(void* address) { BeforeLoad<uint8_t>(address); }
void __sanitizer_cov_load2(void* address) { BeforeLoad<uint16_t>(address); }
void __sanitizer_cov_load4(void* address) { BeforeLoad<uint32_t>(address); }
void __sanitizer_cov_load8(void* address) { BeforeLoad<uint64_t>(address); }
void __sanitizer_cov_load16(void* /*address*/) {}

}  // extern "C"
