// Each target gives any bytes to one parser, and throws if what comes out breaks a promise of that parser's.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

namespace wildkeep::fuzz {

// These say whether the parser accepted the input.
bool request(std::string_view input);
bool binary_frames(std::string_view input);
bool headers(std::string_view input);
bool telnet(std::string_view input);
bool command(std::string_view input);
bool dice(std::string_view input);
bool drop_script(std::string_view input);
bool world_files(std::string_view input);
bool rewrite(std::string_view input);
bool uox3(std::string_view input);
bool modernuo(std::string_view input);
bool moongate(std::string_view input);
bool movingai(std::string_view input);
bool tiled(std::string_view input);

struct Target {
    std::string_view name; ///< Also that of its folder in corpus/.
    bool (*run)(std::string_view input);
};

inline constexpr std::array targets{
    Target{"request", request},     Target{"binary_frames", binary_frames},
    Target{"headers", headers},     Target{"command", command},
    Target{"dice", dice},           Target{"drop_script", drop_script},
    Target{"content", world_files}, Target{"uox3", uox3},
    Target{"modernuo", modernuo},   Target{"moongate", moongate},
    Target{"movingai", movingai},   Target{"telnet", telnet},
    Target{"rewrite", rewrite},     Target{"tiled", tiled},
};

inline void expect(bool holds, std::string_view promise) {
    if (!holds) {
        throw std::logic_error("broken promise: " + std::string{promise});
    }
}

/// Removes the first line from `text`, and returns it.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

} // namespace wildkeep::fuzz
