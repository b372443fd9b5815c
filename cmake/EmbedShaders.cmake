# A script that writes the files in the list SHADERS into the C file OUTPUT, as the table that gl/program.h declares.
set(arrays "")
set(table "")
foreach(path IN LISTS SHADERS)
    get_filename_component(name "${path}" NAME)
    string(MAKE_C_IDENTIFIER "${name}" array)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char ${array}[] = {\n${bytes}0};\n")
    string(APPEND table "    {\"${name}\", ${array}},\n")
endforeach()
file(WRITE "${OUTPUT}"
    "#include \"gl/program.h\"\n${arrays}const trp_shader_file trp_shader_files[] = {\n${table}    {NULL, NULL}};\n")
