find_package(Catch2 REQUIRED)
include(Catch)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(loadstone_tests ${sources})
target_include_directories(loadstone_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(loadstone_tests PRIVATE loadstone_report fmt::fmt Catch2::Catch2WithMain)
target_compile_definitions(loadstone_tests PRIVATE LOADSTONE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising the tests takes longer than running them.
target_compile_options(loadstone_tests PRIVATE -O0)
set_target_properties(loadstone_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
catch_discover_tests(loadstone_tests PROPERTIES TIMEOUT 300)

add_subdirectory(../scenarios/examples/own-strategy own-strategy)

# These use the program as a user does. The system's Python comes first, because it sees the system's packages.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script IN LISTS scripts)
    add_test(NAME ${script} COMMAND ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    set_tests_properties(${script} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT
                         "LOADSTONE=$<TARGET_FILE:loadstone>;MY_LOADSTONE=$<TARGET_FILE:my-loadstone>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
endforeach()
