# What `cmake --install` and CPack give: see docs/installing.md. Nothing in it names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Loadstone)
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/loadstone)

get_property(layers GLOBAL PROPERTY LOADSTONE_LAYERS)
install(TARGETS loadstone ${layers} EXPORT Loadstone
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/loadstone INCLUDES DESTINATION ${include_dir})
install(EXPORT Loadstone NAMESPACE Loadstone:: FILE LoadstoneTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(LoadstoneConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES sim/LoadstoneConfig.cmake ${PROJECT_BINARY_DIR}/LoadstoneConfigVersion.cmake DESTINATION ${package_dir})

# Only those that a strategy is written against, since an installed header must keep working in later releases.
foreach(header IN ITEMS
        base/choice base/division os/files settings/inputs settings/parameter base/problem base/random base/units
        settings/value cli/cli platform/availability platform/platform platform/roles
        platform/sensors strategy/balancer strategy/communication strategy/discovery
        strategy/discovery/discovery_kinds strategy/forecasting strategy/iterative/iterative
        strategy/iterative/time_model strategy/message_costs strategy/planned/planned strategy/queue/queue
        strategy/scheduler strategy/splitter strategy/strategy workload/protocol workload/task_tree
        workload/workload)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES sim/${header}.hpp DESTINATION ${include_dir}/sim/${folder})
endforeach()
install(DIRECTORY sim/compat/include/ DESTINATION ${include_dir})

install(DIRECTORY docs platforms scenarios workloads DESTINATION ${data_dir} PATTERN __pycache__ EXCLUDE
        PATTERN results EXCLUDE PATTERN build EXCLUDE)
install(FILES README.md LICENSE ${PROJECT_BINARY_DIR}/scenario.schema.json DESTINATION ${data_dir})
install(FILES scripts/loadstone.py DESTINATION ${data_dir}/scripts)
install(PROGRAMS scripts/slurm-sweep scripts/find-break-even DESTINATION ${data_dir}/scripts)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/loadstone RENAME copyright)

# Where Debian's Python looks, if the prefix is /usr.
set(python_dir lib/python3/dist-packages)
file(RELATIVE_PATH module ${CMAKE_INSTALL_PREFIX}/${python_dir} ${CMAKE_INSTALL_FULL_DATADIR}/loadstone/scripts/loadstone.py)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python-link)
file(CREATE_LINK ${module} ${PROJECT_BINARY_DIR}/python-link/loadstone.py SYMBOLIC)
install(DIRECTORY ${PROJECT_BINARY_DIR}/python-link/ DESTINATION ${python_dir})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_NAME loadstone)
    set(CPACK_PACKAGE_CONTACT "The Loadstone developers")
    set(CPACK_PACKAGE_DESCRIPTION "It runs scheduling strategies as simulated actors on a SimGrid platform under
background load, and says which finishes first, how efficiently, and why.")
    set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, pkg-config, libsimgrid-dev, libfmt-dev, libpng-dev, libpugixml-dev")
    include(CPack)
endif()
