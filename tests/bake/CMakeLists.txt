cw_test(bake cw_ops cw_meshes)
add_dependencies(test_bake cyclewright)
target_compile_definitions(test_bake PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
