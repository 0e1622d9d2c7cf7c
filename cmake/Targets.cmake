# Settings that every target shares, and the two functions that declare targets.

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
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
endfunction()
