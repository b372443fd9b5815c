add_library(fuzz_import STATIC fuzz_import.c fuzz_sprites.c)
troupe_configure(fuzz_import)
target_link_libraries(fuzz_import PUBLIC troupe_import)

# fuzz_NAME starts from the files in seeds/NAME.
troupe_fuzzer(fuzz_ase LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_bvh LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_fbx LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_gltf LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_aseprite LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_atlas_json LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_gif LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_picture LIBRARIES fuzz_import)
troupe_fuzzer(fuzz_sparrow LIBRARIES fuzz_import)
