// Sees an operator leave its call by `exit` or by an exception while its stack is still there.
#include <cstdio>

#include "tools/runners/worker/fault_trap.h"

extern "C" {

[[noreturn]] void __real_exit(int status);
[[noreturn]] void __interceptor___cxa_throw(void* exception, void* type, void (*destructor)(void*));

[[noreturn]] void __wrap_exit(int status) {
  if (!tilecheck::InOperatorCall()) __real_exit(status);
  char message[64];
  std::snprintf(message, sizeof message, "the operator called exit(%d)", status);
  tilecheck::ReportFatalFault({.kind = tilecheck::FindingKind::kCrash, .message = message, .subject = "exit"});
}

// Defined outright, since the standard library throws too and --wrap does not reach into it.
[[noreturn]] void ThrowHook(void* exception, void* type, void (*destructor)(void*)) asm("__cxa_throw");
void ThrowHook(void* exception, void* type, void (*destructor)(void*)) {
  tilecheck::NoteThrow();
  __interceptor___cxa_throw(exception, type, destructor);
}

}  // extern "C"
