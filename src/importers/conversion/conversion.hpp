// A world in the making, from data that has no terrain, and the last steps that all such imports share.
#pragma once

#include "importers/conversion/source_files.hpp"
#include "wildkeep/importers/ultima.hpp"

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace wildkeep::importers {

struct MapSize {
    std::string id;
    std::string name;
    std::int32_t width = 0;
    std::int32_t height = 0;

    [[nodiscard]] Rect bounds() const { return {0, 0, width - 1, height - 1}; }
};

/// Ultima Online's six maps, in the order of their numbers.
std::span<const MapSize> standard_maps();

/// By number or by name, in any spelling that is in use. Null if there is none.
const MapSize* standard_map(std::string_view name);

struct Conversion {
    std::string name; ///< Of the world.
    ConversionOptions options;
    std::string currency = "gold";
    std::vector<MapSize> maps;
    content::SourceFiles files;
    document::Diagnostics report;
    std::vector<std::string> notes;
    std::map<std::string, Origin, std::less<>> region_origins; ///< By the region's id.
    std::map<std::string, std::string> copied_from;            ///< The sources of files that keep their lines.
    std::map<std::string, std::vector<int>> added_lines;       ///< The lines of a file that its source lacks, in order.
    std::map<std::string, std::set<Origin>> inert_keys;        ///< Where each key is that is kept only as a prop.

    void begin(std::string_view stage) const;

    /// Reports a repair or an omission.
    template <typename... Args>
    void warn(const Origin& origin, fmt::format_string<Args...> format, Args&&... args) {
        document::Report{origin.file, report}.warning(origin.line, format, std::forward<Args>(args)...);
    }

    /// A file that cannot be read is left out with a warning, and one that is not text is an error.
    std::optional<std::string> read_text(const std::filesystem::path& file, const std::string& shown_as);

    /// Adds a table to the end of a file, after a blank line.
    void append(const std::string& file, std::string_view table);

    /// Where a line of one of `files` came from.
    [[nodiscard]] Origin origin_of(const std::string& file, int line) const;

    void use_map(const MapSize& map);

    /// `stem`.toml, or a numbered name if that is taken.
    [[nodiscard]] std::string unused_file(std::string_view stem) const;

    /// Adds a plain item to be the currency.
    void add_currency();
};

/// An import that ends at once, with an error about `source` as a whole after whatever led to it.
Import refusal(const std::filesystem::path& source, std::string message, document::Diagnostics causes = {});

/// Writes world.toml, and loads the world. A table that the loader refuses is made a comment and reported, and so in
/// turn is each that needed it. Null, with errors in the report, if that does not help.
std::shared_ptr<const Catalog> load_leniently(Conversion& conversion);

/// What goes in `report_file`, for a world of that name.
std::string report_text(const Import& imported, std::string_view name);

/// Adds the ground, a start and the report. The files that it gives have been seen to load.
Import finish(Conversion conversion);

} // namespace wildkeep::importers
