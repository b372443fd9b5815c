troupe_compile_spirv(modules ${troupe_shaders})
troupe_backend(vk ${modules})
target_include_directories(troupe_vk SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
target_compile_definitions(troupe_vk PRIVATE VK_NO_PROTOTYPES)
target_sources(troupe_vk PRIVATE
    buffers.c
    context.c
    descriptors.c
    images.c
    memory.c
    objects.c
    pipelines.c
    queue.c
    record.c
    target.c)
