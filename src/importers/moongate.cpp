// Moongate's templates are a world's files already. They are copied, and given maps, a currency and a few keys.
#include "importers/conversion/conversion.hpp"
#include "importers/conversion/native_keys.hpp"
#include "wildkeep/document/document.hpp"
#include "wildkeep/document/text_file.hpp"
#include "wildkeep/document/tree.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::importers {

namespace moongate {

namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 5> template_folders{"items", "loots", "mobiles", "npc_lists", "spawns"};

std::string key_of(const document::Node& table, std::string_view key) {
    const document::Node* value = table.find(key);
    return value != nullptr ? value->text : "";
}

void read_map(const document::Node& table, const Origin& origin, Conversion& conversion) {
    const std::string key = key_of(table, "map");
    const std::string name = key_of(table, "name");
    const MapSize* standard = standard_map(key.empty() ? name : key);
    MapSize map =
        standard != nullptr ? *standard : MapSize{id_from_name(key.empty() || parse_integer(key) ? name : key)};
    map.name = name.empty() ? map.id : name;
    const std::string size = key_of(table, "size");
    const std::vector<std::string_view> sides = split(size, "(,)");
    const auto side = [&](std::size_t index) {
        const std::int64_t length = sides.size() == 2 ? parse_integer(sides[index]).value_or(0) : 0;
        return length > 0 && length <= max_coordinate ? static_cast<std::int32_t>(length) : 0;
    };
    if (side(0) > 0 && side(1) > 0 && !map.id.empty()) {
        map.width = side(0);
        map.height = side(1);
    } else if (standard != nullptr) {
        conversion.warn(origin, "the size is not like \"(7168, 4096)\", so {} gets its usual one", map.id);
    } else {
        conversion.warn(origin, "left out: the map \"{}\" needs a name and a size", map.id);
        return;
    }
    if (std::ranges::count(conversion.maps, map.id, &MapSize::id) > 0) {
        conversion.warn(origin, "left out: the map \"{}\" is given already", map.id);
    }
    conversion.use_map(map);
    for (const document::Node& other : table.children) {
        if (other.key != "map" && other.key != "name" && other.key != "size") {
            conversion.warn({origin.file, other.line}, "left out: a map has nothing like \"{}\"", other.key);
        }
    }
}

void read_maps(const fs::path& root, Conversion& conversion) {
    const std::optional<fs::path> file = find_path(root, {"data/maps.toml"});
    if (!file) {
        conversion.notes.emplace_back("There is no data/maps.toml, so the maps are those that spawns/ names.");
        return;
    }
    const std::string name = file->lexically_relative(root).generic_string();
    document::Diagnostics faults;
    const std::optional<document::Node> document =
        document::parse_document(conversion.read_text(*file, name).value_or(""), {name, faults});
    add_as_warnings(faults, {name, conversion.report});
    if (!document) {
        return;
    }
    for (const document::Node& table : document::children_of(*document, "map")) {
        read_map(table, {name, table.line}, conversion);
    }
    for (const document::Node& other : document->children) {
        if (other.key != "map" || other.kind != document::Node::Kind::list) {
            conversion.warn({name, other.line}, "left out: \"{}\" is not a list of [[map]] tables", other.key);
        }
    }
}

void report_unread_files(const fs::path& root, Conversion& conversion) {
    for (const std::string_view name : {"data", "scripts"}) {
        const std::optional<fs::path> folder = find_path(root, {name});
        for (const std::string& file : folder ? files_below(*folder, conversion.report) : std::vector<std::string>{}) {
            const std::string shown = fmt::format("{}/{}", folder->filename().string(), file);
            if (lower_case(shown) != "data/maps.toml") {
                conversion.warn({shown}, "not read: only templates/ and data/maps.toml are");
            }
        }
    }
}

/// Where a file below templates/ goes, with its first folder and any map's folder as a world needs them.
std::optional<std::string> destination_of(const std::string& file, Conversion& conversion) {
    const std::vector<std::string_view> parts = split(file, "/");
    const std::string folder = lower_case(parts.front());
    if (parts.size() < 2 || std::ranges::count(template_folders, folder) == 0 || !document::format_of(file)) {
        return std::nullopt;
    }
    const std::size_t below = file.find('/');
    if (folder != "spawns" || parts.size() < 3) {
        return folder + file.substr(below);
    }
    std::string map = id_from_name(parts[1]);
    if (const MapSize* standard = standard_map(map)) {
        conversion.use_map(*standard);
        map = standard->id;
    }
    return fmt::format("spawns/{}{}", map, file.substr(file.find('/', below + 1)));
}

void copy_file(const fs::path& templates, const std::string& file, const std::string& shown, Conversion& conversion) {
    const document::Report report{shown, conversion.report};
    const std::optional<std::string> destination = destination_of(file, conversion);
    if (!destination) {
        report.warning(1, "left out: a world takes only the TOML in {}", fmt::join(template_folders, ", "));
        return;
    }
    if (conversion.files.contains(*destination)) {
        report.warning(1, "left out: another file is {} already", *destination);
        return;
    }
    const std::optional<std::string> bytes = read_or_warn(templates / file, report);
    if (!bytes || !document::decode_text(*bytes, report, conversion.options.encoding)) {
        return;
    }
    if (*destination != file) {
        report.warning(1, "the file becomes {}", *destination);
    }
    conversion.files[*destination] = document::readable_text(*bytes, conversion.options.encoding);
    conversion.copied_from[*destination] = shown;
}

/// Moongate's gold is the item with the gold coin's graphic, whatever its id.
void choose_currency(const Catalog& catalog, Conversion& conversion) {
    constexpr std::int64_t coin_graphic = 0x0eed;
    const ItemTemplate* coin = nullptr;
    for (const ItemTemplate& item : catalog.items) {
        const auto graphic = item.props.find("item_id");
        const bool is_coin = graphic != item.props.end() && (graphic->second == PropValue{coin_graphic} ||
                                                             graphic->second == PropValue{std::string{"0x0eed"}} ||
                                                             graphic->second == PropValue{std::string{"0x0EED"}});
        // Its variants, which are piles of some size, have longer ids.
        if (is_coin && (coin == nullptr || item.id.text().size() < coin->id.text().size())) {
            coin = &item;
        }
    }
    if (coin != nullptr) {
        conversion.currency = coin->id.text();
        conversion.notes.push_back(fmt::format("The currency is the item \"{}\".", coin->id));
    } else if (catalog.items.find(conversion.currency) == nullptr) {
        conversion.add_currency();
    }
}

void find_region_origins(Conversion& conversion) {
    for (const auto& [file, source] : conversion.copied_from) {
        const auto bytes = conversion.files.find(file);
        if (!file.starts_with("spawns/") || bytes == conversion.files.end()) {
            continue;
        }
        document::Diagnostics unused;
        const std::optional<document::Node> document = document::parse_document(bytes->second, {file, unused});
        if (const document::Node* regions = document ? document->find("spawn") : nullptr) {
            for (const document::Node& region : regions->children) {
                conversion.region_origins[key_of(region, "id")] = {source, region.line};
            }
        }
    }
}

} // namespace

} // namespace moongate

Import import_moongate(const std::filesystem::path& source, const ConversionOptions& how) {
    std::error_code error;
    const std::filesystem::path given = std::filesystem::canonical(source, error);
    const std::optional<std::filesystem::path> below = find_path(given, {"templates", "moongate_root/templates"});
    const std::filesystem::path templates = below.value_or(given);
    const std::string prefix = below ? templates.filename().string() + '/' : "";

    Conversion conversion{.name = "Moongate world", .options = how};
    conversion.begin("reading the templates");
    if (find_path(templates, {"items", "loots", "mobiles", "npc_lists", "spawns"})) {
        const std::filesystem::path root = below || !find_path(given, {"data"}) ? templates.parent_path() : given;
        moongate::read_maps(root, conversion);
        if (lower_case(templates.filename().string()) == "templates") {
            moongate::report_unread_files(root, conversion);
        }
        for (const std::string& file : files_below(templates, conversion.report)) {
            moongate::copy_file(templates, file, prefix + file, conversion);
        }
    }
    if (conversion.files.empty()) {
        return refusal(source, "no Moongate templates are here: name the root that holds templates/, or that folder",
                       std::move(conversion.report));
    }
    conversion.begin("loading the templates");
    const std::shared_ptr<const Catalog> catalog = load_leniently(conversion);
    if (!catalog) {
        return {.report = std::move(conversion.report)};
    }
    if (catalog->items.size() + catalog->mobiles.size() + catalog->loot_tables.size() == 0) {
        return refusal(source, "none of the templates here loads", std::move(conversion.report));
    }
    moongate::choose_currency(*catalog, conversion);
    add_native_keys(conversion, Server::moongate);
    moongate::find_region_origins(conversion);
    conversion.notes.emplace_back("Only templates/ and the maps' names and sizes are adopted. Moongate's scripts and "
                                  "the rest of its data are not.");
    return finish(std::move(conversion));
}

} // namespace wildkeep::importers
