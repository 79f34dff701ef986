cmake_minimum_required(VERSION 3.25)
project(OwnStrategy LANGUAGES CXX)

# An installed Loadstone; or with -DLOADSTONE_GIT=URL, one that is fetched and built along with this program.
if(LOADSTONE_GIT)
    include(FetchContent)
    FetchContent_Declare(Loadstone GIT_REPOSITORY "${LOADSTONE_GIT}" GIT_TAG main)
    FetchContent_MakeAvailable(Loadstone)
elseif(NOT TARGET Loadstone::loadstone)
    find_package(Loadstone 0.2 REQUIRED)
endif()

add_executable(my-loadstone main.cpp)
target_link_libraries(my-loadstone PRIVATE Loadstone::loadstone)
