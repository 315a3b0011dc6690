// Tags whose dots make a hierarchy, and queries over them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep {

/// "Enemy.Role.Melee" falls under itself, "Enemy.Role" and "Enemy". The case of ASCII letters is ignored.
bool falls_under(std::string_view tag, std::string_view family);

bool has_tag_under(std::span<const std::string> tags, std::string_view family);

/// An empty list asks nothing, so an empty query matches everything.
struct TagQuery {
    std::vector<std::string> all;
    std::vector<std::string> any;
    std::vector<std::string> none;

    [[nodiscard]] bool empty() const { return all.empty() && any.empty() && none.empty(); }
    [[nodiscard]] bool matches(std::span<const std::string> tags) const;

    friend bool operator==(const TagQuery&, const TagQuery&) = default;
};

} // namespace wildkeep
