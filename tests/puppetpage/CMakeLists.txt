cw_window_test(puppetpage cw_desk cw_fakes cw_meshes cw_viewport)
target_sources(test_puppetpage PRIVATE ${PROJECT_SOURCE_DIR}/tests/motions/made_rig.cpp)
add_dependencies(test_puppetpage cyclewright)
target_compile_definitions(test_puppetpage PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
