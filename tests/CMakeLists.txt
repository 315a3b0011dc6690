# One test program for each folder here, named test_<folder>.

add_library(test_support STATIC support/main.cpp support/files.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(test_support SYSTEM PUBLIC ${VALIJSON_INCLUDE_DIR})
target_compile_definitions(test_support PUBLIC VALIJSON_USE_EXCEPTIONS=1)
target_link_libraries(test_support PUBLIC wildkeep_core Catch2::Catch2 rapidcheck nlohmann_json::nlohmann_json)

add_library(test_web_client STATIC support/web_client.cpp)
target_link_libraries(test_web_client PUBLIC test_support OpenSSL::SSL Threads::Threads)
target_compile_options(test_web_client PRIVATE -O0)

add_library(test_game STATIC support/game.cpp)
target_link_libraries(test_game PUBLIC test_support wildkeep_scenario spdlog::spdlog)
target_compile_options(test_game PRIVATE -O0)

set(test_environment
    WILDKEEP_SOURCE_DIR=${PROJECT_SOURCE_DIR}
    WILDKEEP_BINARY=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wildkeep)

# wildkeep_tests(FOLDER [EXTERNAL] USES library...)
#
# With EXTERNAL, the cases tagged [external] are a test of their own, reported as skipped when their data is absent.
function(wildkeep_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EXTERNAL" "" "USES")
    wildkeep_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} ${folder})
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_support ${arg_USES})
    # Test code is compiled for every change and is not what takes the time when it runs.
    target_compile_options(test_${folder} PRIVATE -O0)

    add_test(NAME ${folder} COMMAND test_${folder} "~[external]")
    set_tests_properties(${folder} PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 900)
    if(arg_EXTERNAL)
        add_test(NAME ${folder}_external COMMAND test_${folder} "[external]")
        set_tests_properties(${folder}_external PROPERTIES ENVIRONMENT "${test_environment}" TIMEOUT 900
                                                           SKIP_RETURN_CODE 77)
    endif()
endfunction()

wildkeep_tests(core USES wildkeep_core)
wildkeep_tests(grid USES wildkeep_grid)
wildkeep_tests(catalog USES wildkeep_catalog)
wildkeep_tests(content EXTERNAL USES wildkeep_content)
wildkeep_tests(importers EXTERNAL USES wildkeep_importers ZLIB::ZLIB PkgConfig::zstd PkgConfig::sodium)
wildkeep_tests(sim USES test_game)
wildkeep_tests(combat USES test_game)
wildkeep_tests(dungeons USES test_game)
wildkeep_tests(loot USES test_game wildkeep_app)
wildkeep_tests(wilds USES test_game)
wildkeep_tests(words USES test_game)
wildkeep_tests(builder USES test_game wildkeep_api)
wildkeep_tests(script USES test_game)
wildkeep_tests(commands USES test_game)
wildkeep_tests(protocol USES test_game)
wildkeep_tests(views USES test_game)
wildkeep_tests(golden USES test_game SQLite::SQLite3)
wildkeep_tests(storage USES wildkeep_storage SQLite::SQLite3)
wildkeep_tests(host USES test_game)
wildkeep_tests(simulation USES test_game wildkeep_app SQLite::SQLite3 PkgConfig::sodium)
target_compile_options(test_simulation PRIVATE -O1) # It plays thousands of ticks, and checks each.
wildkeep_tests(scenario USES test_game)
wildkeep_tests(replay USES test_game wildkeep_replay)
wildkeep_tests(net USES wildkeep_net test_web_client)
wildkeep_tests(fuzz USES wildkeep_commands wildkeep_importers wildkeep_net)
wildkeep_tests(app EXTERNAL USES wildkeep_app test_web_client)
add_library(test_stall MODULE support/stall.cpp)
set_target_properties(test_stall PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(test_app wildkeep test_stall)
target_compile_definitions(test_app PRIVATE WILDKEEP_FAKETIME="${FAKETIME_LIBRARY}")

wildkeep_tests(telnet USES wildkeep_net test_game test_web_client)
target_sources(test_telnet PRIVATE app/player.cpp app/process.cpp)
add_dependencies(test_telnet wildkeep)

add_test(NAME sample_scenarios COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wildkeep test content/scenarios
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# It has the label web too, as the package holds the browser client.
add_test(NAME package COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/packaging/package_test.py ${PROJECT_BINARY_DIR})
set_tests_properties(package PROPERTIES LABELS web SKIP_RETURN_CODE 77 TIMEOUT 900)

add_test(NAME nginx COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/packaging/nginx_test.py
                           ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wildkeep)
set_tests_properties(nginx PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)

# The SDK and the client in Chromium. `tools/dev test` installs their npm packages and builds the client first.
add_test(NAME web COMMAND npm test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools/web)
set_tests_properties(web PROPERTIES ENVIRONMENT "${test_environment}" LABELS web RUN_SERIAL ON TIMEOUT 900)
