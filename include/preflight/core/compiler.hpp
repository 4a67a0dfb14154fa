#pragma once

// A missing header ends the compilation at once, where #error would be followed by a thousand more errors.
#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) < 202002L
#include "preflight needs C++20: compile with -std=c++20 or later"
#elif (defined(__clang__) && __clang_major__ < 16) || (!defined(__clang__) && defined(__GNUC__) && __GNUC__ < 12)
#include "preflight needs GCC 12, Clang 16 or later: this compiler is too old"
#endif

// Every host compiles the library again, and most of that time goes to optimizing inlined copies of code that runs
// once. OUTLINE keeps one copy of a busy function; COLD marks a function that runs once per start or on failure.
// COLD code is hardly optimized, which takes a quarter off a host's compile time. With -Os it is kept small instead.
#if defined(__GNUC__)
#define PREFLIGHT_OUTLINE __attribute__((noinline))
#define PREFLIGHT_INLINE __attribute__((always_inline))
#if !defined(__OPTIMIZE__) || defined(__OPTIMIZE_SIZE__)
#define PREFLIGHT_COLD __attribute__((cold, noinline))
#elif defined(__clang__)
#define PREFLIGHT_COLD __attribute__((cold, noinline, optnone))
#else
#define PREFLIGHT_COLD __attribute__((cold, noinline, optimize("Og")))
#endif
#else
#define PREFLIGHT_OUTLINE
#define PREFLIGHT_INLINE
#define PREFLIGHT_COLD
#endif
