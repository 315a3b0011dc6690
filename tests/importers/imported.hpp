// An import's world, loaded, beside its report.
#pragma once

#include "support/files.hpp"
#include "support/test.hpp"
#include "wildkeep/importers/ultima.hpp"

#include <string>
#include <string_view>

namespace wildkeep::test {

inline std::string report_of(const importers::Import& result) {
    std::string text;
    for (const document::Diagnostic& entry : result.report) {
        text += document::describe(entry) + '\n';
    }
    return text;
}

struct ImportedWorld {
    importers::Import result;
    std::string report;
    content::LoadResult loaded;

    explicit ImportedWorld(importers::Import made)
        : result(std::move(made)), report(report_of(result)), loaded(content::load_world(result.files)) {
        if (!loaded.catalog) {
            FAIL(report);
        }
    }

    const Catalog* operator->() const { return loaded.catalog.get(); }

    template <typename Definition>
    static const Definition& find(const Definitions<Definition>& all, std::string_view id) {
        const Definition* found = all.find(id);
        INFO(id);
        REQUIRE(found != nullptr);
        return *found;
    }

    [[nodiscard]] const MobileTemplate& mobile(std::string_view id) const { return find(loaded.catalog->mobiles, id); }
    [[nodiscard]] const ItemTemplate& item(std::string_view id) const { return find(loaded.catalog->items, id); }

    [[nodiscard]] const SpawnRegion& region(std::string_view id) const {
        const SpawnRegion* of_items = loaded.catalog->item_regions.find(id);
        return of_items != nullptr ? *of_items : find(loaded.catalog->npc_regions, id);
    }

    [[nodiscard]] const Grid& grid(std::string_view map) const { return *find(loaded.catalog->spaces, map).grid; }

    [[nodiscard]] bool is_water(std::string_view map, std::int32_t x, std::int32_t y) const {
        return grid(map).terrain_of(grid(map).at({x, y, 0})).movement == Movement::water;
    }
};

/// As in "rat:3 [birds]:1".
inline std::string pool_text(const std::vector<NpcChoice>& pool) {
    std::string text;
    for (const NpcChoice& choice : pool) {
        text += text.empty() ? "" : " ";
        text += choice.mobile ? fmt::format("{}:{}", choice.mobile, choice.weight)
                              : fmt::format("[{}]:{}", choice.list, choice.weight);
    }
    return text;
}

} // namespace wildkeep::test
