# A user's C project, which does not enable C++.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C)

set(BYWAY_BUILD_C ON)
include(../get_byway.cmake)

add_executable(game main.c)
target_link_libraries(game PRIVATE byway::c)
