add_library(bone_texture STATIC bone_texture.c meshes.c)
troupe_configure(bone_texture)
target_link_libraries(bone_texture PUBLIC headless)
troupe_embed_shaders(bone_texture bone_texture.vert bone_texture.frag)
