# One test program for each folder here, named after it: sim/combat/ makes test_sim_combat. The folders mirror src/,
# but for fuzz/, golden/, packaging/ and simulation/, which test the whole.

add_library(test_support STATIC support/main.cpp support/files.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(test_support SYSTEM PUBLIC ${VALIJSON_INCLUDE_DIR})
target_compile_definitions(test_support PUBLIC VALIJSON_USE_EXCEPTIONS=1)
target_link_libraries(test_support PUBLIC wildkeep_core Catch2::Catch2 rapidcheck nlohmann_json::nlohmann_json)

add_library(test_web_client STATIC support/web_client.cpp)
target_link_libraries(test_web_client PUBLIC test_support OpenSSL::SSL Threads::Threads)
target_compile_options(test_web_client PRIVATE -O0)

add_library(test_game STATIC support/dealings.cpp support/game.cpp)
target_link_libraries(test_game PUBLIC test_support wildkeep_scenario spdlog::spdlog)
target_compile_options(test_game PRIVATE -O0)

add_library(test_process STATIC support/player.cpp support/process.cpp)
target_link_libraries(test_process PUBLIC test_web_client)
target_compile_options(test_process PRIVATE -O0)
add_dependencies(test_process wildkeep)

add_library(test_stall MODULE support/stall.cpp)
set_target_properties(test_stall PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

set(test_environment
    WILDKEEP_SOURCE_DIR=${PROJECT_SOURCE_DIR}
    WILDKEEP_BINARY=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wildkeep)

# wildkeep_tests(FOLDER [EXTERNAL] USES library...)
#
# With EXTERNAL, the cases tagged [external] are a test of their own, reported as skipped when their data is absent.
function(wildkeep_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EXTERNAL" "" "USES")
    wildkeep_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} ${folder} FLAT)
    string(REPLACE / _ name ${folder})
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE test_support ${arg_USES})
    # Test code is compiled for every change and is not what takes the time when it runs.
    target_compile_options(test_${name} PRIVATE -O0)

    add_test(NAME ${name} COMMAND test_${name} "~[external]")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 900)
    if(arg_EXTERNAL)
        add_test(NAME ${name}_external COMMAND test_${name} "[external]")
        set_tests_properties(${name}_external PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 900
                                                           SKIP_RETURN_CODE 77)
    endif()
endfunction()

wildkeep_tests(core USES wildkeep_core)
wildkeep_tests(document USES wildkeep_document)
wildkeep_tests(grid USES wildkeep_grid)
wildkeep_tests(catalog USES wildkeep_catalog)
wildkeep_tests(content EXTERNAL USES wildkeep_content PNG::PNG)
wildkeep_tests(content/disk_folder USES wildkeep_content) # It stands in for fsync.
wildkeep_tests(importers EXTERNAL USES wildkeep_importers ZLIB::ZLIB PkgConfig::zstd PkgConfig::sodium)
foreach(folder protocol sim sim/combat sim/dungeons sim/loot sim/play sim/rules sim/wilds script views commands commands/text host
               scenario)
    wildkeep_tests(${folder} USES test_game)
endforeach()
wildkeep_tests(authoring USES test_game)
wildkeep_tests(storage USES wildkeep_storage SQLite::SQLite3)
wildkeep_tests(host/text USES test_game wildkeep_net)
wildkeep_tests(replay USES test_game wildkeep_replay)
wildkeep_tests(net USES wildkeep_net test_web_client spdlog::spdlog)
wildkeep_tests(api USES test_game wildkeep_api)
wildkeep_tests(daemon USES wildkeep_daemon test_game test_process)
add_dependencies(test_daemon test_stall)
target_compile_definitions(test_daemon PRIVATE WILDKEEP_FAKETIME="${FAKETIME_LIBRARY}")
wildkeep_tests(cli EXTERNAL USES wildkeep_cli test_game test_process)

wildkeep_tests(fuzz USES wildkeep_authoring wildkeep_importers wildkeep_net)
wildkeep_tests(golden USES test_game SQLite::SQLite3)
wildkeep_tests(simulation USES test_game wildkeep_daemon SQLite::SQLite3 PkgConfig::sodium)
target_compile_options(test_simulation PRIVATE -O1) # It plays thousands of ticks, and checks each.

add_test(NAME sample_scenarios COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wildkeep test content/scenarios
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# It has the label web too, as the package holds the browser client.
add_test(NAME package COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/packaging/package_test.py ${PROJECT_BINARY_DIR})
set_tests_properties(package PROPERTIES LABELS web SKIP_RETURN_CODE 77 TIMEOUT 900)

add_test(NAME nginx COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/packaging/nginx_test.py
                           ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wildkeep)
set_tests_properties(nginx PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)

# The SDK and the client in Chromium. `tools/dev test` installs their npm packages and builds the client first.
# It is the longest test, so its cost has it start first, and the others run beside it.
add_test(NAME web COMMAND npm test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools/web)
set_tests_properties(web PROPERTIES ENVIRONMENT "${test_environment}" LABELS web COST 1000 TIMEOUT 1500)

# The C# SDK under Mono. The label keeps it out of the sanitizers' run, to which it would add nothing.
add_test(NAME csharp COMMAND ${PROJECT_SOURCE_DIR}/tools/csharp/Tests~/run)
set_tests_properties(csharp PROPERTIES ENVIRONMENT "${test_environment}" LABELS web TIMEOUT 900)
