// The tables of the protocol's pages. Each goes between the lines <!-- generated: NAME --> and <!-- end -->.
#include "generate/generate.hpp"

#include <span>

namespace wildkeep::generate {

namespace {

std::string in_code(std::string_view name) {
    return fmt::format("`{}`", name);
}

std::string field_name(const Model& field) {
    const std::string choices = field.choices.empty() ? "" : fmt::format(" ({})", join(field.choices, ", ", in_code));
    return fmt::format("`{}{}`{}", field.name, field.field.optional ? "?" : "", choices);
}

std::string field_names(const Model& object) {
    return object.about.type.empty() ? join(object.parts, ", ", field_name) : "See below";
}

/// A field with no doc shares the row of the one before it.
std::string fields_table(std::span<const Model> fields) {
    std::string table = "| Field | Meaning |\n|---|---|\n";
    while (!fields.empty()) {
        const auto next =
            std::find_if(fields.begin() + 1, fields.end(), [](const Model& field) { return !field.field.doc.empty(); });
        table += fmt::format("| {} | {} |\n", join(std::span{fields.begin(), next}, ", ", field_name),
                             fields.front().field.doc);
        fields = {next, fields.end()};
    }
    return table;
}

std::string ops_table(bool of_actions) {
    std::string table = "| `op` | Fields | Reply | Does |\n|---|---|---|---|\n";
    for (const auto& [request, reply, is_action] : protocol::op_models()) {
        if (is_action == of_actions) {
            table += fmt::format("| `{}` | {} | {} | {} |\n", request.about.name, field_names(request),
                                 field_names(reply), request.about.doc);
        }
    }
    return table;
}

std::string binary_field(const Model& field) {
    const std::string_view type = field.kind == Kind::text ? "text" : field.is_signed ? "int" : "uint";
    const std::string choices = field.choices.empty() ? "" : ": from 0, " + join(field.choices, ", ", in_code);
    return fmt::format("`{}` ({}{}{})", field.name, type, choices,
                       field.field.unit == protocol::Unit::later_tick ? ", counted from the field before" : "");
}

void add_tables_of_types(const Model& model, std::map<std::string, std::string>& tables) {
    if (!model.about.type.empty()) {
        tables[std::string{model.about.type}] = fields_table(model.parts);
    }
    for (const Model& part : model.parts) {
        add_tables_of_types(part, tables);
    }
}

/// The type that a field has, or is a list of; null for a plain value.
const Model* type_of(const Model& field) {
    const Model& one = field.kind == Model::Kind::list ? field.parts.front() : field;
    return one.about.type.empty() ? nullptr : &one;
}

/// Adds a row to `parts` for each type that it meets for the first time.
std::string typed_fields(const Model& object, std::map<std::string_view, std::string>& parts) {
    return join(object.parts, ", ", [&](const Model& field) {
        const Model* type = type_of(field);
        if (type != nullptr && type->about.type != "Stack" && !parts.contains(type->about.type)) {
            parts.emplace(type->about.type, typed_fields(*type, parts));
        }
        const std::string_view plural = field.kind == Model::Kind::list ? "list of " : "";
        return field_name(field) + (type != nullptr ? fmt::format(" ({}{})", plural, type->about.type) : "");
    });
}

void add_panel_tables(std::map<std::string, std::string>& tables) {
    std::map<std::string_view, std::string> parts;
    std::string& panels = tables["panels"] = "| `type` | Fields | Is |\n|---|---|---|\n";
    for (const Model& panel : protocol::panel_models()) {
        panels += fmt::format("| `{}` | {} | {} |\n", panel.about.name, typed_fields(panel, parts), panel.about.doc);
    }
    std::string& table = tables["parts of panels"] = "| Part | Fields |\n|---|---|\n";
    for (const auto& [type, fields] : parts) {
        table += fmt::format("| {} | {} |\n", type, fields);
    }
}

std::map<std::string, std::string> all_tables() {
    std::map<std::string, std::string> tables{
        {"session ops", ops_table(false)},
        {"actions", ops_table(true)},
        {"events", "| `kind` | Fields | Means |\n|---|---|---|\n"},
        {"binary events",
         "| First byte | `kind` | Then |\n|---|---|---|\n| 0 | Any other | The event as a JSON object (text) |\n"}};
    for (const Model& event : protocol::event_models()) {
        tables["events"] += fmt::format("| `{}` | {} | {} |\n", event.about.name, field_names(event), event.about.doc);
        if (event.about.binary_code != 0) {
            tables["binary events"] += fmt::format("| {} | `{}` | {} |\n", event.about.binary_code, event.about.name,
                                                   join(event.parts, ", ", binary_field));
        }
    }
    for (const Model& message : protocol::message_models()) {
        add_tables_of_types(message, tables);
    }
    add_panel_tables(tables);
    for (const protocol::OpModel& op : protocol::op_models()) {
        add_tables_of_types(op.reply, tables);
    }
    return tables;
}

} // namespace

void add_tables(Files& files) {
    constexpr std::string_view opening = "<!-- generated: ";
    const std::map<std::string, std::string> tables = all_tables();
    for (const char* path : {"docs/protocol.md", "docs/binary-protocol.md"}) {
        std::string& page = files[path] = read_file(path);
        for (std::size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
            at += opening.size();
            const std::string name = page.substr(at, page.find(" -->", at) - at);
            const std::size_t begin = page.find('\n', at) + 1;
            const std::size_t end = page.find("<!-- end -->", begin);
            if (!tables.contains(name) || end == std::string::npos) {
                throw std::runtime_error{fmt::format("{}: the table \"{}\" is unknown, or has no end", path, name)};
            }
            page.replace(begin, end - begin, '\n' + tables.at(name) + '\n');
        }
    }
}

} // namespace wildkeep::generate
