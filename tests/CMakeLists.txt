# Each test_*.c is one cmocka program. Those under host/ need the host layers.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC billow_static billow_internal PkgConfig::cmocka m)

file(GLOB_RECURSE programs CONFIGURE_DEPENDS test_*.c)
if(NOT BILLOW_HOST)
  list(FILTER programs EXCLUDE REGEX "/tests/host/")
endif()
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
