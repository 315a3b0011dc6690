#include "importers/uox3/spawns.hpp"

#include "importers/conversion/toml_text.hpp"

#include <algorithm>

namespace wildkeep::importers::uox3 {

namespace {

class NpcLists {
public:
    NpcLists(const Dfn& dfn, const NpcAliases& aliases, Conversion& conversion)
        : dfn_(&dfn), aliases_(&aliases), conversion_(&conversion) {}

    void write() {
        for (const Section* list : dfn_->npc_lists.in_order()) {
            if (const std::vector<ListEntry>& entries = entries_of(*list); entries.empty()) {
                conversion_->warn(list->origin, "left out: the NPC list \"{}\" has nothing to spawn", list->id);
            } else {
                conversion_->append(output_file("npc_lists", *list), npc_list_toml(list->id, entries));
            }
        }
    }

    /// The mobile that an NPC's name gives, or the list that it stands for. Nothing, after a report, if neither.
    std::optional<ListEntry> npc(std::string_view name, const Origin& origin) {
        const Section* found = dfn_->npcs.find(name);
        if (found == nullptr) {
            conversion_->warn(origin, "left out: the unknown NPC \"{}\"", name);
            return std::nullopt;
        }
        const auto alias = aliases_->find(found);
        const bool is_list = alias != aliases_->end();
        found = is_list ? list(alias->second->value, origin) : found;
        return found != nullptr ? std::optional{ListEntry{found->id, is_list}} : std::nullopt;
    }

    /// A list of one pick from the list `id`. A region that named `id` itself would give it all its entries' weight.
    std::string one_pick_from(const std::string& id) {
        std::string wrapper = "one_of." + id;
        if (wrappers_.insert(wrapper).second) {
            conversion_->append(output_file("npc_lists", *dfn_->npc_lists.find(id)),
                                npc_list_toml(wrapper, {{.id = id, .is_list = true}}));
        }
        return wrapper;
    }

    /// Null, after a report, unless the list has something to spawn.
    const Section* list(std::string_view name, const Origin& origin) {
        const Section* found = dfn_->npc_lists.find(name);
        if (found == nullptr) {
            conversion_->warn(origin, "left out: the unknown NPC list \"{}\"", name);
        } else if (open_.contains(found) || open_.size() >= max_depth) {
            conversion_->warn(origin, "left out: the list \"{}\" makes a loop here, or is nested too deeply", name);
        } else if (entries_of(*found).empty()) {
            conversion_->warn(origin, "left out: the NPC list \"{}\", which has nothing to spawn", name);
        } else {
            if (name.contains(' ')) {
                conversion_->warn(origin, R"("{}" is read as "{}")", name, found->id);
            }
            return found;
        }
        return nullptr;
    }

private:
    /// A repeated entry adds to the first one's weight.
    static void add(std::vector<ListEntry>& entries, const ListEntry& entry) {
        constexpr std::int64_t heaviest = 1'000'000'000;
        const auto same = std::ranges::find_if(
            entries, [&](const ListEntry& other) { return other.id == entry.id && other.is_list == entry.is_list; });
        if (same == entries.end()) {
            entries.push_back(entry);
        } else {
            same->weight = std::min(same->weight + entry.weight, heaviest);
        }
    }

    void add_line(std::vector<ListEntry>& entries, const Tag& tag) {
        const std::optional<Pick> pick = parse_pick(tag.text, tag.origin, *conversion_);
        if (!pick) {
            return;
        }
        const bool is_list = pick->kind == "npclist";
        if ((!is_list && !pick->kind.empty()) || pick->amount.high != 1) {
            conversion_->warn(tag.origin, R"("{}" is read as "{}")", tag.text, pick->name);
        }
        if (!is_list) {
            if (const std::optional<ListEntry> entry = npc(pick->name, tag.origin)) {
                add(entries, {entry->id, entry->is_list, pick->weight.value_or(1)});
            }
        } else if (const Section* inner = list(pick->name, tag.origin); inner != nullptr && pick->weight) {
            add(entries, {inner->id, true, *pick->weight});
        } else if (inner != nullptr) {
            for (const ListEntry& entry : entries_of(*inner)) {
                add(entries, entry);
            }
        }
    }

    const std::vector<ListEntry>& entries_of(const Section& section) {
        if (const auto found = done_.find(&section); found != done_.end()) {
            return found->second;
        }
        std::vector<ListEntry> entries;
        open_.insert(&section);
        for (const Tag& tag : section.tags) {
            add_line(entries, tag);
        }
        open_.erase(&section);
        return done_[&section] = std::move(entries);
    }

    const Dfn* dfn_;
    const NpcAliases* aliases_;
    Conversion* conversion_;
    std::set<std::string> wrappers_;
    std::map<const Section*, std::vector<ListEntry>> done_;
    std::set<const Section*> open_;
};

/// What a region hands on through GET: all but its pool and its eras.
struct Settings {
    std::string name;
    std::map<std::string, std::int64_t, std::less<>> numbers; ///< By tag.
    std::vector<Rect> exclude;

    [[nodiscard]] std::optional<std::int64_t> number(std::string_view key) const {
        const auto found = numbers.find(key);
        return found != numbers.end() ? std::optional{found->second} : std::nullopt;
    }
};

Rect sorted_rect(std::int64_t x1, std::int64_t y1, std::int64_t x2, std::int64_t y2) {
    const auto on_grid = [](std::int64_t value) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, 0, max_coordinate - 1));
    };
    return {on_grid(std::min(x1, x2)), on_grid(std::min(y1, y2)), on_grid(std::max(x1, x2)), on_grid(std::max(y1, y2))};
}

class Regions {
public:
    Regions(const Dfn& dfn, ItemConverter& item_converter, NpcLists& lists, Conversion& conversion)
        : dfn_(&dfn), item_converter_(&item_converter), lists_(&lists), conversion_(&conversion) {}

    void write(const Section& section) {
        if (!is_of_this_era(section)) {
            return;
        }
        const Settings& settings = settings_of(section);
        const MapSize* map = map_of(section, settings);
        std::optional<RegionDraft> region = map != nullptr ? draft_of(section, settings, *map) : std::nullopt;
        if (!region) {
            return;
        }
        RegionDraft items = *region;
        read_pool(section, *region, items);
        const bool has_npcs = !region->mobiles.empty() || !region->lists.empty();
        if (has_npcs) {
            write_draft(section, *map, *region, settings.number("maxnpcs"), "MAXNPCS");
            items.id += "_items";
        }
        if (!items.items.empty()) {
            write_draft(section, *map, items, settings.number("maxitems"), "MAXITEMS");
        } else if (!has_npcs) {
            conversion_->warn(section.origin, "left out: the region {} has nothing to spawn", region->id);
        }
    }

private:
    bool is_of_this_era(const Section& section) {
        return std::ranges::none_of(section.tags, [&](const Tag& tag) {
            const bool is_other = tag.key == "eras" && !tag.value.empty() && !lower_case(tag.value).contains("tol");
            if (is_other) {
                conversion_->warn(tag.origin, "left out: region {} is not for the TOL era", section.id);
            }
            return is_other;
        });
    }

    void inherit(Settings& settings, const Tag& tag) {
        const std::optional<std::int64_t> number = parse_dfn_number(tag.value);
        const Section* parent = dfn_->regions.find(number ? std::to_string(*number) : tag.value);
        if (parent == nullptr || open_.contains(parent) || open_.size() > max_depth) {
            conversion_->warn(tag.origin, "left out: {} {}", tag.text,
                              parent == nullptr ? "names an unknown region" : "makes a loop, or goes too deep");
            return;
        }
        const Settings& inherited = settings_of(*parent);
        settings.name = inherited.name.empty() ? settings.name : inherited.name;
        for (const auto& [key, value] : inherited.numbers) {
            settings.numbers[key] = value;
        }
        for (const Rect& rect : inherited.exclude) {
            if (std::ranges::find(settings.exclude, rect) == settings.exclude.end()) {
                settings.exclude.push_back(rect);
            }
        }
    }

    void read_exclusion(Settings& settings, const Tag& tag) {
        const std::vector<std::string_view> parts = split(tag.value, ", \t");
        std::vector<std::int64_t> corners;
        for (const std::string_view part : parts) {
            if (const std::optional<std::int64_t> number = parse_dfn_number(part)) {
                corners.push_back(*number);
            }
        }
        if (parts.size() != 4 || corners.size() != 4) {
            conversion_->warn(tag.origin, "left out: {} is not four numbers", tag.text);
            return;
        }
        if (corners[0] > corners[2] || corners[1] > corners[3]) {
            conversion_->warn(tag.origin, "the reversed corners of {} are sorted", tag.text);
        }
        settings.exclude.push_back(sorted_rect(corners[0], corners[1], corners[2], corners[3]));
    }

    void read_number(Settings& settings, const Tag& tag) {
        static const std::vector<std::string_view> known =
            split("x1 y1 x2 y2 world mintime maxtime call maxnpcs maxitems defz prefz onlyoutside", " ");
        std::string key = tag.key;
        if (key == "maxnpc" || key == "maxitem" || key == "maxitms") {
            key = key == "maxnpc" ? "maxnpcs" : "maxitems";
            conversion_->warn(tag.origin, "{} is read as {}", tag.text, key == "maxnpcs" ? "MAXNPCS" : "MAXITEMS");
        }
        if (std::ranges::find(known, key) == known.end()) {
            conversion_->warn(tag.origin, "left out: a region has nothing like {}", tag.text);
        } else if (const std::optional<std::int64_t> number = first_number(tag, *conversion_)) {
            settings.numbers[key] = *number;
        }
    }

    const Settings& settings_of(const Section& section) {
        if (const auto found = done_.find(&section); found != done_.end()) {
            return found->second;
        }
        Settings settings;
        open_.insert(&section);
        for (const Tag& tag : section.tags) {
            if (tag.key == "get") {
                inherit(settings, tag);
            } else if (tag.key == "name") {
                settings.name = tag.value;
            } else if (tag.key == "excludearea") {
                read_exclusion(settings, tag);
            } else if (tag.key != "eras" && tag.key != "npc" && tag.key != "npclist" && tag.key != "item" &&
                       tag.key != "itemlist") {
                read_number(settings, tag);
            }
        }
        open_.erase(&section);
        return done_[&section] = std::move(settings);
    }

    /// Its own WORLD, else its folder's, else the one that it inherits, else UOX3's default.
    const MapSize* map_of(const Section& section, const Settings& settings) {
        const MapSize* folder = nullptr;
        for (const std::string_view part : split(section.origin.file, "/")) {
            folder = folder != nullptr ? folder : standard_map(part);
        }
        std::optional<std::int64_t> world;
        for (const Tag& tag : section.tags) {
            if (tag.key == "world" && parse_dfn_number(tag.value)) {
                world = parse_dfn_number(tag.value);
            }
        }
        if (!world && folder != nullptr) {
            return folder;
        }
        const std::int64_t number = world.value_or(settings.number("world").value_or(0));
        const MapSize* map = standard_map(std::to_string(number));
        if (map == nullptr) {
            conversion_->warn(section.origin, "left out: region {} is on the unknown WORLD {}", section.id, number);
        } else if (folder != nullptr && folder != map) {
            conversion_->warn(section.origin, "region {} goes on {}, by its WORLD, though its folder is {}'s",
                              section.id, map->id, folder->id);
        }
        return map;
    }

    std::int64_t within(const Section& section, std::string_view tag, std::int64_t value, Span limits) {
        const std::int64_t kept = std::clamp(value, limits.low, limits.high);
        if (kept != value) {
            conversion_->warn(section.origin, "{}={} is out of range; {} is used", tag, value, kept);
        }
        return kept;
    }

    std::optional<std::int64_t> height(const Section& section, const Settings& settings, std::string_view tag) {
        constexpr Span heights{-32'000, 32'000};
        const std::optional<std::int64_t> value = settings.number(lower_case(tag));
        if (value && *value < 0) {
            conversion_->warn(section.origin, "{}={} is under the flat ground, so it is only a comment", tag, *value);
        }
        return value ? std::optional{within(section, tag, *value, heights)} : std::nullopt;
    }

    std::optional<Rect> area_of(const Section& section, const Settings& settings, const MapSize& map) {
        const auto x1 = settings.number("x1");
        const auto y1 = settings.number("y1");
        const auto x2 = settings.number("x2");
        const auto y2 = settings.number("y2");
        if (!x1 || !y1 || !x2 || !y2) {
            conversion_->warn(section.origin, "left out: region {} lacks one of X1, Y1, X2 and Y2", section.id);
            return std::nullopt;
        }
        const Rect area = sorted_rect(*x1, *y1, *x2, *y2);
        if (!area.overlaps(map.bounds()) || std::max(*x1, *x2) < 0 || std::max(*y1, *y2) < 0) {
            conversion_->warn(section.origin, "left out: region {} lies outside {}", section.id, map.id);
            return std::nullopt;
        }
        if (*x1 > *x2 || *y1 > *y2) {
            conversion_->warn(section.origin, "the reversed corners of region {} are sorted", section.id);
        }
        if (std::min({*x1, *y1, *x2, *y2}) < 0 || !map.bounds().contains(area.x2, area.y2)) {
            conversion_->warn(section.origin, "region {} spawns only in the part that is on {}", section.id, map.id);
        }
        return area;
    }

    std::optional<RegionDraft> draft_of(const Section& section, const Settings& settings, const MapSize& map) {
        constexpr Span minutes{0, 10'000'000};
        const std::optional<Rect> area = area_of(section, settings, map);
        if (!area) {
            return std::nullopt;
        }
        const std::int64_t soonest = within(section, "MINTIME", settings.number("mintime").value_or(0), minutes);
        const std::int64_t latest = within(section, "MAXTIME", settings.number("maxtime").value_or(soonest), minutes);
        if (soonest > latest) {
            conversion_->warn(section.origin, "MINTIME={} is above MAXTIME={}; they are swapped", soonest, latest);
        }
        return RegionDraft{.id = fmt::format("{}_{}", map.id, section.id),
                           .name = settings.name,
                           .call = within(section, "CALL", settings.number("call").value_or(1), {1, max_population}),
                           .min_minutes = static_cast<double>(std::min(soonest, latest)),
                           .max_minutes = static_cast<double>(std::max(soonest, latest)),
                           .area = *area,
                           .exclude = settings.exclude,
                           .only_outside = settings.number("onlyoutside").value_or(0) != 0,
                           .pref_z = height(section, settings, "PREFZ"),
                           .z = height(section, settings, "DEFZ")};
    }

    void read_pool(const Section& section, RegionDraft& npcs, RegionDraft& items) {
        for (const Tag& tag : section.tags) {
            if (tag.key == "npclist") {
                if (const Section* list = lists_->list(tag.value, tag.origin)) {
                    npcs.lists.push_back(list->id);
                }
            } else if (tag.key == "npc") {
                if (const std::optional<ListEntry> npc = lists_->npc(tag.value, tag.origin); npc && npc->is_list) {
                    npcs.lists.push_back(lists_->one_pick_from(npc->id));
                } else if (npc) {
                    npcs.mobiles.push_back(npc->id);
                }
            } else if (tag.key == "item" || tag.key == "itemlist") {
                const Pick pick{.kind = tag.key == "item" ? "" : tag.key, .name = tag.value};
                std::ranges::move(item_converter_->choices(pick, tag.origin), std::back_inserter(items.items));
            }
        }
    }

    void write_draft(const Section& section, const MapSize& map, RegionDraft& region, std::optional<std::int64_t> max,
                     std::string_view tag) {
        if (max.value_or(0) < 1) {
            conversion_->warn(section.origin, "left out: the region {} has no {} above 0", region.id, tag);
            return;
        }
        region.max = within(section, tag, *max, {1, max_population});
        std::string file = output_file("spawns/" + map.id, section);
        // The folder says as much.
        const std::string prefix = fmt::format("/spawn_{}_", map.id);
        if (const std::size_t at = file.find(prefix); at != std::string::npos && !file.ends_with(prefix + ".toml")) {
            file.replace(at, prefix.size(), "/");
        }
        conversion_->use_map(map);
        conversion_->region_origins[region.id] = section.origin;
        conversion_->append(file, region_toml(region));
    }

    const Dfn* dfn_;
    ItemConverter* item_converter_;
    NpcLists* lists_;
    Conversion* conversion_;
    std::map<const Section*, Settings> done_;
    std::set<const Section*> open_;
};

} // namespace

void write_spawns(const Dfn& dfn, const NpcAliases& aliases, ItemConverter& item_converter, Conversion& conversion) {
    NpcLists lists{dfn, aliases, conversion};
    lists.write();
    Regions regions{dfn, item_converter, lists, conversion};
    for (const Section* section : dfn.regions.in_order()) {
        regions.write(*section);
    }
}

} // namespace wildkeep::importers::uox3
