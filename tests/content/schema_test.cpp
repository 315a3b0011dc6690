#include "content/worlds.hpp"
#include "support/files.hpp"
#include "support/test.hpp"
#include "wildkeep/document/document.hpp"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include <map>
#include <set>
#include <sstream>

namespace wildkeep::content {
namespace {

using namespace document;
namespace fs = std::filesystem;
using Json = nlohmann::json;
using Keys = std::set<std::string>;

/// A file of each kind, and the schema's name.
const std::map<std::string, std::string> kinds{
    {"world.json", "world"},
    {"biomes/a.json", "biome"},
    {"landmarks/a.json", "landmark"},
    {"terrain.json", "terrain"},
    {"maps/tiled.json", "tiled"},
    {"segments/a.json", "segment"},
    {"interiors/a.json", "interior"},
    {"items/a.json", "item"},
    {"mobiles/a.json", "mobile"},
    {"loots/a.json", "loot"},
    {"drops/a.json", "drops"},
    {"npc_lists/a.json", "npc_list"},
    {"spawns/town/a.json", "spawn"},
    {"messages/a.json", "messages"},
    {"abilities/a.json", "ability"},
    {"effects/a.json", "effect"},
    {"classes/a.json", "class"},
    {"dialogues/a.json", "dialogue"},
    {"quests/a.json", "quest"},
    {"shops/a.json", "shop"},
    {"recipes/a.json", "recipe"},
    {"sprites/a.json", "sprite_sheet"},
    {"encounters/a.json", "encounter"},
    {"modifiers/a.json", "modifier"},
    {"balance/Archetypes.json", "archetypes"},
    {"balance/EnemyScaling.json", "enemy_scaling"},
    {"balance/ThreatTiers.json", "threat_tiers"},
};

/// Replaces each $ref with what it names.
Json inlined(const Json& part, const std::string& file) {
    if (part.is_object() && part.contains("$ref")) {
        const std::string reference = part["$ref"];
        const std::size_t hash = reference.find('#');
        const std::string other = hash == 0 ? file : reference.substr(0, hash);
        const Json document = Json::parse(test::read_bytes(test::source_dir() / "schemas" / other));
        return inlined(document.at(Json::json_pointer{reference.substr(hash + 1)}), other);
    }
    Json copy = part;
    if (part.is_structured()) {
        for (Json& child : copy) {
            child = inlined(child, file);
        }
    }
    return copy;
}

Json schema_of(const std::string& name) {
    return inlined({{"$ref", name + ".schema.json#"}}, "");
}

/// A value that a schema describes, and the way to it in a document.
struct Spot {
    Json::json_pointer pointer;
    Json schema;
};

void collect_spots(const Json& schema, const Json::json_pointer& pointer, std::vector<Spot>& spots) {
    spots.push_back({pointer, schema});
    const Json properties = schema.value("properties", Json::object());
    for (const auto& [key, inner] : properties.items()) {
        collect_spots(inner, pointer / key, spots);
    }
    if (schema.contains("items") && schema["items"].is_object()) {
        collect_spots(schema["items"], pointer / 0, spots);
    }
    if (schema.contains("additionalProperties") && schema["additionalProperties"].is_object()) {
        collect_spots(schema["additionalProperties"], pointer / "k", spots);
    }
    for (const char* combiner : {"anyOf", "allOf", "oneOf"}) {
        for (const Json& inner : schema.value(combiner, Json::array())) {
            collect_spots(inner, pointer, spots);
        }
    }
}

std::vector<Spot> spots_of(const std::string& name) {
    std::vector<Spot> spots;
    collect_spots(schema_of(name), Json::json_pointer{}, spots);
    return spots;
}

/// What the loader says of a file that has `value` at `pointer`, and just enough else for the decoder to get there.
std::string verdict(const std::string& path, const Json::json_pointer& pointer, const Json& value) {
    Json document = Json::object();
    if (path.starts_with("segments") || path.starts_with("interiors")) {
        document = {{"width", 1}, {"height", 1}, {"fill", "mud"}};
    }
    if (path.starts_with("sprites")) {
        document["frame_width"] = 1;
    }
    if (path == "world.json") {
        document["stat"][0]["id"] = "k";
    }
    if (pointer.to_string().ends_with("/max_stacks")) {
        document[pointer.parent_pointer() / "stacking"] = "stack";
    }
    document[pointer] = value;
    SourceFiles files = test::small_world({{path, document.dump()}});
    // A spot in a table by stat or by resource has the key "k".
    files["world.toml"] += "[[stat]]\nid = 'k'\n[[resource]]\nid = 'k'\nmax = 1\n";
    if (path == "world.json") {
        files.erase("world.toml");
    }
    return describe_all(load_world(files).diagnostics);
}

Keys listed_after(const std::string& preamble, const std::string& text, std::string_view end) {
    INFO(text);
    CHECK(text.contains(preamble));
    const std::size_t start = text.contains(preamble) ? text.find(preamble) + preamble.size() : text.size();
    std::istringstream list{text.substr(start, text.find(end, start) - start)};
    Keys words;
    for (std::string word; std::getline(list >> std::ws, word, ',');) {
        words.insert(word);
    }
    return words;
}

/// A decoder lists its keys when it meets one that is nothing like them.
Keys decoder_keys(const std::string& path, const Spot& spot) {
    return listed_after("unknown key \"zzzzzzzz\"; the keys here are ", verdict(path, spot.pointer / "zzzzzzzz", 1),
                        "\n");
}

Json to_json(const Node& node) {
    Json value = node.kind == Node::Kind::table ? Json::object() : Json::array();
    switch (node.kind) {
    case Node::Kind::null:
        return nullptr;
    case Node::Kind::boolean:
        return node.integer != 0;
    case Node::Kind::integer:
        return node.integer;
    case Node::Kind::number:
        return node.number;
    case Node::Kind::string:
        return node.text;
    default:
        for (const Node& child : node.children) {
            (value.is_object() ? value[child.key] : value.emplace_back()) = to_json(child);
        }
        return value;
    }
}

std::string violations(const Json& schema_document, const Json& document) {
    using Adapter = valijson::adapters::NlohmannJsonAdapter;
    valijson::Schema schema;
    valijson::SchemaParser{}.populateSchema(Adapter{schema_document}, schema);
    valijson::ValidationResults results;
    std::string text;
    if (!valijson::Validator{}.validate(schema, Adapter{document}, &results)) {
        for (const valijson::ValidationResults::Error& error : results) {
            text += error.description + '\n';
        }
    }
    return text;
}

/// Gives the names of the schemas that it used.
Keys check_against_schemas(const fs::path& root) {
    Keys used;
    for (const auto& [example, name] : kinds) {
        const Json schema = schema_of(name);
        const std::string top = example.substr(0, example.find_first_of(example.starts_with("balance") ? "." : "/."));
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator{root}) {
            const std::string path = entry.path().lexically_relative(root).generic_string();
            if (path.starts_with(top) && format_of(path)) {
                INFO(path);
                Diagnostics diagnostics;
                const std::optional<Node> document = read_document(entry.path(), Report{path, diagnostics});
                REQUIRE(document);
                const std::string problems = violations(schema, to_json(*document));
                INFO(problems);
                CHECK(problems.empty());
                used.insert(name);
            }
        }
    }
    return used;
}

TEST_CASE("Each table has the same keys in its schema as in its decoder") {
    std::size_t tables = 0;
    for (const auto& [path, name] : kinds) {
        for (const Spot& spot : spots_of(name)) {
            // A template file that holds no list is one template, which is the other branch of its schema.
            const bool wraps_templates =
                (name == "item" || name == "mobile") && spot.schema.contains("required") && spot.pointer.empty();
            if (!spot.schema.contains("properties") || wraps_templates) {
                continue;
            }
            INFO(name << " " << spot.pointer.to_string());
            Keys keys;
            for (const auto& property : spot.schema["properties"].items()) {
                keys.insert(property.key());
            }
            CHECK(keys == decoder_keys(path, spot));
            CHECK(spot.schema["additionalProperties"] == false);
            ++tables;
        }
    }
    CHECK(tables > 50);
}

TEST_CASE("Each number has the same bounds in its schema as in its decoder") {
    for (const auto& [path, name] : kinds) {
        for (const Spot& spot : spots_of(name)) {
            if (!spot.schema.contains("maximum")) {
                continue;
            }
            INFO(name << " " << spot.pointer.to_string());
            const std::string bounds =
                fmt::format("{} from {} to {},", spot.schema["type"] == "number" ? "a number" : "whole number",
                            spot.schema["minimum"].dump(), spot.schema["maximum"].dump());
            CHECK_THAT(verdict(path, spot.pointer, spot.schema["maximum"].get<double>() + 1), test::mentions(bounds));
        }
    }
}

TEST_CASE("Each choice has the same words in its schema as in its decoder") {
    for (const auto& [path, name] : kinds) {
        for (const Spot& spot : spots_of(name)) {
            if (spot.schema.contains("enum")) {
                INFO(name << " " << spot.pointer.to_string());
                CHECK(spot.schema["enum"].get<Keys>() ==
                      listed_after("must be one of ", verdict(path, spot.pointer, "zzzzzzzz"), ", not "));
            }
        }
    }
}

TEST_CASE("The sample world is valid by every schema") {
    CHECK(check_against_schemas(test::source_dir() / "content").size() == kinds.size());
}

TEST_CASE("A schema refuses what its decoder does") {
    const Json schema = schema_of("segment");
    Json segment = {{"id", "a"}, {"map", "town"}, {"width", 1}, {"height", 1}, {"fill", "mud"}};
    CHECK(violations(schema, segment).empty());
    segment["world_item_spawns"] = Json::parse(R"([{"id": "a", "x": 0, "y": 0}])");
    CHECK_THAT(violations(schema, segment), test::mentions("item_template"));
}

TEST_CASE("The tiny world is valid by every schema", "[external]") {
    CHECK(check_against_schemas(test::external_path("worlds/tiny")) ==
          Keys{"drops", "interior", "item", "loot", "mobile", "npc_list", "segment", "spawn", "terrain", "world"});
}

} // namespace
} // namespace wildkeep::content
