#include "importers/tiled/additions.hpp"

#include "importers/conversion/toml_text.hpp"
#include "wildkeep/core/names.hpp"
#include "wildkeep/document/reader.hpp"
#include "wildkeep/importers/world_folder.hpp"

#include <algorithm>

namespace wildkeep::importers {

namespace {

constexpr std::string_view plain_interior = R"(legend: { "#": wall, ".": floor }
tiles:
  - "#######"
  - "#.....#"
  - "#.....#"
  - "#.....#"
  - "#######"
entrance: { x: 3.5, y: 3.5 }
)";

void append_table(std::string& text, std::string_view table) {
    text += text.empty() ? "" : "\n";
    text += table;
}

std::string ignoring_table(std::string_view key, const std::set<std::string>& names) {
    std::set<std::string> lines;
    for (const std::string& name : names) {
        if (!name.contains('*')) {
            lines.insert(fmt::format("{} = \"ignore\"\n", quoted_text(name)));
        }
    }
    return fmt::format("[{}]\n{}", key, fmt::join(lines, ""));
}

} // namespace

TiledAdditions::TiledAdditions(const std::function<std::string(std::string_view, std::string_view)>& free_name,
                               std::string_view maps_folder, std::map<std::string, std::string> ids)
    : free_name_(free_name),
      mapping_file_(free_name(fmt::format("{}imported", maps_folder), ".tiled.toml")),
      ids_(std::move(ids)) {}

bool TiledAdditions::add_placeholders(const content::TiledSurvey& survey) {
    const auto count = [&] { return items_.size() + mobiles_.size() + blueprints_.size() + left_out_.size(); };
    const std::size_t before = count();
    items_.insert(survey.missing_items.begin(), survey.missing_items.end());
    mobiles_.insert(survey.missing_mobiles.begin(), survey.missing_mobiles.end());
    blueprints_.insert(survey.missing_blueprints.begin(), survey.missing_blueprints.end());
    stacked_items_.insert(survey.stacked_items.begin(), survey.stacked_items.end());
    left_out_.insert(survey.missing_parts.begin(), survey.missing_parts.end());
    return count() > before;
}

std::string TiledAdditions::leave_out(const document::Diagnostic& error, const content::TiledSurvey& survey) {
    const auto object = std::ranges::find_if(survey.objects, [&](const content::TiledSurvey::Object& one) {
        return one.file == error.file && error.message.starts_with(one.subject) &&
               error.message[one.subject.size()] == ':';
    });
    if (object == survey.objects.end()) {
        return {};
    }
    const std::string_view cause = std::string_view{error.message}.substr(object->subject.size());
    const auto property = std::ranges::find_if(
        object->properties, [&](const auto& one) { return cause.contains(document::in_quotes(one.first)); });
    if (property == object->properties.end()) {
        left_out_.insert(object->reference);
        return "left out: " + error.message;
    }
    left_out_.insert(fmt::format("{}.{}", object->reference, property->second));
    return fmt::format("left out: the property {} of {}", document::in_quotes(property->second), error.message);
}

bool TiledAdditions::leave_out(std::span<const std::string> references) {
    const std::size_t before = left_out_.size();
    left_out_.insert(references.begin(), references.end());
    return left_out_.size() > before;
}

void TiledAdditions::ignore_unknown_names(const content::TiledSurvey& survey) {
    classes_ = survey.unknown_classes;
    properties_ = survey.unknown_properties;
}

void TiledAdditions::write(content::SourceFiles& files) const {
    for (const auto& [id, name] : items_) {
        append_table(files[free_name_("items/placeholders", ".toml")],
                     fmt::format("[[item]]\nid = {}\nname = {}\n{}", quoted_text(id), quoted_text(name),
                                 stacked_items_.contains(id) ? "stackable = true\n" : ""));
    }
    for (const auto& [id, name] : mobiles_) {
        append_table(files[free_name_("mobiles/placeholders", ".toml")],
                     fmt::format("[[mobile]]\nid = {}\nname = {}\n", quoted_text(id), quoted_text(name)));
    }
    for (const std::string& id : blueprints_) {
        // With a prefix, since a world passes over a file called "readme" or "license".
        const std::string stem =
            id_from_name(id) == id ? id : fmt::format("{}_{:08x}", id_from_name(id), name_hash(id));
        files[free_name_("interiors/inside_" + stem, ".yaml")] =
            fmt::format("# A placeholder: draw the real inside here.\nid: {}\n{}", quoted_text(id), plain_interior);
    }
    if (!left_out_.empty()) {
        files[mapping_file_] = "# The import's report says why these are left out. Remove each when it is mended.\n" +
                               toml_list("leave_out", each_quoted({left_out_.begin(), left_out_.end()}));
    }
    if (!ids_.empty()) {
        std::string& text = files[mapping_file_];
        append_table(text, "# Other maps have the same names as these.\n[ids]\n");
        for (const auto& [path, id] : ids_) {
            text += fmt::format("{} = {}\n", quoted_text(path), quoted_text(id));
        }
    }
    if (!classes_.empty() || !properties_.empty()) {
        std::string& text = files[mapping_file_];
        append_table(
            text, "# The maps use these names, and Wildkeep has no meaning for them. You can give one ours instead.\n");
        text += ignoring_table("classes", classes_);
        append_table(text, ignoring_table("properties", properties_));
    }
}

} // namespace wildkeep::importers
