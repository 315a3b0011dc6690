// The files that an import of Tiled maps writes itself, so that the maps load as they are.
#pragma once

#include "wildkeep/content/tiled.hpp"

namespace wildkeep::importers {

class TiledAdditions {
public:
    /// `free_name` gives a name like the one asked for that the world does not use. `ids` are those of maps, by their
    /// paths from `maps_folder`.
    TiledAdditions(const std::function<std::string(std::string_view start, std::string_view end)>& free_name,
                   std::string_view maps_folder, std::map<std::string, std::string> ids);

    /// Takes note of the items, mobiles and interiors that objects name, and leaves out the tilesets and templates
    /// that are missing. False if none is new.
    bool add_placeholders(const content::TiledSurvey& survey);

    /// Leaves out the property or the object that an error is about. Gives the sentence that reports it, which is
    /// empty if the error is about neither.
    std::string leave_out(const document::Diagnostic& error, const content::TiledSurvey& survey);

    /// False if all these objects are left out already.
    bool leave_out(std::span<const std::string> references);

    /// Keeps what the import has reported out of the warnings of each later load.
    void ignore_unknown_names(const content::TiledSurvey& survey);

    [[nodiscard]] bool has_placeholders() const { return !items_.empty() || !mobiles_.empty() || !blueprints_.empty(); }

    void write(content::SourceFiles& files) const;

private:
    std::function<std::string(std::string_view, std::string_view)> free_name_;
    std::string mapping_file_;
    std::map<std::string, std::string> ids_;
    std::map<std::string, std::string> items_; ///< Names, by id.
    std::map<std::string, std::string> mobiles_;
    std::set<std::string> stacked_items_;
    std::set<std::string> blueprints_;
    std::set<std::string> left_out_;
    std::set<std::string> classes_;
    std::set<std::string> properties_;
};

} // namespace wildkeep::importers
