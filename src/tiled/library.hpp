// What the maps of one world share while they are read: tilesets, templates and limits.
#pragma once

#include "tiled/tree.hpp"
#include "wildkeep/tiled/map.hpp"

namespace wildkeep::tiled {

/// A kind of file that a map names.
struct PartKind {
    std::string_view keys; ///< As a list of words. A file with none of them is empty.
    std::string_view loss; ///< If it is missing.
};

inline constexpr PartKind tileset_part{"tilewidth image tiles", "a tileset's pictures and walls"};
inline constexpr PartKind template_part{"object", "what a template gives its objects"};

class Library {
public:
    Library(const Files& files, document::Diagnostics& report) : files_(&files), report_(&report) {}

    [[nodiscard]] const Files& files() const { return *files_; }
    [[nodiscard]] document::Diagnostics& report() const { return *report_; }

    /// The file that `from` names. Null if there is none to read, which is noted in `missing`.
    const document::Node* external(const std::string& from, const std::string& written, int line, const PartKind& kind,
                                   MissingParts& missing);

    /// `reference` holds the tileset, or names its file.
    std::shared_ptr<const Tileset> tileset(const document::Node& reference, const std::string& from,
                                           MissingParts& missing);

    /// Adds a table's custom properties, and those of its keys that are not among the words of `understood`.
    void read_properties(const document::Node& table, std::string_view understood, const std::string& file,
                         Properties& properties);

    /// Small files could otherwise multiply, through templates and tiles, into more than memory holds.
    void count_copy(std::size_t bytes, int line);
    void count_copy(const Properties& properties, int line);
    void count_tiles(std::int64_t tiles, int line);

private:
    Tileset read_tileset(const document::Node& table, const std::string& file);
    void read_tile(const document::Node& entry, const std::string& file, Tile& tile);
    void add_properties(const document::Node& list, const std::string& prefix, const std::string& file,
                        Properties& properties);

    const Files* files_;
    document::Diagnostics* report_;
    std::map<std::string, document::Node> externals_;
    std::map<std::string, std::shared_ptr<const Tileset>> tilesets_;
    std::size_t copied_ = 0;
    std::int64_t tiles_ = 0;
};

/// Its class, which was "type" before Tiled 1.9.
std::string class_in(const document::Node& table);

/// A colour as "#rrggbb" or "#aarrggbb"; opaque unless it says otherwise.
std::optional<std::uint32_t> colour_in(const document::Node& table, std::string_view key);

/// The same as "#rrggbb", or empty.
std::string colour_text_in(const document::Node& table, std::string_view key);

/// Of a tileset, a tile or an image layer. A PNG file's own size wins over the size that was saved with its name.
Image image_in(const document::Node& holder, const std::string& file, const Files& files);

/// An object's x, y, size and rotation.
Placement placement_of(const document::Node& object);

Shape shape_of(const document::Node& object, const Placement& placement);

} // namespace wildkeep::tiled
