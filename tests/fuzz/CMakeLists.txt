add_library(fuzz_import STATIC fuzz_import.c)
troupe_configure(fuzz_import)
target_link_libraries(fuzz_import PUBLIC troupe_import)

# fuzz_NAME starts from the files in seeds/NAME.
troupe_fuzzer(fuzz_ase LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_bvh LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_gltf LIBRARIES fuzz_import)
