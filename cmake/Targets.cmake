# Gives one of our targets the project's language level, warnings and sanitizers.
function(troupe_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wundef -Wformat=2 -Wno-format-nonliteral
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${TROUPE_WERROR}>:-Werror>
        -fno-math-errno -ffp-contract=off)
    if(MINGW)
        # Its isnan and isfinite pass a double to their float versions, in a branch that is never taken.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(EMSCRIPTEN)
        # Our whole-number constants are enums, and its Clang objects to arithmetic on them.
        target_compile_options(${target} PRIVATE -Wno-enum-float-conversion -Wno-enum-enum-conversion)
    endif()
    if(TROUPE_SANITIZE)
        target_compile_definitions(${target} PRIVATE TRP_SANITIZED)
        target_compile_options(${target} PRIVATE
            -fsanitize=${TROUPE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1 -UNDEBUG)
        target_link_options(${target} PRIVATE -fsanitize=${TROUPE_SANITIZE})
    endif()
    if(TROUPE_BUILD_FUZZERS)
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
endfunction()

# Starts one of our libraries. Each folder under src/ then adds its own sources.
function(troupe_library target)
    add_library(${target} STATIC)
    add_library(troupe::${target} ALIAS ${target})
    troupe_configure(${target})
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    if(EMSCRIPTEN)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF) # it would slow calls and constants
    endif()
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()
