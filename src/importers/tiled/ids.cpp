#include "importers/tiled/ids.hpp"

#include "wildkeep/content/tiled.hpp"
#include "wildkeep/document/reader.hpp"

#include <algorithm>
#include <ranges>

namespace wildkeep::importers {

namespace {

struct IncomingMap {
    std::string path;
    std::string id; ///< That it would have if it were alone.
    bool has_given_id = false;
    const ExistingMap* same = nullptr;
};

/// How much speaks for two maps being the same one. Earlier members count for more.
struct Likeness {
    bool same_given_id = false;
    std::ptrdiff_t same_path_parts = 0; ///< From the end, since the folder that holds all sources may have changed.
    bool same_bytes = false;
    bool same_place = false;

    friend auto operator<=>(const Likeness& one, const Likeness& other) = default;
};

struct MapPair {
    IncomingMap* incoming = nullptr;
    const ExistingMap* existing = nullptr;
    Likeness likeness;
};

std::vector<IncomingMap> incoming_maps(const TiledSources& sources) {
    content::SourceFiles world{{"world.toml", ""}};
    for (auto& [path, bytes] : files_needed(sources)) {
        world.emplace("maps/" + path, std::move(bytes));
    }
    content::TiledSurvey survey = content::survey_tiled_maps(world);
    std::map<std::string, int> givers;
    for (const auto& [file, map] : survey.maps) {
        givers[map.id] += map.has_given_id ? 1 : 0;
    }
    std::vector<IncomingMap> maps;
    for (const std::string& path : sources.maps) {
        const content::TiledSurvey::Map& map = survey.maps["maps/" + path];
        maps.push_back({.path = path,
                        .id = map.id.empty() ? content::tiled_map_id(path) : map.id,
                        .has_given_id = map.has_given_id && givers[map.id] == 1});
    }
    return maps;
}

std::ptrdiff_t same_last_parts(std::string_view one, std::string_view other) {
    const std::string first = fmt::format("/{}", one);
    const std::string second = fmt::format("/{}", other);
    const auto differing = std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend()).first;
    return std::count(first.rbegin(), differing, '/');
}

/// The likeliest come first.
std::vector<MapPair> possible_pairs(std::span<IncomingMap> incoming, std::span<const ExistingMap> existing,
                                    const TiledSources& sources) {
    std::multimap<std::string, const ExistingMap*> by_name;
    for (const ExistingMap& old : existing) {
        for (const std::string& name : std::set{old.id, old.path.empty() ? old.id : content::tiled_map_id(old.path)}) {
            by_name.emplace(name, &old);
        }
    }
    std::vector<MapPair> pairs;
    for (IncomingMap& map : incoming) {
        const std::string name = content::tiled_map_id(map.path);
        std::set<const ExistingMap*> candidates;
        for (const std::string& key : {map.id, name}) {
            const auto [first, last] = by_name.equal_range(key);
            std::ranges::copy(std::ranges::subrange(first, last) | std::views::values,
                              std::inserter(candidates, candidates.end()));
        }
        for (const ExistingMap* old : candidates) {
            if (!map.has_given_id || old->id == map.id) {
                pairs.push_back({&map,
                                 old,
                                 {map.has_given_id, same_last_parts(map.path, old->path),
                                  sources.files.at(map.path) == old->bytes, old->path == "maps/" + map.path}});
            }
        }
    }
    std::ranges::sort(pairs, std::greater{}, &MapPair::likeness);
    return pairs;
}

void match_maps(std::span<const MapPair> pairs, document::Diagnostics& report) {
    std::set<const ExistingMap*> matched;
    const auto is_open = [&](const MapPair& pair) {
        return pair.incoming->same == nullptr && !matched.contains(pair.existing);
    };
    for (const MapPair& pair : pairs) {
        const auto is_rival = [&](const MapPair& other) {
            return (other.incoming == pair.incoming) != (other.existing == pair.existing) &&
                   other.likeness == pair.likeness && is_open(other);
        };
        if (!is_open(pair)) {
            continue;
        }
        if (std::ranges::any_of(pairs, is_rival)) {
            document::Report{pair.incoming->path, report}.error(
                1, R"(several maps have this name, and this may be the world's {} or not; give it the property "id")",
                document::in_quotes(pair.existing->id));
        }
        pair.incoming->same = pair.existing;
        matched.insert(pair.existing);
    }
}

} // namespace

void assign_map_ids(TiledSources& sources, std::span<const ExistingMap> existing, document::Diagnostics& report) {
    std::vector<IncomingMap> incoming = incoming_maps(sources);
    match_maps(possible_pairs(incoming, existing, sources), report);
    std::set<std::string> taken;
    std::ranges::transform(existing, std::inserter(taken, taken.end()), &ExistingMap::id);
    for (const IncomingMap& map : incoming | std::views::filter(&IncomingMap::has_given_id)) {
        taken.insert(map.id);
    }
    for (const IncomingMap& map : incoming) {
        const document::Report on_map{map.path, report};
        if (map.same != nullptr && map.same->stays) {
            on_map.warning(1, "left out: the map, as the world has a map {} already{}",
                           document::in_quotes(map.same->id),
                           sources.files.at(map.path) == map.same->bytes
                               ? ""
                               : R"(, which differs and gets its warps; to add it too, give it the property "id")");
            std::erase(sources.maps, map.path);
            continue;
        }
        std::string id = map.same != nullptr ? map.same->id : map.id;
        for (int number = 2; map.same == nullptr && !map.has_given_id && !taken.insert(id).second; ++number) {
            id = fmt::format("{}_{}", map.id, number);
        }
        if (id != map.id) {
            on_map.warning(1, "{}, so this one has the id {}",
                           map.same != nullptr ? "it replaces a map of the world" : "another map has the same name",
                           document::in_quotes(id));
            sources.ids.emplace(map.path, std::move(id));
        }
    }
}

} // namespace wildkeep::importers
