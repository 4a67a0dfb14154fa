# For projects that take preflight through FetchContent or add_subdirectory. preflight itself is built with Meson.
cmake_minimum_required(VERSION 3.21)
project(preflight LANGUAGES CXX)
set(preflight_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/include")
include("${CMAKE_CURRENT_LIST_DIR}/preflightConfig.cmake")
