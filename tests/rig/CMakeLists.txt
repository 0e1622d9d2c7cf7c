cw_test(rig cw_ops cw_meshes)
add_dependencies(test_rig cyclewright)
target_compile_definitions(test_rig PRIVATE CYCLEWRIGHT_PROGRAM="$<TARGET_FILE:cyclewright>")
