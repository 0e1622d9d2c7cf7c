cw_window_test(animatepage cw_desk cw_meshes cw_viewport)
target_sources(test_animatepage PRIVATE ${PROJECT_SOURCE_DIR}/tests/motions/made_rig.cpp)
