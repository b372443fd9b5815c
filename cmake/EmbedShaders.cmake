# A script that writes the files in the list SHADERS into the C file OUTPUT, as TABLE, which gpu/shader_file.h describes.
set(arrays "")
set(table "")
foreach(path IN LISTS SHADERS)
    get_filename_component(name "${path}" NAME)
    string(MAKE_C_IDENTIFIER "${name}" array)
    file(READ "${path}" hex HEX)
    string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static _Alignas(4) const unsigned char ${array}[] = {\n${bytes}0};\n")
    string(APPEND table "    {\"${name}\", ${array}, sizeof ${array} - 1},\n")
endforeach()
file(WRITE "${OUTPUT}"
    "#include \"gpu/shader_file.h\"\n${arrays}const trp_shader_file ${TABLE}[] = {\n${table}    {NULL, NULL, 0}};\n")
