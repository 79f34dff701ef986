# One library for each folder. A layer links, and may include, only those before it: see docs/architecture.md.
function(add_layer name)
    cmake_parse_arguments(LAYER "" "" "USES;PRIVATE;HEADERS" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(TRANSFORM LAYER_USES PREPEND loadstone_)
    add_library(loadstone_${name} STATIC ${sources})
    target_include_directories(loadstone_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_compile_features(loadstone_${name} PUBLIC cxx_std_20)
    # A program that links the installed library does not need the libraries that are only headers.
    list(TRANSFORM LAYER_HEADERS REPLACE "(.+)" "$<BUILD_INTERFACE:\\1>")
    target_link_libraries(loadstone_${name} PUBLIC ${LAYER_USES} PRIVATE fmt::fmt ${LAYER_PRIVATE} ${LAYER_HEADERS})
    set_property(GLOBAL APPEND PROPERTY LOADSTONE_LAYERS loadstone_${name})
endfunction()

add_layer(base HEADERS Boost::headers)
# Fused multiply-adds would make results depend on the processor.
target_compile_options(loadstone_base PUBLIC -ffp-contract=off)
add_layer(os USES base)
add_layer(settings USES os HEADERS Boost::headers nlohmann_json::nlohmann_json)
add_layer(tables USES settings)
add_layer(platform USES tables PRIVATE pugixml::pugixml)
add_layer(workload USES tables)
add_layer(strategy USES platform workload)
add_layer(metrics USES platform workload HEADERS Boost::headers)
add_layer(engine USES platform PRIVATE PkgConfig::SimGrid HEADERS Boost::headers)
add_layer(protocol USES engine metrics strategy)
add_layer(scenario USES protocol)
add_layer(runner USES scenario)
target_compile_definitions(loadstone_runner PRIVATE LOADSTONE_VERSION="${PROJECT_VERSION}")
add_layer(study USES runner)
add_layer(advice USES runner)
add_layer(report USES study advice PRIVATE PNG::PNG HEADERS nlohmann_json::nlohmann_json Boost::headers)
add_layer(cli USES report HEADERS CLI11::CLI11)
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/loadstone)
target_compile_definitions(loadstone_cli PRIVATE LOADSTONE_DATA_FROM_PROGRAM="${data_from_program}" INTERFACE
    $<BUILD_INTERFACE:LOADSTONE_DATA_DIR="${PROJECT_SOURCE_DIR}">
    $<INSTALL_INTERFACE:LOADSTONE_DATA_DIR="$<INSTALL_PREFIX>/${data_dir}">)
target_include_directories(loadstone_cli INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/compat/include>)
# Symbols that are bound lazily would be bound again in every run's process.
target_link_options(loadstone_cli INTERFACE LINKER:-z,now)

# For a program with strategies of its own.
add_library(Loadstone::loadstone ALIAS loadstone_cli)
set_target_properties(loadstone_cli PROPERTIES EXPORT_NAME loadstone)

add_executable(loadstone cli/main.cpp)
add_executable(Loadstone::program ALIAS loadstone)
target_link_libraries(loadstone PRIVATE loadstone_cli)
set_target_properties(loadstone PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} EXPORT_NAME program)
# How the program finds the bundled files until it is installed.
file(WRITE ${PROJECT_BINARY_DIR}/loadstone-source.txt "${PROJECT_SOURCE_DIR}\n")
add_custom_command(TARGET loadstone POST_BUILD COMMAND loadstone schema > scenario.schema.json
                   WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
