cw_test(film cw_ops)
add_dependencies(test_film cyclewright)
target_compile_definitions(test_film PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
