// The scalar unit: special registers, bit operations, atomic modes, and synchronisation between cores.
#pragma once

#include "fakers/device/common/pipes.h"
#include "fakers/device/sdk/instruction_macros.h"

enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum mem_t : uint8_t;  // Only the cube unit's flags name a memory.
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
enum atomic_type_t { ATOMIC_NONE, ATOMIC_F32, ATOMIC_F16, ATOMIC_S16, ATOMIC_S32, ATOMIC_S8, ATOMIC_BF16 };
enum atomic_op_t { ATOMIC_SUM };

inline int64_t get_ctrl() { return static_cast<int64_t>(tilecheck_control()); }
inline void set_ctrl(uint64_t value) { tilecheck_set_control(value); }

constexpr uint64_t get_imm(uint64_t low, uint64_t second = 0, uint64_t third = 0, uint64_t high = 0) {
  return low | second << 16 | third << 32 | high << 48;
}
inline int64_t get_coreid() { return get_block_idx(); }
/// The SDK takes off the 8 KiB that the compiler keeps for itself.
inline uint64_t get_shmem_sz() {
  tilecheck_locate_library_scratch();
  return tilecheck_core.ub_bytes + 8 * 1024;
}
inline uint32_t get_repeat_ceiling(uint32_t count, uint32_t each) { return (count + each - 1) / each; }
template <class Address>
inline Address set_ub_addr_upper_bound(Address address, uint64_t) {
  return address;
}

inline uint64_t sbitset0(uint64_t bits, int64_t index) { return bits & ~(uint64_t{1} << (index & 63)); }
inline uint64_t sbitset1(uint64_t bits, int64_t index) { return bits | uint64_t{1} << (index & 63); }
inline int64_t bcnt1(uint64_t bits) { return __builtin_popcountll(bits); }
inline int64_t bcnt0(uint64_t bits) { return bcnt1(~bits); }
inline int64_t clz(uint64_t bits) { return bits == 0 ? 64 : __builtin_clzll(bits); }
inline int64_t sff1(uint64_t bits) { return bits == 0 ? -1 : __builtin_ctzll(bits); }
inline int64_t sff0(uint64_t bits) { return sff1(~bits); }
inline int64_t sflbits(int64_t bits) { return bits == 0 || bits == -1 ? -1 : __builtin_clrsbll(bits); }

// These are not templates, so that they win over std::min and a kernel's own templates where both are in scope.
#define TILECHECK_MIN_MAX(T)                              \
  static inline T min(T a, T b) { return b < a ? b : a; } \
  static inline T max(T a, T b) { return a < b ? b : a; }
TILECHECK_EACH(TILECHECK_MIN_MAX, int32_t, uint32_t, int64_t, uint64_t, long long, unsigned long long, float)
TILECHECK_EACH(TILECHECK_MIN_MAX, char, uint8_t, int16_t, uint16_t)

inline half conv_f322f16o(float value) { return static_cast<half>(value); }
inline int32_t conv_f322s32a(float value) { return static_cast<int32_t>(__builtin_roundf(value)); }
inline int32_t conv_f322s32c(float value) { return static_cast<int32_t>(__builtin_ceilf(value)); }
inline int32_t conv_f322s32f(float value) { return static_cast<int32_t>(__builtin_floorf(value)); }
inline int32_t conv_f322s32r(float value) { return static_cast<int32_t>(__builtin_rintf(value)); }

/// Loads and stores that go past the cache.
template <class T>
inline T ld_dev(T* address, int16_t offset) {
  return *reinterpret_cast<T*>(tilecheck::device::AddressIn(address) + offset);
}
template <class Value, class T>
inline void st_dev(Value value, T* address, int16_t offset) {
  tilecheck_bypass_cache();
  *reinterpret_cast<T*>(tilecheck::device::AddressIn(address) + offset) = value;
}

// Choosing an element type is what turns atomic writes on.
#define TILECHECK_ATOMIC_TYPE(name) \
  inline void set_atomic_##name() { tilecheck_set_atomic(true); }
TILECHECK_EACH(TILECHECK_ATOMIC_TYPE, f32, f16, bf16, s32, s16, s8)
inline void set_atomic_none() { tilecheck_set_atomic(false); }

/// The message holds the mode in bits 4 and 5 and the flag from bit 8. Mode 0 is among all cores of one kind, mode 1
/// between the two vector cores of one AI core, and mode 2 with its cube core.
inline void ffts_cross_core_sync(pipe_t, uint64_t message) {
  const uint64_t mode = message >> 4 & 3;
  tilecheck_set_core_flag(static_cast<tilecheck::device::FlagScope>(mode < 2 ? mode : 2), message >> 8 & 15);
}
inline void wait_flag_dev(pipe_t pipe, int64_t flag) {
  tilecheck_wait_core_flag(tilecheck::device::FlagScope::kCoresOfOneKind, flag, tilecheck::device::PipeOf(pipe));
}
inline void wait_flag_dev(int64_t flag) { wait_flag_dev(PIPE_S, flag); }

/// The model has no cache. But a loop that polls for a message calls this, and must then read the message anew.
template <class... Arguments>
inline void dcci(Arguments&&...) {
  __asm__ volatile("" ::: "memory");
}

inline int64_t get_acc_val() { return tilecheck::device::UnknownValue<int64_t>(nullptr); }

#define TILECHECK_UNKNOWN_REGISTER(name) TILECHECK_UNKNOWN_RESULT(int64_t, name)
TILECHECK_EACH(TILECHECK_UNKNOWN_REGISTER, get_ar, get_arch_ver, get_icache_prl_st, get_max_min_cnt, get_pc,
               get_rsvd_cnt, get_st_atomic_cfg)
TILECHECK_EACH(TILECHECK_UNKNOWN_REGISTER, get_sys_cnt, get_vms4_sr, fake_overflow_status_1, get_condition_flag,
               get_ffts_base_addr, get_fpc, get_l2_in_main, get_l2_vaddr_base)
TILECHECK_EACH(TILECHECK_UNKNOWN_REGISTER, get_lpcnt, get_overflow_status, get_para_base, get_stack_phy_base,
               get_status, get_thread_dim, get_thread_id)

TILECHECK_EACH(TILECHECK_NO_MEMORY, __ib_set_stub, __ib_wait_stub, __sync_all_stub, dc_preload, dci, dsb)
TILECHECK_EACH(TILECHECK_NO_MEMORY, __builtin_cce_dcci, set_condition_flag, set_lpcnt)
TILECHECK_EACH(TILECHECK_NO_MEMORY, preload, set_atomic_add, set_atomic_max, set_atomic_min, set_data_exp_0,
               set_data_exp_1, set_data_exp_2)
TILECHECK_EACH(TILECHECK_NO_MEMORY, set_data_exp_3, set_deqscale, set_ffts_base_addr, set_st_atomic_cfg)

namespace bisheng::cce {
TILECHECK_EACH(TILECHECK_NO_MEMORY, mark_stamp, metrics_prof_start, metrics_prof_stop)
}  // namespace bisheng::cce
