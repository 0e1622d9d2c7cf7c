file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(cyclewright ${sources})
target_link_libraries(cyclewright PRIVATE cw_ops)
