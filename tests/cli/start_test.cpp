#include "tests/support/program.h"

#ifdef __GLIBC__
TEST_CASE("The program starts without FFmpeg and Assimp, which would make it five times as slow to start") {
    const cw::test::Outcome listed = cw::test::run({CYCLEWRIGHT_PROGRAM}, "ldd");
    REQUIRE(listed.out.contains("libQt6Core"));
    for (const char* library : {"libavformat", "libavcodec", "libavutil", "libswscale", "libassimp"})
        CHECK_FALSE(listed.out.contains(library));
}
#endif
