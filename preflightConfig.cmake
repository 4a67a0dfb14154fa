# Defines preflight::preflight. Installed in <prefix>/share/cmake/preflight, and included by CMakeLists.txt.
if(NOT TARGET preflight::preflight)
  find_path(preflight_INCLUDE_DIR preflight/preflight.hpp PATHS "${CMAKE_CURRENT_LIST_DIR}/../../../include"
            NO_DEFAULT_PATH NO_CACHE REQUIRED)
  find_path(preflight_HANA_DIR boost/hana.hpp HINTS ${Boost_INCLUDE_DIRS} ${BOOST_ROOT} PATH_SUFFIXES include REQUIRED)
  add_library(preflight::preflight INTERFACE IMPORTED GLOBAL)
  target_include_directories(preflight::preflight INTERFACE "${preflight_INCLUDE_DIR}" "${preflight_HANA_DIR}")
  target_compile_features(preflight::preflight INTERFACE cxx_std_20)
  target_link_libraries(preflight::preflight INTERFACE ${CMAKE_DL_LIBS})
endif()
