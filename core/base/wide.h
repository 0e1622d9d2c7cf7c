#pragma once

#include <cstdint>

// Marks a function whose loops gain from AVX2's registers of eight lanes. Where the loader can choose, it is
// built twice. Floating point is never contracted or reordered, so both give the same results.
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define CW_WIDE __attribute__((target_clones("avx2", "default"), flatten))
#else
#define CW_WIDE
#endif

// Marks a function that has all its calls built into it, since each would pass its vectors through memory.
#ifdef __GNUC__
#define CW_FLAT __attribute__((flatten))
#else
#define CW_FLAT
#endif

// Stands before a loop over eight lanes. GCC would unroll it first, and then fail to see the vector in it.
#if defined(__GNUC__) && !defined(__clang__)
#define CW_LANES _Pragma("GCC unroll 2")
#else
#define CW_LANES
#endif
