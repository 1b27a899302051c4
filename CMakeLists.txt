cmake_minimum_required(VERSION 3.21)
project(billow VERSION 0.1.0 LANGUAGES C)

option(BILLOW_HOST "Build the layers that need the disk and other libraries, and the command line" ON)
option(BILLOW_THREADS "Build the built-in thread pool" ON)
option(BILLOW_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BILLOW_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds would make results depend on the instruction set.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2)
if(BILLOW_WERROR)
  add_compile_options(-Werror)
endif()

include(cmake/library.cmake)
if(BILLOW_HOST AND EXISTS ${PROJECT_SOURCE_DIR}/cli/CMakeLists.txt)
  add_subdirectory(cli)
endif()
if(BILLOW_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
