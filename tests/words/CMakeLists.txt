cw_window_test(words cw_desk cw_fakes cw_meshes cw_viewport)
target_sources(test_words PRIVATE ${PROJECT_SOURCE_DIR}/tests/motions/made_rig.cpp)
add_dependencies(test_words cyclewright)
target_compile_definitions(test_words PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
