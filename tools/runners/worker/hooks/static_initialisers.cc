// Tells the fault trap which of the operator's function-local statics are being initialised.
#include <cxxabi.h>

#include "tools/runners/worker/fault_trap.h"

extern "C" {

int __real___cxa_guard_acquire(__cxxabiv1::__guard* guard);
void __real___cxa_guard_release(__cxxabiv1::__guard* guard);
void __real___cxa_guard_abort(__cxxabiv1::__guard* guard);

int __wrap___cxa_guard_acquire(__cxxabiv1::__guard* guard) {
  const int must_initialise = __real___cxa_guard_acquire(guard);
  if (must_initialise != 0) tilecheck::NoteInitialiserBegins(guard);
  return must_initialise;
}

void __wrap___cxa_guard_release(__cxxabiv1::__guard* guard) {
  tilecheck::NoteInitialiserEnds(guard);
  __real___cxa_guard_release(guard);
}

void __wrap___cxa_guard_abort(__cxxabiv1::__guard* guard) {
  tilecheck::NoteInitialiserEnds(guard);
  __real___cxa_guard_abort(guard);
}

}  // extern "C"
