// The macros with which a kernel tells CANN's build about itself. They make no code. When the build surveys a kernel it
// defines TILECHECK_SURVEY, and each then leaves a mark in the preprocessed text (see
// tools/build/kernel/kernel_survey.h). This file has no guard, because it must have the last word after the SDK's own
// definitions.

#undef REGISTER_TILING_DEFAULT
#undef REGISTER_TILING_FOR_TILINGKEY
#undef REGISTER_NONE_TILING
#undef KERNEL_TASK_TYPE_DEFAULT
#undef KERNEL_TASK_TYPE
#undef ASCENDC_TPL_ARGS_DECL
#undef ASCENDC_TPL_SEL
#undef __mix__
#undef __cube__
#undef __vector__
#undef TILECHECK_MARK
#undef __global__

#ifdef TILECHECK_SURVEY
#define TILECHECK_MARK(what, ...) tilecheck_##what(__VA_ARGS__)
#define __global__ tilecheck_entry
#else
#define TILECHECK_MARK(what, ...)
#define __global__
#endif

#define REGISTER_TILING_DEFAULT(...) TILECHECK_MARK(default_struct, __VA_ARGS__)
#define REGISTER_TILING_FOR_TILINGKEY(...) TILECHECK_MARK(struct_if, __VA_ARGS__)
#define REGISTER_NONE_TILING
#define KERNEL_TASK_TYPE_DEFAULT(...) TILECHECK_MARK(default_task, __VA_ARGS__)
#define KERNEL_TASK_TYPE(...) TILECHECK_MARK(task_of_key, __VA_ARGS__)
#define ASCENDC_TPL_ARGS_DECL(...) TILECHECK_MARK(key_fields, __VA_ARGS__)
#define ASCENDC_TPL_SEL(...) TILECHECK_MARK(key_rows, __VA_ARGS__)
#define __mix__(...) TILECHECK_MARK(cores, __VA_ARGS__)
#define __cube__ __mix__(1, 0)
#define __vector__ __mix__(0, 1)
