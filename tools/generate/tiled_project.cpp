// A Tiled project that offers our classes, with the types and defaults that the content's schemas give their keys.
#include "generate/generate.hpp"
#include "wildkeep/content/tiled.hpp"
#include "wildkeep/core/names.hpp"

#include <nlohmann/json.hpp>

namespace wildkeep::generate {

namespace {

class TiledProject {
public:
    using Json = nlohmann::ordered_json;

    std::string text() {
        for (const content::TiledClass& about : content::tiled_classes()) {
            Json members = members_from_schema(about);
            if (about.name == "warp") {
                members.insert(members.end(), {member("dest_map", "string", ""), member("dest_x", "int", 0),
                                               member("dest_y", "int", 0), member("target", "object", 0),
                                               member("building", "string", "")});
            }
            add_class(about.name, {"object", "tile"}, members);
        }
        const Json terrain = member("terrain", "string", "");
        const Json collides = member("collides", "bool", false);
        add_class("tile", {"tile"}, {terrain, collides, member("walkable", "bool", false), member("cost", "float", 1)});
        add_class("layer", {"layer"},
                  {terrain, collides, choice("layer", "depth", {"", "under", "sorted", "above", "hidden"}, "")});
        add_class("map", {"map"},
                  {member("id", "string", ""), member("renamed_from", "string", ""), member("name", "string", ""),
                   terrain, member("sky", "bool", false), member("pvp", "bool", false),
                   member("enabled", "bool", true)});
        const Json project{{"automappingRulesFile", ""},
                           {"commands", Json::array()},
                           {"extensionsPath", "extensions"},
                           {"folders", {"."}},
                           {"propertyTypes", types_}};
        return project.dump(2) + '\n';
    }

private:
    static Json member(std::string_view name, std::string_view type, const Json& value) {
        return {{"name", name}, {"type", type}, {"value", value}};
    }

    Json choice(std::string_view owner, std::string_view name, const Json& values, const Json& usual) {
        const std::string type = fmt::format("{}_{}", owner, name);
        types_.push_back({{"id", types_.size() + 1},
                          {"name", type},
                          {"type", "enum"},
                          {"storageType", "string"},
                          {"values", values},
                          {"valuesAsFlags", false}});
        Json found = member(name, "string", usual);
        found["propertyType"] = type;
        return found;
    }

    void add_class(std::string_view name, const std::vector<std::string>& used_as, const Json& members) {
        types_.push_back({{"id", types_.size() + 1},
                          {"name", name},
                          {"type", "class"},
                          {"color", fmt::format("#ff{:06x}", (name_hash(name) & 0xff'ffffU) | 0x60'6060U)},
                          {"useAs", used_as},
                          {"members", members}});
    }

    /// It throws for a key that the schema lacks. A table has no member, as its keys are free.
    Json members_from_schema(const content::TiledClass& about) {
        Json members = Json::array();
        for (const std::string_view names : split(about.keys, " ")) {
            const std::string key{names.substr(0, names.find_first_of("|."))};
            const Json& file = about.list == "spawn" ? spawn_ : segment_;
            const Json& schema = file.at("properties").at(std::string{about.list}).at("items").at("properties").at(key);
            const Json type = schema.value("type", Json{});
            if (schema.contains("enum")) {
                members.push_back(choice(about.name, key, schema["enum"], schema.at("default")));
            } else if (type == "boolean") {
                members.push_back(member(key, "bool", schema.value("default", false)));
            } else if (type == "integer" || type == "number") {
                members.push_back(member(key, type == "integer" ? "int" : "float", schema.value("default", Json(0))));
            } else if (!names.ends_with('.')) {
                members.push_back(member(key, "string", ""));
            }
        }
        return members;
    }

    Json segment_ = Json::parse(read_file("schemas/segment.schema.json"));
    Json spawn_ = Json::parse(read_file("schemas/spawn.schema.json"));
    Json types_ = Json::array();
};

} // namespace

void add_tiled_project(Files& files) {
    files["schemas/wildkeep.tiled-project"] = TiledProject{}.text();
}

} // namespace wildkeep::generate
