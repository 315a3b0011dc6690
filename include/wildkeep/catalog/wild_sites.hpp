// Where a wilderness has its resource nodes and encounters. Like its cells, they follow from the seed alone.
#pragma once

#include "wildkeep/catalog/wilds.hpp"

namespace wildkeep {

/// The land is cut into square plots, each with at most one node and one encounter.
inline constexpr std::int32_t plot_cells = 8;

enum class SiteKind : std::uint8_t { resource, encounter };

/// Names a site of one map. Saved worlds hold these, so the layout is part of the stored format. It is never below 2.
std::uint64_t site_number(SiteKind kind, CellPos in_plot);
SiteKind kind_of_site(std::uint64_t number);
CellPos plot_corner(std::uint64_t number);

/// It has one of the two.
struct SiteContents {
    CellPos cell;
    Length z = 0;
    const WildResource* resource = nullptr;
    const WildEncounter* encounter = nullptr;
};

/// Nothing for an empty site, as most are. It makes no chunk.
std::optional<SiteContents> site_contents(const Catalog& catalog, const WildMap& map, std::uint64_t number);

} // namespace wildkeep
