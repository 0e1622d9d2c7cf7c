cw_window_test(viewport cw_viewport cw_meshes Qt6::Test RATIOS 1.5)

# With no display, Qt's offscreen platform has no OpenGL.
add_test(NAME viewport_without_opengl COMMAND test_viewport "[opengl]")
set_tests_properties(viewport_without_opengl PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;DISPLAY=;EXPECT_NO_OPENGL=1")

# Empty files in the place of Mesa's libraries make a broken driver.
if(LINUX)
    set(broken ${CMAKE_CURRENT_BINARY_DIR}/broken_driver)
    foreach(library GLX_mesa GLX_indirect EGL_mesa)
        file(WRITE ${broken}/lib${library}.so.0 "")
    endforeach()
    add_test(NAME viewport_with_broken_driver COMMAND test_viewport "[opengl]")
    set_tests_properties(viewport_with_broken_driver PROPERTIES
        ENVIRONMENT "LD_LIBRARY_PATH=${broken};EXPECT_NO_OPENGL=1" RESOURCE_LOCK display)
endif()
