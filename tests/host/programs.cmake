# For the tests that read the documentation, decode pictures or run the built programs.
if(NOT BILLOW_HOST)
  return()
endif()
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                                               BUILD_FOLDER="${PROJECT_BINARY_DIR}")
target_link_libraries(test_pictures PRIVATE PNG::PNG GIF::GIF)
