#include "system/scratch.hpp"

#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace wildkeep::bench {

namespace fs = std::filesystem;

Scratch::Scratch() {
    const char* chosen = std::getenv("TMPDIR");
    const char* usual = access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
    const fs::path parent = fs::absolute(chosen != nullptr && *chosen != '\0' ? chosen : usual);
    std::string name = parent / "wildkeep-bench-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw_errno("cannot make a folder in " + parent.string());
    }
    folder_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

bool Scratch::is_on_disk() const {
    struct statfs system{};
    return statfs(folder_.c_str(), &system) == 0 && system.f_type != TMPFS_MAGIC && system.f_type != RAMFS_MAGIC;
}

std::string read_text(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream{file, std::ios::binary}.rdbuf();
    return text.str();
}

void write_text(const fs::path& file, std::string_view text) {
    fs::create_directories(file.parent_path());
    if (!(std::ofstream{file, std::ios::binary} << text << std::flush)) {
        throw_errno("cannot write " + file.string());
    }
}

void throw_errno(const std::string& what) {
    throw std::system_error{errno, std::generic_category(), what};
}

} // namespace wildkeep::bench
