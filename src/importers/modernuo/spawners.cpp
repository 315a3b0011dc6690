#include "importers/modernuo/spawners.hpp"

#include "importers/conversion/toml_text.hpp"
#include "wildkeep/document/document.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace wildkeep::importers::modernuo {

namespace {

namespace fs = std::filesystem;
using document::Node;

constexpr std::int32_t default_range = 4;

/// By a name in any case. Null if it is missing or null.
const Node* member(const Node* table, std::string_view name) {
    if (table == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(table->children, [&](const Node& child) {
        return child.kind != Node::Kind::null && lower_case(child.key) == lower_case(name);
    });
    return found != table->children.end() ? &*found : nullptr;
}

std::string text_of(const Node* value) {
    return value != nullptr ? std::string{trimmed(value->text)} : "";
}

std::optional<std::int32_t> whole_number(std::string_view text) {
    constexpr double largest = 1e9;
    const std::optional<double> number = parse_number(text);
    if (!number || std::abs(*number) > largest || *number != std::floor(*number)) {
        return std::nullopt;
    }
    return static_cast<std::int32_t>(*number);
}

/// From [x, y, z], {"x", "y"} or "(x, y, z)".
std::optional<CellPos> point_of(const Node* value) {
    if (value == nullptr) {
        return std::nullopt;
    }
    std::vector<std::string> parts{text_of(member(value, "x")), text_of(member(value, "y"))};
    if (value->kind == Node::Kind::list && value->children.size() >= 2) {
        parts = {value->children[0].text, value->children[1].text};
    } else if (const std::vector<std::string_view> words = split(value->text, "(,)"); words.size() >= 2) {
        parts.assign(words.begin(), words.end());
    }
    const std::optional<std::int32_t> x = whole_number(parts[0]);
    const std::optional<std::int32_t> y = whole_number(parts[1]);
    return x && y ? std::optional{CellPos{*x, *y}} : std::nullopt;
}

/// From two corners, of which the second is not included, or from a corner and a size.
std::optional<Rect> bounds_of(const Node* value) {
    const auto number = [&](std::string_view key) { return whole_number(text_of(member(value, key))); };
    std::optional<CellPos> start = point_of(member(value, "start"));
    std::optional<CellPos> end = point_of(member(value, "end"));
    if (number("x1") && number("y1") && number("x2") && number("y2")) {
        start = CellPos{*number("x1"), *number("y1")};
        end = CellPos{*number("x2"), *number("y2")};
    } else if (number("width") && number("height") && point_of(value)) {
        start = point_of(value);
        end = CellPos{start->x + *number("width"), start->y + *number("height")};
    }
    if (!start || !end) {
        return std::nullopt;
    }
    const CellPos first{std::min(start->x, end->x), std::min(start->y, end->y)};
    return Rect{first.x, first.y, std::max(std::max(start->x, end->x) - 1, first.x),
                std::max(std::max(start->y, end->y) - 1, first.y)};
}

/// From .NET's "[days.]hours:minutes[:seconds]".
std::optional<double> minutes_of(std::string_view text) {
    constexpr double longest = 10'000'000;
    const std::size_t dot = text.find('.');
    const bool has_days = dot < text.find(':');
    std::vector<std::string_view> parts = split(text.substr(has_days ? dot + 1 : 0), ":");
    if (parts.size() < 2 || parts.size() > 3) {
        return std::nullopt;
    }
    parts.insert(parts.begin(), has_days ? text.substr(0, dot) : "0");
    constexpr std::array<double, 4> scales{24 * 60, 60, 1, 1.0 / 60};
    double minutes = 0;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const double part = parse_number(parts[index]).value_or(-1);
        if (part < 0) {
            return std::nullopt;
        }
        minutes += part * scales.at(index);
    }
    return minutes <= longest ? std::optional{minutes} : std::nullopt;
}

std::string type_of(const Node& spawner) {
    const std::string type = text_of(member(&spawner, member(&spawner, "$type") != nullptr ? "$type" : "type"));
    return type.empty() ? "Spawner" : type;
}

class SpawnerReader {
public:
    SpawnerReader(std::string file, Conversion& conversion) : file_(std::move(file)), conversion_(&conversion) {}

    std::optional<Spawner> read(const Node& table) {
        Spawner spawner{.origin = at(table), .name = text_of(member(&table, "name")), .map = map_of(table)};
        const std::optional<Rect> area = spawner.map != nullptr ? area_of(table, *spawner.map) : std::nullopt;
        if (!area) {
            return std::nullopt;
        }
        spawner.area = *area;
        if (spawner.name == "Spawner" || spawner.name.starts_with("Spawner (")) {
            spawner.name.clear();
        }
        spawner.name = spawner.name.empty() ? text_of(member(&table, "region")) : spawner.name;
        spawner.count = number(table, "count", 1, max_population);
        if (spawner.count < 1) {
            conversion_->warn(spawner.origin, "the spawner is left out: its count is {}", spawner.count);
            return std::nullopt;
        }
        read_delays(table, spawner);
        if (const Node* entries = member(&table, "entries")) {
            for (const Node& entry : entries->children) {
                read_entry(entry, spawner);
            }
        }
        if (spawner.entries.empty()) {
            conversion_->warn(spawner.origin, "the spawner is left out: it has nothing to spawn");
            return std::nullopt;
        }
        report_other_keys(table, "$type type guid name location map count mindelay maxdelay homerange spawnbounds "
                                 "region entries team walkingrange");
        if (const std::string type = type_of(table); type != "Spawner" && type != "RegionSpawner") {
            conversion_->warn(spawner.origin, "the type \"{}\" is read as a plain Spawner", type);
        }
        if (const Node* team = member(&table, "team"); team != nullptr && team->text != "0") {
            conversion_->warn(at(*team), "left out: a region has nothing like \"{}\"", team->key);
        }
        return spawner;
    }

private:
    [[nodiscard]] Origin at(const Node& value) const { return {file_, value.line}; }

    void report_other_keys(const Node& table, std::string_view known) {
        const std::vector<std::string_view> keys = split(known, " ");
        for (const Node& child : table.children) {
            const bool is_set = !child.text.empty() || !child.children.empty();
            if (is_set && child.kind != Node::Kind::null && std::ranges::count(keys, lower_case(child.key)) == 0) {
                conversion_->warn(at(child), "left out: a region has nothing like \"{}\"", child.key);
            }
        }
    }

    std::int64_t number(const Node& table, std::string_view key, std::int64_t fallback, std::int64_t most) {
        const Node* value = member(&table, key);
        if (value == nullptr) {
            return fallback;
        }
        const std::optional<std::int32_t> found = whole_number(text_of(value));
        const std::int64_t kept = std::min<std::int64_t>(found ? *found : fallback, most);
        if (found != kept) {
            conversion_->warn(at(*value), "\"{}\" is not a whole number up to {}; {} is used", key, most, kept);
        }
        return kept;
    }

    const MapSize* map_of(const Node& table) {
        const std::string name = text_of(member(&table, "map"));
        const MapSize* map = standard_map(name);
        for (const std::string_view folder : split(file_, "/")) {
            map = map == nullptr && name.empty() ? standard_map(folder) : map;
        }
        if (map == nullptr) {
            conversion_->warn(at(table), "the spawner is left out: its map \"{}\" is unknown", name);
        } else if (name.empty()) {
            conversion_->warn(at(table), "the spawner names no map, so it goes on its folder's");
        }
        return map;
    }

    std::optional<Rect> area_of(const Node& table, const MapSize& map) {
        const Node* bounds = member(&table, "spawnBounds");
        std::optional<Rect> area = bounds_of(bounds);
        const std::optional<CellPos> centre = point_of(member(&table, "location"));
        if (!area && centre) {
            auto range = static_cast<std::int32_t>(number(table, "homeRange", default_range, max_coordinate));
            const Node* region = member(&table, "region");
            if (bounds != nullptr || region != nullptr || range < 0) {
                range = range < 0 ? default_range : range;
                const Node* cause = region != nullptr ? region : bounds;
                conversion_->warn(at(table), "{} gives no area, so the spawner covers {} cells round its location",
                                  cause == nullptr ? "homeRange" : fmt::format("{} {}", cause->key, cause->text),
                                  range);
            }
            area = Rect{centre->x - range, centre->y - range, centre->x + range, centre->y + range};
        }
        if (!area || !area->overlaps(map.bounds())) {
            conversion_->warn(at(table), "the spawner is left out: it has no location on {}", map.id);
            return std::nullopt;
        }
        if (overlap_of(*area, map.bounds()) != *area) {
            conversion_->warn(at(table), "the spawner's area is cut at the edge of {}", map.id);
        }
        return overlap_of(*area, map.bounds());
    }

    void read_delays(const Node& table, Spawner& spawner) {
        const auto delay = [&](std::string_view key, double fallback) {
            const Node* value = member(&table, key);
            const std::optional<double> minutes = minutes_of(text_of(value));
            if (value != nullptr && !minutes) {
                conversion_->warn(at(*value), R"("{}" is not a time like "00:05:00"; {} minutes are used)", key,
                                  fallback);
            }
            return minutes.value_or(fallback);
        };
        spawner.min_minutes = delay("minDelay", 5);
        spawner.max_minutes = delay("maxDelay", std::max(spawner.min_minutes, 10.0));
        if (spawner.min_minutes > spawner.max_minutes) {
            conversion_->warn(spawner.origin, "minDelay is above maxDelay; they are swapped");
            std::swap(spawner.min_minutes, spawner.max_minutes);
        }
    }

    void read_entry(const Node& value, Spawner& spawner) {
        constexpr std::int64_t usual_weight = 100;
        constexpr std::int64_t heaviest = 1'000'000;
        // An entry's cap is 1 unless it says more. A bare name, from before there were caps, has none.
        const bool is_bare = value.kind == Node::Kind::string;
        Entry entry{.name = text_of(is_bare ? &value : member(&value, "name")),
                    .cap = number(value, "maxCount", is_bare ? spawner.count : 1, max_population),
                    .weight = number(value, "probability", usual_weight, heaviest),
                    .origin = at(value)};
        if (bare_name(entry.name).empty() || entry.cap < 1 || entry.weight < 1) {
            conversion_->warn(entry.origin, "left out: the entry \"{}\" needs a name, a maxCount and a probability",
                              entry.name);
            return;
        }
        entry.is_uncapped = entry.cap >= spawner.count;
        report_other_keys(value, "name maxcount probability");
        const auto same = std::ranges::find_if(
            spawner.entries, [&](const Entry& other) { return bare_name(other.name) == bare_name(entry.name); });
        if (same == spawner.entries.end()) {
            spawner.entries.push_back(entry);
            return;
        }
        conversion_->warn(entry.origin, "\"{}\" is repeated; its caps and probabilities are added up", entry.name);
        same->cap += entry.cap;
        same->weight += entry.weight;
        same->is_uncapped = same->is_uncapped || entry.is_uncapped;
    }

    std::string file_;
    Conversion* conversion_;
};

/// The era that a file's top folder stands for, or nothing if the file is for all eras.
std::string era_of(std::string_view file) {
    std::string folder = lower_case(file.substr(0, file.contains('/') ? file.find('/') : 0));
    const std::vector<std::string_view> eras = split("t2a uor uotd lbr aos se ml sa hs tol ej", " ");
    for (const std::string_view word : split(folder, "-_")) {
        if (std::ranges::count(eras, word) > 0 ||
            (word.starts_with("uo") && std::ranges::count(eras, word.substr(2)) > 0)) {
            return folder;
        }
    }
    return "";
}

Result<std::string> choose_era(const std::vector<std::string>& files, std::string_view wanted) {
    std::set<std::string> eras;
    for (const std::string& file : files) {
        eras.insert(era_of(file));
    }
    eras.erase("");
    if (wanted.empty()) {
        return eras.contains("post-uoml") ? "post-uoml" : eras.empty() ? "" : *eras.begin();
    }
    if (!eras.contains(lower_case(wanted))) {
        return fail(Code::not_found, "there is no era \"{}\"; the eras here are: {}", wanted,
                    eras.empty() ? "none" : fmt::format("{}", fmt::join(eras, ", ")));
    }
    return lower_case(wanted);
}

/// The file's path as part of an id, less its map's folder, and unlike any in `taken` on that map.
std::string group_of(const std::string& file, std::set<std::string>& taken) {
    std::vector<std::string_view> parts = split(std::string_view{file}.substr(0, file.rfind('.')), "/");
    const std::string_view stem = parts.back();
    parts.pop_back();
    std::erase_if(parts, [](std::string_view folder) { return standard_map(folder) != nullptr; });
    parts.push_back(stem);
    const std::string plain = id_from_name(fmt::format("{}", fmt::join(parts, "_")));
    std::string group = plain;
    for (int copy = 2; !taken.insert(group).second; ++copy) {
        group = fmt::format("{}-{}", plain, copy);
    }
    return group;
}

/// Reads file after file, keeping ids apart.
class Collector {
public:
    explicit Collector(Conversion& conversion) : conversion_(&conversion) {}

    void read(const fs::path& root, const std::string& file) {
        const document::Report report{file, conversion_->report};
        const std::optional<std::string> text = conversion_->read_text(root / file, file);
        document::Diagnostics faults;
        const std::optional<Node> document =
            text ? document::parse_document(*text, document::Format::json, {file, faults}) : std::nullopt;
        if (!document) {
            add_as_warnings(faults, report);
            return;
        }
        for (const document::Diagnostic& fault : faults) {
            report.warning(fault.line, "{}", fault.message);
        }
        const Node* list = document->kind == Node::Kind::list ? &*document : member(&*document, "spawners");
        if (list != nullptr) {
            add(file, list->children);
            for (const Node& other : document->children) {
                if (list != &*document && &other != list) {
                    report.warning(other.line, "left out: \"{}\", which is not the list of spawners", other.key);
                }
            }
        } else if (member(&*document, "entries") != nullptr) {
            add(file, {&*document, 1});
        } else {
            report.warning(1, "the file is left out: it is not a list of spawners");
        }
    }

    Spawners take() { return std::move(spawners_); }

private:
    /// ModernUO deletes a spawner when it reads another with its guid, or of its type on its cell at any height.
    void report_rivals(const Node& table, const Spawner& spawner) {
        const auto claim = [&](const std::string& key, std::string_view what) {
            const auto [earlier, is_new] = claims_.emplace(key, spawner.origin);
            if (!is_new) {
                conversion_->warn(earlier->second,
                                  "the spawner at {}:{} has the same {}, so ModernUO keeps only that later one; both "
                                  "are kept here",
                                  spawner.origin.file, spawner.origin.line, what);
                earlier->second = spawner.origin;
            }
        };
        if (const std::string guid = lower_case(text_of(member(&table, "guid"))); !guid.empty()) {
            claim("guid " + guid, "guid");
        }
        if (const std::optional<CellPos> cell = point_of(member(&table, "location"))) {
            claim(fmt::format("{} {} {} {}", spawner.map->id, cell->x, cell->y, type_of(table)), "location");
        }
    }

    void add(const std::string& file, std::span<const Node> tables) {
        std::map<const MapSize*, std::string> groups;
        int number = 0;
        for (const Node& table : tables) {
            ++number;
            ++spawners_.found;
            std::optional<Spawner> spawner = SpawnerReader{file, *conversion_}.read(table);
            if (!spawner) {
                continue;
            }
            report_rivals(table, *spawner);
            std::string& group = groups[spawner->map];
            group = group.empty() ? group_of(file, groups_[spawner->map]) : group;
            spawner->group = group;
            spawner->number = number;
            spawners_.usable.push_back(std::move(*spawner));
        }
    }

    Conversion* conversion_;
    Spawners spawners_;
    std::map<std::string, Origin> claims_; ///< The last spawner with each guid, and at each location.
    std::map<const MapSize*, std::set<std::string>> groups_;
};

} // namespace

Result<Spawners> read_spawners(const fs::path& source, std::string_view era, Conversion& conversion) {
    std::error_code error;
    if (!fs::exists(source, error)) {
        return fail(Code::not_found, "there is no such file or folder");
    }
    const bool is_folder = fs::is_directory(source, error);
    const fs::path root =
        is_folder ? find_path(source, {"Distribution/Data/Spawns", "Data/Spawns", "Spawns"}).value_or(source)
                  : source.parent_path();
    const std::vector<std::string> files =
        is_folder ? files_below(root, conversion.report) : std::vector{source.filename().string()};
    const std::string chosen = TRY(choose_era(files, era));
    if (!chosen.empty()) {
        conversion.notes.push_back(fmt::format("The era is {}.", chosen));
    }
    Collector collector{conversion};
    for (const std::string& file : files) {
        if (is_folder && !lower_case(file).ends_with(".json")) {
            conversion.warn({file}, "not read: it is not a .json file");
        } else if (const std::string own = era_of(file); !own.empty() && own != chosen) {
            conversion.warn({file}, "not read: it is for the era {}", own);
        } else {
            collector.read(root, file);
        }
    }
    Spawners spawners = collector.take();
    if (spawners.usable.empty()) {
        return fail(Code::not_found, "no usable ModernUO spawner is here: name Spawns, a folder that holds it, a "
                                     "ModernUO checkout or a spawner's .json file");
    }
    return spawners;
}

} // namespace wildkeep::importers::modernuo
