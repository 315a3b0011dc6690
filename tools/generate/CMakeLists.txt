# Writes what follows from the protocol's declarations. `tools/dev generate` runs it, and a test fails if that is due.

wildkeep_sources(sources ${PROJECT_SOURCE_DIR}/tools generate)
add_executable(wildkeep-generate ${sources})
target_include_directories(wildkeep-generate PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(wildkeep-generate PRIVATE wildkeep_content wildkeep_protocol nlohmann_json::nlohmann_json)
target_compile_options(wildkeep-generate PRIVATE -O0)

if(WILDKEEP_TESTS)
    add_test(NAME generated_files COMMAND wildkeep-generate --check WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
