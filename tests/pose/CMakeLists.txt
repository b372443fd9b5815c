add_library(pose_test_support STATIC scene.c)
troupe_configure(pose_test_support)
target_link_libraries(pose_test_support PUBLIC test_support)

foreach(name test_batch test_batch_threads test_blending test_exact test_inertia test_inertia_threads
             test_joints test_kernels test_modifiers test_skinning)
    troupe_test(${name} LIBRARIES pose_test_support)
endforeach()
troupe_test(test_values)
