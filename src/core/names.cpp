#include "wildkeep/core/names.hpp"

#include "wildkeep/core/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace wildkeep {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const std::string_view part = trimmed(text.substr(0, end)); !part.empty()) {
            parts.push_back(part);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::string id_from_name(std::string_view name) {
    // Short enough to leave room for a map's id and a suffix.
    constexpr std::size_t max_size = 80;
    std::string id = lower_case(plain_text(trimmed(name)));
    for (char& letter : id) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x80 && std::isalnum(byte) == 0 && !std::string_view{"-#'+"}.contains(letter)) {
            letter = '_';
        }
    }
    if (id.size() <= max_size) {
        return id;
    }
    return fmt::format("{}_{:08x}", truncated(id, max_size - 10), name_hash(id));
}

std::string bare_name(std::string_view name) {
    std::string bare = lower_case(name);
    std::erase_if(bare, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
    return bare;
}

std::size_t name_hash(std::string_view text) {
    std::uint32_t hash = 2'166'136'261; // FNV-1a
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 16'777'619U;
    }
    return hash ^ (hash >> 16U);
}

} // namespace wildkeep
