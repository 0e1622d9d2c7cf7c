# Settings that every target shares, and the functions that declare targets.

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    # mold 1.10 can start the read-only range in the gap before its segment, and such a program does not load.
    # Segments that each begin on a page of their own leave no gap.
    add_link_options(-fuse-ld=mold LINKER:-z,separate-loadable-segments)
endif()

if(MSVC)
    add_compile_options(/W4 /utf-8 /permissive-)
else()
    # Without errno and traps the compiler may turn pixel loops into vector instructions; results stay the same.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -fno-math-errno -fno-trapping-math -ffp-contract=off)
endif()
add_compile_definitions(QT_DISABLE_DEPRECATED_BEFORE=0x060400 CYCLEWRIGHT_VERSION="${PROJECT_VERSION}")

# cw_library(NAME [PUBLIC libraries...] [PRIVATE libraries...]): the static library cw_NAME from this folder's files.
function(cw_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    add_library(cw_${name} STATIC ${sources})
    target_include_directories(cw_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(cw_${name} ${ARGN})
endfunction()

# cw_test(NAME libraries...): the test program test_NAME from this folder's files.
function(cw_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    add_executable(test_${name} ${sources})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests/bin)
    target_link_libraries(test_${name} PRIVATE cw_test_main ${ARGN})
    add_test(NAME ${name} COMMAND test_${name})
    # Any window on the display, a game engine's too, would take the keyboard from the suite whose turn it is.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;DISPLAY=")
endfunction()

# cw_window_test(NAME libraries... [RATIOS ratios...]): the same for a suite that opens windows. Such suites take turns
# at the display. Qt fixes the display ratio when a program starts, so cases tagged [ratio] run again at each one given.
function(cw_window_test name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" RATIOS)
    cw_test(${name} ${given_UNPARSED_ARGUMENTS})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "" RESOURCE_LOCK display)
    foreach(ratio ${given_RATIOS})
        add_test(NAME ${name}_at_${ratio} COMMAND test_${name} "[ratio]")
        set_tests_properties(${name}_at_${ratio} PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=${ratio} RESOURCE_LOCK display)
    endforeach()
endfunction()
