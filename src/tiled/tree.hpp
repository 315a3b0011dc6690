// Tiled's two formats as one tree, in the shape of its JSON, so that they have one reader.
#pragma once

#include "wildkeep/document/document.hpp"

#include <span>
#include <stdexcept>

namespace wildkeep::tiled {

/// A fault that ends the reading of a file. It is thrown no further than this module.
struct Unreadable : std::runtime_error {
    template <typename... Args>
    Unreadable(int at, fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)), line(at) {}

    int line;
};

/// By what the bytes hold, whatever their file is called. A layer's list of numbers comes as CSV text.
document::Node parse_tree(std::string_view bytes);

bool is_map(const document::Node& root);

/// Each gives nothing, or `otherwise`, for a member that is absent, and throws for one of the wrong kind.
std::string text_in(const document::Node& table, std::string_view key);
double number_in(const document::Node& table, std::string_view key, double otherwise = 0);
std::span<const document::Node> list_in(const document::Node& table, std::string_view key);
bool flag_in(const document::Node& table, std::string_view key, bool otherwise = false);

/// Required unless there is an `otherwise`.
std::int64_t integer_in(const document::Node& table, std::string_view key, std::int64_t min, std::int64_t max,
                        std::optional<std::int64_t> otherwise = std::nullopt);

/// Exactly `count` global ids with their flip bits, from the "data" of `holder`: the layer itself, or a chunk of it.
/// Nothing is unpacked beyond that size, whatever the data claims.
std::vector<std::uint32_t> decode_tiles(const document::Node& layer, const document::Node& holder, std::size_t count);

} // namespace wildkeep::tiled
