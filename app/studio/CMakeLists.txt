# All but main() and the sound device is a library, so that tests drive the same window.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/studio/device/")
add_library(cw_studio STATIC ${sources})
set_target_properties(cw_studio PROPERTIES AUTOMOC ON)
target_link_libraries(cw_studio PUBLIC cw_framepick cw_export cw_generating cw_styling cw_rigging cw_storyboarding)
qt_add_resources(cw_studio sample PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/sample/fox-walk.mp4 ${PROJECT_SOURCE_DIR}/resources/sample/fox.ply
    ${PROJECT_SOURCE_DIR}/resources/sample/fox.png)

add_executable(cyclewright-studio WIN32 main.cpp device/sound_device.cpp device/sound_device.h)
target_link_libraries(cyclewright-studio PRIVATE cw_studio Qt6::Multimedia)
