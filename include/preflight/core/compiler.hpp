#pragma once

// A missing header ends the compilation at once, where #error would be followed by a thousand more errors.
#if (defined(_MSVC_LANG) ? _MSVC_LANG : __cplusplus) < 202002L
#include "preflight needs C++20: compile with -std=c++20 or later"
#elif (defined(__clang__) && __clang_major__ < 16) || (!defined(__clang__) && defined(__GNUC__) && __GNUC__ < 12)
#include "preflight needs GCC 12, Clang 16 or later: this compiler is too old"
#endif

// Every host compiles the library again, and most of that time goes to optimizing code that runs once.
// - COLD marks a function that runs once per start or on failure. It is hardly optimized; with -Os it is kept small.
//   GCC adds the passes that shrink it most for the least time, and a frame pointer, which shortens unwinding tables.
// - OUTLINE keeps one copy of a busy function. On an entry point, it keeps COLD from spreading to the program's code.
// - INLINE is for the innermost steps, and for accessors of which GCC would emit a copy for COLD callers.
#if defined(__GNUC__)
#define PREFLIGHT_OUTLINE __attribute__((noinline))
#if defined(__OPTIMIZE__)
#define PREFLIGHT_INLINE __attribute__((always_inline))
#else
#define PREFLIGHT_INLINE
#endif
#if !defined(__OPTIMIZE__) || defined(__OPTIMIZE_SIZE__)
#define PREFLIGHT_COLD __attribute__((cold, noinline))
#elif defined(__clang__)
#define PREFLIGHT_COLD __attribute__((cold, noinline, optnone))
#else
#define PREFLIGHT_COLD                                                                                                 \
    __attribute__((cold, noinline, flatten,                                                                            \
                   optimize("Og", "peephole2", "crossjumping", "dse", "cse-follow-jumps", "if-conversion",             \
                            "no-omit-frame-pointer")))
#endif
#else
#define PREFLIGHT_OUTLINE
#define PREFLIGHT_INLINE
#define PREFLIGHT_COLD
#endif
