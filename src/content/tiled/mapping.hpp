// tiled.toml: what a game's own names for classes, layers and properties mean here.
#pragma once

#include "content/documents.hpp"

#include <map>
#include <set>

namespace wildkeep::content {

/// What a name means if it is to be passed over in silence.
inline constexpr std::string_view ignored_name = "ignore";

/// The files that apply to one map: those in its folder and in the folders above. The nearest decides.
class NameMapping {
public:
    /// Pairs of a pattern in lower case and its meanings.
    using Rules = std::vector<std::pair<std::string, std::vector<std::string>>>;

    struct File {
        std::string path;
        std::string folder; ///< Empty, or with a slash at its end.
        Rules classes;
        Rules layers;
        Rules properties;
        std::set<std::string, std::less<>> left_out; ///< In lower case.
        std::map<std::string, std::string> ids;      ///< Of maps, by their paths in the world.
    };

    static File read(const Value& root);

    NameMapping(std::span<const File> files, std::string_view map_path);

    /// Null for a name that no rule matches.
    [[nodiscard]] const std::vector<std::string>* find(Rules File::* rules, std::string_view name) const;

    /// The file that does so, or null. `reference` is `map.number` for an object, and `map.number.name` for one of its
    /// properties.
    [[nodiscard]] const File* file_leaving_out(std::string_view reference) const;

    /// Empty if no file gives the map one.
    [[nodiscard]] std::string id_of(const std::string& map_path) const;

private:
    std::vector<const File*> files_;
};

} // namespace wildkeep::content
