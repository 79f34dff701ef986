add_executable(fifth-family main.cpp)
target_link_libraries(fifth-family PRIVATE Loadstone::loadstone)
target_compile_options(fifth-family PRIVATE -O0)
set_target_properties(fifth-family PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
