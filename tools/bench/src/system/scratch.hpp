// A temporary folder that goes with its owner, and plain files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wildkeep::bench {

/// Under TMPDIR, or else /var/tmp: /tmp is often memory, where a commit costs nothing.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }

    [[nodiscard]] bool is_on_disk() const;

private:
    std::filesystem::path folder_;
};

/// Empty if it cannot be read.
std::string read_text(const std::filesystem::path& file);

/// Makes its folder too.
void write_text(const std::filesystem::path& file, std::string_view text);

/// Throws with the reason in `errno`.
[[noreturn]] void throw_errno(const std::string& what);

} // namespace wildkeep::bench
