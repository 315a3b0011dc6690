#include "importers/conversion/conversion.hpp"

#include "importers/conversion/ground.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>
#include <set>
#include <sstream>

namespace wildkeep::importers {

namespace {

std::string world_toml(const Conversion& conversion, const std::optional<Start>& start) {
    std::string text = fmt::format("name = {}\n", quoted_text(conversion.name));
    text += fmt::format("currency = {}\n", quoted_text(conversion.currency));
    if (start) {
        text += fmt::format("start = {{ map = {}, x = {}.5, y = {}.5 }}\n", quoted_text(start->map), start->cell.x,
                            start->cell.y);
    }
    for (const MapSize& map : conversion.maps) {
        text += fmt::format("\n[[map]]\nid = {}\nname = {}\nwidth = {}\nheight = {}\n", quoted_text(map.id),
                            quoted_text(map.name), map.width, map.height);
    }
    return text;
}

/// Whether the line begins a definition, as [[spawn]] does and [[spawn.areas]] does not.
bool opens_definition(std::string_view line) {
    line = trimmed(line.substr(0, line.find('#')));
    return line.starts_with("[[") && line.ends_with("]]") && !line.contains('.');
}

/// Makes comments of the definitions that hold `faults`, which keeps every line's number. False if one is in none.
bool comment_out(std::string& file, const std::set<int>& faults) {
    document::Diagnostics unused;
    std::istringstream text{document::decode_text(file, {"", unused}).value_or("")};
    std::vector<std::string> lines;
    std::vector<int> definition_of;
    int definition = 0;
    std::set<int> refused;
    for (std::string line; std::getline(text, line);) {
        definition += opens_definition(line) ? 1 : 0;
        definition_of.push_back(definition);
        lines.push_back(std::move(line));
        if (faults.contains(static_cast<int>(lines.size()))) {
            refused.insert(definition);
        }
    }
    if (refused.empty() || refused.contains(0)) {
        return false;
    }
    file.clear();
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const bool is_refused = refused.contains(definition_of[index]) && !lines[index].empty();
        file += fmt::format("{}{}\n", is_refused ? "# " : "", lines[index]);
    }
    return std::cmp_less(refused.size(), definition);
}

/// False if no error is in a file that could be done without.
bool leave_out_faults(Conversion& conversion, const document::Diagnostics& diagnostics) {
    std::map<std::string, std::set<int>> faults;
    for (const document::Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == document::Severity::error && diagnostic.file.contains('/') &&
            conversion.files.contains(diagnostic.file)) {
            faults[diagnostic.file].insert(diagnostic.line);
            conversion.warn(conversion.origin_of(diagnostic.file, diagnostic.line), "the definition is left out: {}",
                            diagnostic.message);
        }
    }
    for (const auto& [file, lines] : faults) {
        if (!comment_out(conversion.files.at(file), lines)) {
            conversion.files.erase(file);
            conversion.warn(conversion.origin_of(file, 1), "the file is left out, as it does not load");
        }
    }
    return !faults.empty();
}

std::string summary_of(const Catalog& catalog) {
    const auto capacity = [](const Definitions<SpawnRegion>& regions) {
        std::int64_t total = 0;
        for (const SpawnRegion& region : regions) {
            total += region.max;
        }
        return total;
    };
    return fmt::format("{} NPC regions for {} NPCs, {} item regions for {} items, {} NPC lists, {} mobiles, {} items "
                       "and {} loot tables",
                       catalog.npc_regions.size(), capacity(catalog.npc_regions), catalog.item_regions.size(),
                       capacity(catalog.item_regions), catalog.npc_lists.size(), catalog.mobiles.size(),
                       catalog.items.size(), catalog.loot_tables.size());
}

} // namespace

std::span<const MapSize> standard_maps() {
    static const std::vector<MapSize> maps{
        {"felucca", "Felucca", 7168, 4096}, {"trammel", "Trammel", 7168, 4096}, {"ilshenar", "Ilshenar", 2304, 1600},
        {"malas", "Malas", 2560, 2048},     {"tokuno", "Tokuno", 1448, 1448},   {"termur", "Ter Mur", 1280, 4096},
    };
    return maps;
}

const MapSize* standard_map(std::string_view name) {
    const std::span<const MapSize> maps = standard_maps();
    if (const std::optional<std::int64_t> number = parse_integer(name)) {
        return *number >= 0 && *number < std::ssize(maps) ? &maps[*number] : nullptr;
    }
    const std::string bare = bare_name(name);
    const auto found = std::ranges::find(maps, bare == "ilishenar" ? "ilshenar" : bare, &MapSize::id);
    return found != maps.end() ? &*found : nullptr;
}

void Conversion::begin(std::string_view stage) const {
    if (options.progress) {
        options.progress(stage);
    }
}

std::optional<std::string> Conversion::read_text(const std::filesystem::path& file, const std::string& shown_as) {
    const std::optional<std::string> bytes = read_or_warn(file, {shown_as, report});
    return bytes ? document::decode_text(*bytes, {shown_as, report}, options.encoding) : std::nullopt;
}

void Conversion::append(const std::string& file, std::string_view table) {
    std::string& text = files[file];
    text += text.empty() ? "" : "\n";
    text += table;
}

Origin Conversion::origin_of(const std::string& file, int line) const {
    const auto source = copied_from.find(file);
    if (source == copied_from.end()) {
        return {file, line};
    }
    if (const auto added = added_lines.find(file); added != added_lines.end()) {
        line -= static_cast<int>(std::ranges::upper_bound(added->second, line) - added->second.begin());
    }
    return {source->second, line};
}

void Conversion::use_map(const MapSize& map) {
    if (std::ranges::find(maps, map.id, &MapSize::id) == maps.end()) {
        maps.push_back(map);
    }
}

std::string Conversion::unused_file(std::string_view stem) const {
    std::string file = fmt::format("{}.toml", stem);
    for (int number = 2; files.contains(file); ++number) {
        file = fmt::format("{}_{}.toml", stem, number);
    }
    return file;
}

void Conversion::add_currency() {
    append(unused_file("items/currency"),
           fmt::format("[[item]]\nid = {}\nname = \"gold coin\"\nstackable = true\n", quoted_text(currency)));
    notes.push_back(fmt::format("The source has no gold coin, so the item \"{}\" is added as the currency.", currency));
}

Import refusal(const std::filesystem::path& source, std::string message, document::Diagnostics causes) {
    constexpr std::size_t most_causes = 20;
    causes.resize(std::min(causes.size(), most_causes));
    causes.push_back({.file = source.string(), .message = std::move(message)});
    return {.report = std::move(causes)};
}

std::shared_ptr<const Catalog> load_leniently(Conversion& conversion) {
    if (conversion.maps.empty()) {
        conversion.use_map(standard_maps().front());
    }
    conversion.files["world.toml"] = world_toml(conversion, std::nullopt);
    content::LoadResult loaded = content::load_world(conversion.files);
    // Each round takes something away, so this ends.
    while (!loaded.catalog && leave_out_faults(conversion, loaded.diagnostics)) {
        loaded = content::load_world(conversion.files);
    }
    if (!loaded.catalog) {
        conversion.report.insert(conversion.report.end(), loaded.diagnostics.begin(), loaded.diagnostics.end());
    }
    return loaded.catalog;
}

std::string report_text(const Import& imported, std::string_view name) {
    std::string text = fmt::format("{}: {}.\n\n", name, imported.summary);
    for (const std::string& note : imported.notes) {
        text += plain_text(note) + '\n';
    }
    text += fmt::format("\nRepairs and omissions ({})\n", imported.report.size());
    for (const document::Diagnostic& entry : imported.report) {
        text += plain_text(fmt::format("{}:{}: {}", entry.file, entry.line, entry.message)) + '\n';
    }
    text += written_files_heading;
    for (const auto& file : imported.files) {
        text += plain_text(file.first) + '\n';
    }
    return text;
}

Import finish(Conversion conversion) {
    if (document::has_errors(conversion.report)) {
        std::erase_if(conversion.report, [](const auto& found) { return found.severity != document::Severity::error; });
        return {.report = std::move(conversion.report)};
    }
    for (const auto& [key, uses] : conversion.inert_keys) {
        conversion.warn(*uses.begin(), "{} has no effect, and is only kept as a prop{}", key,
                        uses.size() > 1 ? fmt::format(" (the first of {} uses)", uses.size()) : "");
    }
    conversion.begin("laying out the ground");
    std::ranges::sort(conversion.maps, {}, [](const MapSize& map) {
        const MapSize* standard = standard_map(map.id);
        return std::pair{standard != nullptr ? standard - standard_maps().data() : std::ssize(standard_maps()), map.id};
    });
    const std::shared_ptr<const Catalog> catalog = load_leniently(conversion);
    if (!catalog) {
        return {.report = std::move(conversion.report)};
    }
    conversion.files["world.toml"] = world_toml(conversion, lay_ground(conversion, *catalog));

    conversion.begin("checking the world");
    const content::LoadResult loaded = content::load_world(conversion.files);
    for (const document::Diagnostic& diagnostic : loaded.diagnostics) {
        const Origin origin = conversion.origin_of(diagnostic.file, diagnostic.line);
        document::Report{origin.file, conversion.report}.add(diagnostic.severity, origin.line, diagnostic.message);
    }
    document::sort_diagnostics(conversion.report);
    Import imported{.report = std::move(conversion.report), .notes = std::move(conversion.notes)};
    if (loaded.catalog) {
        imported.files = std::move(conversion.files);
        imported.summary = summary_of(*loaded.catalog);
        std::string report = report_text(imported, conversion.name);
        imported.files.emplace(report_file, std::move(report));
    }
    return imported;
}

} // namespace wildkeep::importers
