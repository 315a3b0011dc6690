#include "support/files.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace wildkeep::test {

namespace fs = std::filesystem;

ScratchDir::ScratchDir() {
    std::string pattern = (fs::temp_directory_path() / "wildkeep-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) {
        throw std::runtime_error("cannot make " + pattern);
    }
    path_ = pattern;
}

ScratchDir::~ScratchDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchDir::write(const fs::path& relative, std::string_view bytes) const {
    fs::path file = path_ / relative;
    fs::create_directories(file.parent_path());
    std::ofstream{file, std::ios::binary} << bytes;
    return file;
}

std::string read_bytes(const fs::path& file) {
    const std::ifstream stream{file, std::ios::binary};
    if (!stream) {
        throw std::runtime_error("cannot read " + file.string());
    }
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    return bytes.str();
}

fs::path source_dir() {
    const char* dir = std::getenv("WILDKEEP_SOURCE_DIR");
    return dir != nullptr ? fs::path{dir} : fs::current_path();
}

fs::path external_path(const fs::path& relative) {
    constexpr int skipped = 77;
    const char* dir = std::getenv("WILDKEEP_EXTERNAL_DIR");
    if (dir == nullptr || !fs::exists(dir / relative)) {
        std::printf("skipped: WILDKEEP_EXTERNAL_DIR does not hold %s\n", relative.c_str());
        std::fflush(stdout);
        std::_Exit(skipped);
    }
    return dir / relative;
}

} // namespace wildkeep::test
