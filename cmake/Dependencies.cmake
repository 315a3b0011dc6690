# Every library comes from the system; `tools/dev` installs them on Debian.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
# The C++ build, whose errors unwind as exceptions. The C build would longjmp past destructors.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

if(WILDKEEP_TESTS)
    find_package(Catch2 CONFIG REQUIRED)
    find_package(rapidcheck CONFIG REQUIRED)
    find_path(VALIJSON_INCLUDE_DIR valijson/validator.hpp REQUIRED)
    find_library(FAKETIME_LIBRARY libfaketimeMT.so.1 PATH_SUFFIXES faketime REQUIRED)
endif()
