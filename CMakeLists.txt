cmake_minimum_required(VERSION 3.25)
project(wildkeep VERSION 0.1.0 DESCRIPTION "An authoritative server for persistent game worlds" LANGUAGES CXX)

option(WILDKEEP_TESTS "Build the tests" ON)
option(WILDKEEP_UNITY "Compile each module as one file, which is quicker from cold" OFF)
option(WILDKEEP_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(WILDKEEP_TSAN "Build with ThreadSanitizer" OFF)
option(WILDKEEP_FUZZ "Build the libFuzzer program; tools/fuzz sets the flags" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Module.cmake)

# A module may include only the modules that it USES and what they use; `tools/dev lint` checks that.
wildkeep_module(core      PUBLIC_LIBS fmt::fmt Boost::headers LIBS ICU::uc)
wildkeep_module(grid      USES core)
wildkeep_module(catalog   USES grid)
wildkeep_module(content   USES catalog LIBS ICU::uc yaml-cpp tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
wildkeep_module(importers USES content LIBS pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd PkgConfig::sodium)
wildkeep_module(world     USES catalog)
wildkeep_module(sim       USES world)
wildkeep_module(script    USES sim LIBS PkgConfig::lua)
wildkeep_module(protocol  USES core LIBS nlohmann_json::nlohmann_json)
wildkeep_module(views     USES world protocol)
wildkeep_module(commands  USES sim views)
wildkeep_module(storage   USES world LIBS SQLite::SQLite3 nlohmann_json::nlohmann_json)
wildkeep_module(host      USES content script commands views storage LIBS PkgConfig::sodium spdlog::spdlog)
wildkeep_module(scenario  USES host LIBS nlohmann_json::nlohmann_json spdlog::spdlog)
wildkeep_module(replay    USES host LIBS PkgConfig::zstd PkgConfig::sodium spdlog::spdlog Threads::Threads)
wildkeep_module(net       USES protocol LIBS OpenSSL::SSL spdlog::spdlog Threads::Threads)
wildkeep_module(api       USES host net LIBS nlohmann_json::nlohmann_json PkgConfig::sodium)
wildkeep_module(app       USES importers scenario replay api
                          LIBS CLI11::CLI11 PNG::PNG PkgConfig::prometheus PkgConfig::sodium PkgConfig::systemd spdlog::spdlog
                               Threads::Threads)
target_compile_definitions(wildkeep_app PRIVATE WILDKEEP_VERSION="${PROJECT_VERSION}")

add_executable(wildkeep src/main.cpp)
target_link_libraries(wildkeep PRIVATE wildkeep_app)
include(cmake/Install.cmake)

if(WILDKEEP_FUZZ)
    add_subdirectory(tests/fuzz)
endif()

if(WILDKEEP_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

add_subdirectory(tools/bench)
