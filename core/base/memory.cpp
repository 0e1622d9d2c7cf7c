#include "core/base/memory.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cw {

void keepHeapWarm() {
#ifdef __GLIBC__
    constexpr int largestPicture = 32 << 20;  // bytes; glibc's most, and anything larger is rare
    mallopt(M_MMAP_THRESHOLD, largestPicture);
    mallopt(M_TRIM_THRESHOLD, 4 * largestPicture);
    mallopt(M_ARENA_MAX, 1);  // or each thread that has ever worked keeps a warm heap of its own
#endif
}

}  // namespace cw
