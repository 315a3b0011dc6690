# The benchmarks, and the peers that they are compared with. README.md describes them.

wildkeep_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} src)
add_library(bench_workloads STATIC ${sources})
target_include_directories(bench_workloads PUBLIC src PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bench_workloads PUBLIC wildkeep_daemon wildkeep_scenario nlohmann_json::nlohmann_json
                                      PRIVATE SQLite::SQLite3 spdlog::spdlog tomlplusplus::tomlplusplus)

add_executable(wildkeep-bench main.cpp)
target_link_libraries(wildkeep-bench PRIVATE bench_workloads CLI11::CLI11)
add_dependencies(wildkeep-bench wildkeep)

# The peers. `tools/dev bench` builds them.
wildkeep_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} peers)
add_executable(bench-peers EXCLUDE_FROM_ALL ${sources})
target_include_directories(bench-peers PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bench-peers PRIVATE bench_workloads CLI11::CLI11)

add_subdirectory(paths)

if(WILDKEEP_TESTS)
    wildkeep_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} tests)
    add_executable(test_bench ${sources})
    target_include_directories(test_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(test_bench PRIVATE bench_workloads test_support)
    target_compile_options(test_bench PRIVATE -O0)
    add_test(NAME bench_checks COMMAND test_bench)

    # Each workload, small. It passes if it runs and its bots see a correct world, however slow the machine is.
    function(wildkeep_bench_test name)
        add_test(NAME bench_${name} COMMAND wildkeep-bench ${ARGN} --seconds 1.5 --warm-up 0)
        set_tests_properties(bench_${name} PROPERTIES TIMEOUT 600)
    endfunction()

    wildkeep_bench_test(field field --players 40)
    wildkeep_bench_test(field_10_frames field --players 40 --frame-rate 10)
    wildkeep_bench_test(crowd crowd --players 20 --encoding json)
    wildkeep_bench_test(loot loot --players 20 --rate 200)
    wildkeep_bench_test(shard shard --players 20 --content ${PROJECT_SOURCE_DIR}/content --day-minutes 5)
    wildkeep_bench_test(wilds wilds --players 20 --content ${PROJECT_SOURCE_DIR}/content)
    wildkeep_bench_test(battle battle --players 10 --effects)
    wildkeep_bench_test(quests quests --players 20 --quests 30)
    wildkeep_bench_test(grants grants --players 20 --rate 200)
    wildkeep_bench_test(flood flood --players 20 --flooders 14)
    wildkeep_bench_test(sim sim --players 20 --npcs 1000 --width 256 --height 256)
    add_test(NAME bench_describe COMMAND wildkeep-bench describe --seconds 0.1)
    add_test(NAME bench_store COMMAND wildkeep-bench store --keys 1000 --seconds 0.1)
    add_test(NAME bench_instances COMMAND wildkeep-bench instances --instances 10 --content ${PROJECT_SOURCE_DIR}/content)

    add_test(NAME bench_table COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/compare/table.test.mjs)
    set_tests_properties(bench_table PROPERTIES LABELS web)
endif()
