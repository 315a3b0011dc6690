# wildkeep_module(NAME [USES module...] [LIBS library...] [PUBLIC_LIBS library...])
#
# Makes the library wildkeep_NAME from src/NAME/. Its public headers are include/wildkeep/NAME/, and its private ones
# are included as "NAME/file.hpp".
function(wildkeep_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBS;PUBLIC_LIBS")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
    list(TRANSFORM arg_USES PREPEND wildkeep_)

    add_library(wildkeep_${name} STATIC ${sources})
    target_include_directories(wildkeep_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(wildkeep_${name} PUBLIC ${arg_USES} ${arg_PUBLIC_LIBS} PRIVATE ${arg_LIBS})
endfunction()
