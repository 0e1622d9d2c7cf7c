# A program that edits and saves a project, for the tests to kill or to starve of room.
add_executable(project_writer writer/main.cpp made_up.cpp)
target_link_libraries(project_writer PRIVATE cw_project)

cw_test(project cw_project)
add_dependencies(test_project project_writer)
target_compile_definitions(test_project PRIVATE PROJECT_WRITER="$<TARGET_FILE:project_writer>")
