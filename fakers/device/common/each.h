// Declares many functions that are alike.
#pragma once

/// TILECHECK_EACH(MACRO, a, b, ...) applies the macro to each of up to eight names.
#define TILECHECK_EACH(MACRO, ...) TILECHECK_EACH_1(MACRO, __VA_ARGS__)
#define TILECHECK_EACH_1(M, name, ...) M(name) __VA_OPT__(TILECHECK_EACH_2(M, __VA_ARGS__))
#define TILECHECK_EACH_2(M, name, ...) M(name) __VA_OPT__(TILECHECK_EACH_3(M, __VA_ARGS__))
#define TILECHECK_EACH_3(M, name, ...) M(name) __VA_OPT__(TILECHECK_EACH_4(M, __VA_ARGS__))
#define TILECHECK_EACH_4(M, name, ...) M(name) __VA_OPT__(TILECHECK_EACH_5(M, __VA_ARGS__))
#define TILECHECK_EACH_5(M, name, ...) M(name) __VA_OPT__(TILECHECK_EACH_6(M, __VA_ARGS__))
#define TILECHECK_EACH_6(M, name, ...) M(name) __VA_OPT__(TILECHECK_EACH_7(M, __VA_ARGS__))
#define TILECHECK_EACH_7(M, name, ...) M(name) __VA_OPT__(TILECHECK_EACH_8(M, __VA_ARGS__))
#define TILECHECK_EACH_8(M, name) M(name)
