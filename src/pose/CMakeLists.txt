target_sources(troupe PRIVATE
    joint_lod.c
    pose.c
    skin.c
    adjust/feet.c
    adjust/inertia.c
    adjust/joints.c
    adjust/look_at.c
    adjust/modify.c
    adjust/two_bone_ik.c
    body/feet.c
    body/match.c
    body/spring_setup.c
    body/spring_step.c
    body/springs.c
    kernel/kernel.c
    kernel/kernel_baseline.c
    kernel/kernel_baseline_exact.c
    kernel/kernel_plain_exact.c
    kernel/pair_plan.c
    kernel/plan.c
    kernel/reference.c
    kernel/reference_skin.c
    kernel/workspace.c
    values/overrides.c
    values/save.c
    values/transforms.c)

# The compiler is asked, because CMAKE_SYSTEM_PROCESSOR names the host when building for 32 bits or with Visual Studio.
include(CheckCSourceCompiles)
check_c_source_compiles("
    #if !defined(__x86_64__) && (!defined(_M_X64) || defined(_M_ARM64EC))
    #error
    #endif
    int main(void) { return 0; }" TROUPE_TARGET_IS_X64)
if(TROUPE_TARGET_IS_X64)
    set(avx2_options -mavx2 -mfma)
    if(MSVC)
        set(avx2_options /arch:AVX2)
    elseif(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # GCC spills 32-byte registers as if Windows aligned its stack to 32 bytes, and it does not.
        list(APPEND avx2_options -Wa,-muse-unaligned-vector-move)
    endif()
    set(avx2_sources kernel/kernel_avx2.c kernel/kernel_avx2_exact.c)
    target_sources(troupe PRIVATE ${avx2_sources})
    set_source_files_properties(${avx2_sources} TARGET_DIRECTORY troupe PROPERTIES COMPILE_OPTIONS "${avx2_options}")
    set_source_files_properties(kernel/kernel.c TARGET_DIRECTORY troupe PROPERTIES COMPILE_DEFINITIONS TRP_HAS_AVX2_KERNEL)
endif()
