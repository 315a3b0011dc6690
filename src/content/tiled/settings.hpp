// Reading custom properties by our names, with a report of those that are wrong or that nothing asked for.
#pragma once

#include "content/tiled/tiled_map.hpp"

namespace wildkeep::content {

/// Each getter takes the first that is set of some names, which have a `|` between them and match whatever their case
/// and punctuation. It warns and gives nothing if the value is no good.
class Settings {
public:
    /// `owner` is what messages call the map, layer or tile that has them.
    Settings(TiledMap& map, const tiled::Properties& properties, std::string owner);
    Settings(TiledMap& map, const tiled::Object& object);

    const tiled::Property* take(std::string_view names);

    /// Those whose names start with `table`, which ends in a dot, by the rest of their names.
    std::vector<std::pair<std::string, const tiled::Property*>> take_members(std::string_view table);

    /// Empty if it is not set.
    std::string text(std::string_view names);

    std::optional<bool> flag(std::string_view names);
    std::optional<double> number(std::string_view names, double min, double max);

    /// True if it blocks, and false if it says that it does not.
    std::optional<bool> collides();

    void refuse(const tiled::Property& property, std::string_view expected) const;

    /// Warns of each name once in a map.
    void report_unused() const;

private:
    struct Entry {
        std::string name; ///< After the mapping.
        std::string bare;
        const tiled::Property* property = nullptr;
        bool is_settled = false; ///< It has been read, or need not be reported.
    };

    TiledMap* map_;
    std::string owner_;
    std::vector<Entry> entries_;
    std::vector<std::string_view> asked_;
};

/// A property as a value of a document.
Node node_of(const tiled::Property& property, int line);

} // namespace wildkeep::content
