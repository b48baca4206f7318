# A user's C++ project.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

include(../get_byway.cmake)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE byway::byway)
