cw_window_test(viewport cw_viewport cw_meshes Qt6::Test RATIOS 1.5)

# With no display, Qt's offscreen platform has no OpenGL.
add_test(NAME viewport_without_opengl COMMAND test_viewport "[opengl]")
set_tests_properties(viewport_without_opengl PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;DISPLAY=")
