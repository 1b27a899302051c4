add_executable(drop drop.c)
target_link_libraries(drop PRIVATE billow::billow)
