# Writes the files in SCENES into OUTPUT, as the table that examples.h declares.
set(texts "")
set(rows "")
set(index 0)
foreach(scene ${SCENES})
  get_filename_component(name ${scene} NAME_WE)
  file(READ ${scene} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND texts "static const char text${index}[] = {${bytes} 0};\n")
  string(APPEND rows "    {\"${name}\", text${index}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT}
     "#include \"examples.h\"\n\n${texts}\nconst example examples[] = {\n${rows}    {0, 0}};\n")
