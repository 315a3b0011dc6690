// A region has one `max` and a spawner a cap for each entry, so a spawner becomes as many regions as its caps need.
#include "importers/conversion/toml_text.hpp"
#include "importers/modernuo/templates.hpp"
#include "wildkeep/core/to_vector.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace wildkeep::importers {

namespace modernuo {

namespace {

/// An entry, with its template's id.
struct Member {
    std::string id;
    std::int64_t cap = 0;
    std::int64_t weight = 0;
    bool is_uncapped = false;
};

using Members = std::vector<Member>;

std::int64_t total_cap(const Members& members) {
    std::int64_t total = 0;
    for (const Member& member : members) {
        total += member.cap;
    }
    return total;
}

struct Share {
    std::int64_t max = 0;
    Members members;
};

/// Lays the caps end to end round a ring of `count` places, which they must be enough to cover. Each member may then
/// fill exactly as many places as its cap, and each run of places with the same members is one region.
std::vector<Share> shares_of(const Members& members, std::int64_t count) {
    std::vector<std::int64_t> starts;
    std::set<std::int64_t> cuts{0, count};
    std::int64_t next = 0;
    for (const Member& member : members) {
        starts.push_back(next);
        next = (next + std::min(member.cap, count)) % count;
        cuts.insert(next);
    }
    std::vector<Share> shares;
    for (auto cut = cuts.begin(); *cut < count; ++cut) {
        Share share{.max = *std::next(cut) - *cut};
        for (std::size_t index = 0; index < members.size(); ++index) {
            if ((*cut - starts[index] + count) % count < members[index].cap) {
                share.members.push_back(members[index]);
            }
        }
        shares.push_back(std::move(share));
    }
    return shares;
}

/// Each id as many times as keeps its share of `measure`, to within a twentieth of the largest.
std::vector<std::string> repeated_by(const Members& members, std::int64_t Member::* measure) {
    constexpr std::int64_t most_repeats = 20;
    std::int64_t unit = 0;
    std::int64_t largest = 0;
    for (const Member& member : members) {
        unit = std::gcd(unit, member.*measure);
        largest = std::max(largest, member.*measure);
    }
    unit = std::max(unit, largest / most_repeats);
    std::vector<std::string> ids;
    for (const Member& member : members) {
        ids.insert(ids.end(), std::max<std::int64_t>(member.*measure / unit, 1), member.id);
    }
    return ids;
}

class RegionWriter {
public:
    RegionWriter(const Spawner& spawner, Conversion& conversion) : spawner_(&spawner), conversion_(&conversion) {}

    /// Gives how many chests the spawner keeps.
    std::int64_t write(TemplateResolver& resolver) {
        std::map<Template::Kind, Members> kinds;
        for (const Entry& entry : spawner_->entries) {
            const Template& found = resolver.template_for(entry);
            kinds[found.kind].push_back({found.id, entry.cap, entry.weight, entry.is_uncapped});
        }
        const Members& items = kinds[Template::Kind::item];
        const Members& creatures = kinds[Template::Kind::creature];
        const std::int64_t caps = total_cap(items) + total_cap(creatures);
        const auto [chests, rest] = divide_count(kinds[Template::Kind::chest], caps);
        write_chests(kinds[Template::Kind::chest], chests);
        if (chests + rest < spawner_->count) {
            conversion_->warn(spawner_->origin, "the count is {}, but the entries' caps allow only {}", spawner_->count,
                              chests + rest);
        }
        std::int64_t for_items = caps > 0 ? rest * total_cap(items) / caps : 0;
        for_items += for_items == 0 && !items.empty() && rest > 1 ? 1 : 0;
        write_shares(creatures, rest - for_items, Template::Kind::creature);
        write_shares(items, for_items, Template::Kind::item);
        return chests;
    }

private:
    [[nodiscard]] RegionDraft draft(std::string_view kind, std::int64_t max) const {
        return {.id = fmt::format("{}_{}{}_{}", spawner_->map->id, kind, spawner_->group, spawner_->number),
                .name = spawner_->name,
                .max = max,
                .min_minutes = spawner_->min_minutes,
                .max_minutes = spawner_->max_minutes,
                .area = spawner_->area};
    }

    void add(const RegionDraft& region, std::string_view file) {
        conversion_->use_map(*spawner_->map);
        conversion_->region_origins[region.id] = spawner_->origin;
        conversion_->append(fmt::format("spawns/{}/{}.toml", spawner_->map->id, file), region_toml(region));
    }

    /// How many chests there are, and how many of the other entries, whose caps add up to `other_caps`.
    std::pair<std::int64_t, std::int64_t> divide_count(const Members& chests, std::int64_t other_caps) {
        const std::int64_t count = spawner_->count;
        const std::int64_t chest_caps = total_cap(chests);
        if (chest_caps < count || other_caps == 0 || count == 1) {
            const std::int64_t kept = std::min(chest_caps, count);
            return {kept, std::min(count - kept, other_caps)};
        }
        const std::int64_t share = std::max<std::int64_t>(count * other_caps / (chest_caps + other_caps), 1);
        if (std::ranges::any_of(chests, &Member::is_uncapped)) {
            return {count - share, share};
        }
        // Caps below the count say how many chests a place is meant to have.
        conversion_->warn(spawner_->origin, "its chests' caps fill the count of {}, so the other entries get {} more",
                          count, share);
        return {count, share};
    }

    void write_chests(const Members& chests, std::int64_t max) {
        if (chests.empty()) {
            return;
        }
        RegionDraft region = draft("chest_", max);
        const bool caps_bind = std::ranges::any_of(chests, [&](const Member& one) { return one.cap < region.max; });
        if (caps_bind) {
            conversion_->warn(spawner_->origin, "its chests share the region {}, so each level's cap is its odds",
                              region.id);
        }
        region.items = repeated_by(chests, caps_bind ? &Member::cap : &Member::weight);
        region.name = region.name.empty() ? "Treasure chests" : region.name;
        add(region, "treasure_chests");
    }

    void write_shares(const Members& members, std::int64_t count, Template::Kind kind) {
        if (count == 0) {
            for (const Member& member : members) {
                conversion_->warn(spawner_->origin, "left out: \"{}\", as the other entries take the whole count",
                                  member.id);
            }
            return;
        }
        const std::vector<Share> shares = shares_of(members, count);
        char part = 'a';
        for (const Share& share : shares) {
            RegionDraft region = draft(kind == Template::Kind::item ? "items_" : "", share.max);
            if (shares.size() > 1) {
                const std::ptrdiff_t index = &share - shares.data();
                region.id += shares.size() <= 26 ? std::string{part++} : fmt::format("p{}", index + 1);
            }
            set_pool(region, share.members, kind);
            add(region, spawner_->group);
        }
    }

    void set_pool(RegionDraft& region, const Members& members, Template::Kind kind) {
        std::vector<std::string> ids = repeated_by(members, &Member::weight);
        if (kind == Template::Kind::item || ids.size() == members.size()) {
            (kind == Template::Kind::item ? region.items : region.mobiles) = std::move(ids);
            return;
        }
        const auto entries = to_vector<ListEntry>(
            members, [](const Member& member) { return ListEntry{.id = member.id, .weight = member.weight}; });
        conversion_->append(fmt::format("npc_lists/{}.toml", spawner_->map->id), npc_list_toml(region.id, entries));
        region.lists = {region.id};
    }

    const Spawner* spawner_;
    Conversion* conversion_;
};

/// Patterns in lower case. A plain word that is no entry's whole name is looked for anywhere in a name.
std::vector<std::string> patterns_of(std::string_view only, const std::vector<Spawner>& spawners) {
    std::set<std::string> names;
    for (const Spawner& spawner : spawners) {
        for (const Entry& entry : spawner.entries) {
            names.insert(lower_case(entry.name));
        }
    }
    std::vector<std::string> patterns;
    for (const std::string_view part : split(only, ",|")) {
        const std::string pattern = lower_case(part);
        const bool is_complete = names.contains(pattern) || pattern.find_first_of("*?[") != std::string::npos;
        patterns.push_back(is_complete ? pattern : fmt::format("*{}*", pattern));
    }
    return patterns;
}

void keep_only(std::string_view only, std::vector<Spawner>& spawners, Conversion& conversion) {
    const std::vector<std::string> patterns = patterns_of(only, spawners);
    const auto is_unwanted = [&](const Entry& entry) {
        return std::ranges::none_of(patterns, [&](const std::string& pattern) {
            return fnmatch(pattern.c_str(), lower_case(entry.name).c_str(), 0) == 0;
        });
    };
    for (Spawner& spawner : spawners) {
        const std::size_t dropped = std::erase_if(spawner.entries, is_unwanted);
        if (spawner.entries.empty()) {
            conversion.warn(spawner.origin, "the spawner is left out: no entry matches --only");
        } else if (dropped > 0) {
            conversion.warn(spawner.origin, "left out: {} entries that do not match --only", dropped);
        }
    }
    std::erase_if(spawners, [](const Spawner& spawner) { return spawner.entries.empty(); });
}

void write_regions(const Spawners& spawners, TemplateResolver& resolver, Conversion& conversion) {
    std::int64_t chest_regions = 0;
    std::int64_t chests = 0;
    for (const Spawner& spawner : spawners.usable) {
        const std::int64_t kept = RegionWriter{spawner, conversion}.write(resolver);
        chests += kept;
        chest_regions += kept > 0 ? 1 : 0;
    }
    conversion.notes.push_back(fmt::format("{} spawners: {} converted and {} left out. {} chest regions for {} chests.",
                                           spawners.found, spawners.usable.size(),
                                           spawners.found - spawners.usable.size(), chest_regions, chests));
    conversion.notes.emplace_back("A spawner whose entries' caps are below its count is split into regions that keep "
                                  "both. Heights, team and walkingRange are not kept: an NPC roams its area.");
}

} // namespace

} // namespace modernuo

Import import_modernuo(const std::filesystem::path& source, const ModernUoOptions& options,
                       const ConversionOptions& how) {
    Conversion conversion{.name = "ModernUO world", .options = how};
    modernuo::TemplateResolver resolver{conversion};
    if (options.templates) {
        conversion.begin("reading the templates");
        if (document::Diagnostics faults = resolver.borrow_from(*options.templates); !faults.empty()) {
            return {.report = std::move(faults)};
        }
    }
    conversion.begin("reading the spawners");
    Result<modernuo::Spawners> spawners = modernuo::read_spawners(source, options.era, conversion);
    if (!spawners) {
        return refusal(source, spawners.error().message, std::move(conversion.report));
    }
    if (!options.only.empty()) {
        modernuo::keep_only(options.only, spawners->usable, conversion);
        if (spawners->usable.empty()) {
            return refusal(source, fmt::format("no entry's name matches \"{}\"", options.only));
        }
    }
    conversion.begin(fmt::format("converting {} spawners", spawners->usable.size()));
    modernuo::write_regions(*spawners, resolver, conversion);
    resolver.finish();
    return finish(std::move(conversion));
}

} // namespace wildkeep::importers
