// Run from the top of the checkout. With --check it writes nothing, and fails if a file is out of date.
#include "generate/generate.hpp"

#include <fstream>
#include <regex>
#include <sstream>

namespace wildkeep::generate {

std::string read_file(const std::string& path) {
    return (std::ostringstream{} << std::ifstream{path, std::ios::binary}.rdbuf()).str();
}

std::string without_links(std::string_view markdown) {
    return std::regex_replace(std::string{markdown}, std::regex{R"(\[([^\]]*)\]\([^)]*\))"}, "$1");
}

} // namespace wildkeep::generate

int main(int argc, char** argv) try {
    using namespace wildkeep::generate;
    const bool only_checks = argc > 1 && std::string_view{argv[1]} == "--check";
    Files files;
    add_schemas(files);
    add_typescript(files);
    add_csharp(files);
    add_unity_metadata(files);
    add_tables(files);
    add_tiled_project(files);

    std::erase_if(files, [](const auto& file) { return read_file(file.first) == file.second; });
    for (const auto& [path, text] : files) {
        if (!only_checks && !(std::ofstream{path, std::ios::binary} << text << std::flush)) {
            throw std::runtime_error{"cannot write " + path};
        }
        fmt::print("{} {}\n", path, only_checks ? "is out of date; run tools/dev generate" : "has been written");
    }
    return only_checks && !files.empty() ? 1 : 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 1;
}
