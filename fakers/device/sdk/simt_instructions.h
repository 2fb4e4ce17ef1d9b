// The 950's SIMT threads. They run one after another, each to its end, as ordinary scalar code.
#pragma once

#include "fakers/device/common/copies.h"
#include "fakers/device/sdk/simt_arithmetic.h"

namespace cce {

struct dim3 {
  uint32_t x;
  uint32_t y;
  uint32_t z;

  constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
};

}  // namespace cce

using cce::dim3;

inline dim3 threadIdx{0, 0, 0};
inline dim3 blockDim;
inline dim3 blockIdx{0, 0, 0};
inline dim3 gridDim;
constexpr int32_t warpSize = 32;

namespace cce {

template <auto kFunction, class... Arguments>
inline void async_invoke(dim3 threads, Arguments&&... arguments) {
  tilecheck_run_threads(uint64_t{threads.x} * threads.y * threads.z);
  blockDim = threads;
  for (uint32_t z = 0; z < threads.z; ++z) {
    for (uint32_t y = 0; y < threads.y; ++y) {
      for (uint32_t x = 0; x < threads.x; ++x) {
        threadIdx = {x, y, z};
        kFunction(arguments...);
      }
    }
  }
  tilecheck_run_threads(0);
}

}  // namespace cce

inline void __sync_workitems() { tilecheck_thread_barrier(); }
inline void __syncthreads() { tilecheck_thread_barrier(); }
TILECHECK_EACH(TILECHECK_NO_MEMORY, __threadfence, __threadfence_block)

static inline int32_t laneid() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
}
static inline int32_t lanemask_eq() { return 1U << laneid(); }
static inline int32_t lanemask_lt() { return (1U << laneid()) - 1; }
static inline int32_t lanemask_le() { return lanemask_lt() | lanemask_eq(); }
static inline int32_t lanemask_gt() { return ~lanemask_le(); }
static inline int32_t lanemask_ge() { return ~lanemask_lt(); }

// What the other threads of a warp hold is not known, since they do not run at the same time.
#define TILECHECK_WARP_VOTE(name) TILECHECK_UNKNOWN_RESULT(uint32_t, name)
#define TILECHECK_WARP_EXCHANGE(name)                                   \
  template <class T, class... Lanes>                                    \
  inline T name(T, Lanes...) {                                          \
    return ::tilecheck::device::UnknownValue<T>("another SIMT thread"); \
  }
TILECHECK_EACH(TILECHECK_WARP_VOTE, __activemask, __all, __any, __ballot, __uni)
TILECHECK_EACH(TILECHECK_WARP_EXCHANGE, __reduce_add, __reduce_max, __reduce_min, __shfl, __shfl_down, __shfl_up,
               __shfl_xor)
TILECHECK_UNKNOWN_RESULT(uint64_t, __cce_simt_get_CLOCK64)

enum class LD_L2CacheType { L2_CACHE_HINT_NORMAL_FV };
enum class ST_L2CacheType { L2_CACHE_HINT_NORMAL_FV };
enum class L1CacheType { NON_CACHEABLE, CACHEABLE };

template <auto... kHints, class T>
inline T __ldg(const T* address) {
  return *address;
}
template <auto... kHints, class T, class Value>
inline void __stg(T* address, Value value) {
  *address = value;
}

#define TILECHECK_ATOMIC_UPDATE(name)                                                     \
  template <auto... kHints, class T, class... Operands>                                   \
  inline std::remove_cv_t<T> atomic##name(T* address, Operands...) {                      \
    tilecheck_atomic_update(::tilecheck::device::AddressIn(address), sizeof(T));          \
    return ::tilecheck::device::UnknownValue<std::remove_cv_t<T>>("an atomic operation"); \
  }
TILECHECK_EACH(TILECHECK_ATOMIC_UPDATE, Add, And, CAS, Dec, Exch, Inc, Max, Min)
TILECHECK_EACH(TILECHECK_ATOMIC_UPDATE, Or, Sub, XOr)
