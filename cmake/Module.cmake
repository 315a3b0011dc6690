# wildkeep_sources(VARIABLE ROOT FOLDER [FLAT])
#
# Sets VARIABLE to the sources in ROOT/FOLDER (with FLAT, not those in its subfolders),
# or with WILDKEEP_UNITY to one file that includes them all. Unlike CMake's
# own unity files it names them relative to ROOT, so that clones in different places share ccache's results.
function(wildkeep_sources variable root folder)
    set(glob GLOB_RECURSE)
    if(FLAT IN_LIST ARGN)
        set(glob GLOB)
    endif()
    file(${glob} sources CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${folder}/*.cpp)
    if(WILDKEEP_UNITY)
        list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\" // NOLINT(bugprone-suspicious-include)\n")
        list(JOIN sources "" includes)
        set(sources ${CMAKE_CURRENT_BINARY_DIR}/unity/${folder}.cpp)
        file(CONFIGURE OUTPUT ${sources} CONTENT "${includes}" @ONLY)
    else()
        list(TRANSFORM sources PREPEND ${root}/)
    endif()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# wildkeep_module(NAME [USES module...] [LIBS library...] [PUBLIC_LIBS library...])
#
# Makes the library wildkeep_NAME from src/NAME/. Its public headers are include/wildkeep/NAME/, and its private ones
# are included as "NAME/file.hpp".
function(wildkeep_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBS;PUBLIC_LIBS")
    wildkeep_sources(sources ${PROJECT_SOURCE_DIR}/src ${name})
    list(TRANSFORM arg_USES PREPEND wildkeep_)

    add_library(wildkeep_${name} STATIC ${sources})
    target_include_directories(wildkeep_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(wildkeep_${name} PUBLIC ${arg_USES} ${arg_PUBLIC_LIBS} PRIVATE ${arg_LIBS})
endfunction()
