cw_window_test(rigpage cw_desk cw_fakes cw_meshes cw_viewport)

# Qt's offscreen platform has no OpenGL when there is no display.
add_test(NAME rigpage_without_opengl COMMAND test_rigpage "[no-opengl]")
set_tests_properties(rigpage_without_opengl PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;DISPLAY=")
