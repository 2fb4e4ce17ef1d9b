// The device compiler's keywords. The model tells memories apart by address, so most address spaces mean nothing here.
#pragma once

#define __aicore__
#define __global__
#define __host__
#define __host_aicore__
#define __vector__
#define __cube__
#define __mix__(...)
#define __kfc_workspace__
#define __grid_constant__
#define __schedmode__(...)
#define __forceinline__ inline
#define __noinline__ __attribute__((noinline))
#define __BLOCK_LOCAL__
#define __WORKGROUP_LOCAL__

#define __gm__
#define __ubuf__
#define __local_mem__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
// Its addresses count from 0 as the UB's do. The lowering step tells them apart by this number.
#define __ssbuf__ __attribute__((address_space(7)))
#define __biasbuf__

#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)
#define __check_sync_alias__
#define __sync_alias__
#define __sync_noalias__

#define __VEC_SCOPE__
#define __callee__
// As on a device, so that registers stay out of memory.
#define __simd_callee__ __attribute__((always_inline))
#define __simd_vf__
#define __simt_callee__
#define __simt_vf__
#define __no_simd_vf_fusion__
#define __launch_bounds__(...)
#define LAUNCH_BOUND(...)
#define __maxnreg__(...)
