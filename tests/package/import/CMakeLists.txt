# A user's project that reads level files.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(byway ${VERSION} EXACT REQUIRED COMPONENTS import)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE byway::import)
