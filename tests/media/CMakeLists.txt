find_program(FFMPEG_PROGRAM ffmpeg REQUIRED)
cw_test(media cw_media)
target_compile_definitions(test_media PRIVATE CYCLEWRIGHT_FFMPEG="${FFMPEG_PROGRAM}")
# Reading must be silent, and the suite's bad files give the codecs much to remark on.
set_tests_properties(media PROPERTIES FAIL_REGULAR_EXPRESSION "libpng;JPEG;qt\\.gui;@ 0x")
