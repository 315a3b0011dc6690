#include "sim/combat/target_index.hpp"

#include "sim/combat/damage.hpp"

#include <cstdlib>

namespace wildkeep::sim {

namespace {

/// A sector with its slack is 8 x 8 patches, a bit for each. Returns those that a square touches, or is nearest to.
std::uint64_t patches_under(const SectorKey& sector, Vec middle, Length half_side) {
    constexpr Length patch_side = (sector_size + 2 * sector_slack) / 8;
    const auto patch_at = [](Length along, std::int32_t sector_along) {
        return static_cast<unsigned>(
            std::clamp((along - sector_along * sector_size + sector_slack) / patch_side, 0, 7));
    };
    const std::uint64_t in_a_row =
        (0xffU << patch_at(middle.x - half_side, sector.x)) & (0xffU >> (7 - patch_at(middle.x + half_side, sector.x)));
    constexpr std::uint64_t every_row = 0x0101'0101'0101'0101;
    return in_a_row * ((every_row << (8 * patch_at(middle.y - half_side, sector.y))) &
                       (every_row >> (8 * (7 - patch_at(middle.y + half_side, sector.y)))));
}

} // namespace

std::span<const EntityId> TargetIndex::around(const Place& place, Length half_side, const Allegiance& from) {
    const bool is_wild = from.side == Allegiance::Side::wild;
    const bool has_mark = from.mark != EntityId::none;
    const Vec middle = place.position;
    found_.clear();
    const auto search = [&](const Run& run, bool are_foes) {
        const std::span spots = std::span{spots_}.subspan(run.first, run.size);
        auto spot =
            std::ranges::partition_point(spots, [&](const Spot& one) { return one.position.x < middle.x - half_side; });
        for (; spot != spots.end() && spot->position.x <= middle.x + half_side; ++spot) {
            if ((are_foes || spot->id == from.mark) && std::abs(spot->position.y - middle.y) <= half_side) {
                found_.push_back(spot->id);
            }
        }
    };
    for_sectors_around(place, half_side, [&](const SectorKey& sector) {
        const Runs& runs = runs_of(sector);
        const std::uint64_t patches = patches_under(sector, middle, half_side);
        if ((runs.players.patches & patches) != 0 && (is_wild || from.pvp || has_mark)) {
            search(runs.players, is_wild || from.pvp);
        }
        if ((!is_wild || has_mark) && (runs.others.patches & patches) != 0) {
            search(runs.others, !is_wild);
        }
    });
    // A player who has died in this tick may be listed in two sectors.
    if (found_.size() > 1) {
        std::ranges::sort(found_);
        found_.erase(std::ranges::unique(found_).begin(), found_.end());
    }
    return found_;
}

const TargetIndex::Runs& TargetIndex::runs_of(const SectorKey& sector) {
    const auto known = runs_.find(sector);
    return known != runs_.end() ? known->second : runs_.emplace(sector, gather(sector)).first->second;
}

TargetIndex::Runs TargetIndex::gather(const SectorKey& sector) {
    const auto add_run = [&](bool of_players) {
        Run run{.first = static_cast<std::uint32_t>(spots_.size())};
        for (const Body* body : entities_->in_sector(sector)) {
            if (const auto* actor = Entities::as<Actor>(*body);
                actor != nullptr && is_of_the_players(*actor) == of_players) {
                spots_.push_back({actor->place.position, actor->id});
                run.patches |= patches_under(sector, actor->place.position, 0);
                ++run.size;
            }
        }
        std::ranges::sort(spots_.begin() + run.first, spots_.end(), {},
                          [](const Spot& spot) { return spot.position.x; });
        return run;
    };
    return {.players = add_run(true), .others = add_run(false)};
}

} // namespace wildkeep::sim
