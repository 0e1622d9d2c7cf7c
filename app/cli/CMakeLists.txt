file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(cyclewright ${sources})
target_link_libraries(cyclewright PRIVATE cw_ops)
add_dependencies(cyclewright cyclewright-http)
qt_add_resources(cyclewright api PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/api/openapi.json)
