cmake_minimum_required(VERSION 3.25)
project(AllHeaders LANGUAGES CXX)

find_package(Loadstone 0.1 REQUIRED)
add_executable(all-headers main.cpp)
target_link_libraries(all-headers PRIVATE Loadstone::loadstone)
