set(CMAKE_AUTOMOC ON)

# A workspace uses common, and never another workspace.
add_subdirectory(common)
add_subdirectory(framepick)
add_subdirectory(export)
add_subdirectory(generate)
add_subdirectory(style)
add_subdirectory(rig)
add_subdirectory(storyboard)
