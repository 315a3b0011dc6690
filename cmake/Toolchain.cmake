# Language level, warnings and the flags that determinism depends on.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

# Records are filled with designated initialisers that leave defaults out, which -Wextra would report.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these inside std::string, std::optional and std::variant when it optimises.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

# A fused multiply-add rounds differently, so the same content would load differently on another processor.
add_compile_options(-ffp-contract=off)

if(WILDKEEP_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

if(WILDKEEP_TSAN)
    # Asio orders some of its work with fences, of which GCC warns that the sanitizer cannot follow them.
    add_compile_options(-fsanitize=thread $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
    add_link_options(-fsanitize=thread)
endif()

# A recording names the program that made it by its build id.
add_link_options(LINKER:-z,relro,-z,now LINKER:--build-id)

find_program(WILDKEEP_CCACHE ccache)
if(WILDKEEP_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Relative paths let every checkout share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
                                    ${WILDKEEP_CCACHE})
endif()

find_program(WILDKEEP_MOLD mold)
if(WILDKEEP_MOLD)
    add_link_options(-fuse-ld=mold)
endif()
