cw_test(motions cw_formats)
add_dependencies(test_motions cyclewright)
target_compile_definitions(test_motions PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
