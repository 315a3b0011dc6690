// Renames in what is saved of quests and shops.
#include "sim/renaming/renaming.hpp"

namespace wildkeep::sim {

namespace {

ContentId present_target(const Renames& renames, const ObjectiveCount& counted) {
    switch (counted.kind) {
    case ObjectiveKind::kill:
    case ObjectiveKind::talk:
        return renames.mobiles.follow(counted.target);
    case ObjectiveKind::collect:
        return renames.items.follow(counted.target);
    case ObjectiveKind::craft:
        return renames.recipes.follow(counted.target);
    case ObjectiveKind::reach:
        return renames.spaces.follow(counted.target);
    case ObjectiveKind::custom:
        break;
    }
    return counted.target;
}

/// A character may have had a quest under both ids. It then counts as one, so that its reward does not come again.
void follow_quest_ids(const FormerIds& former, Journal& journal) {
    std::map<ContentId, FinishedQuest> finished;
    for (const FinishedQuest& one : journal.finished) {
        FinishedQuest& merged = finished[former.follow(one.quest)];
        merged = {former.follow(one.quest), merged.times + one.times, std::max(merged.last_at, one.last_at)};
    }
    std::set<ContentId> seen;
    std::erase_if(journal.active, [&](const ActiveQuest& active) {
        const ContentId id = former.follow(active.quest);
        const bool was_finished_as_another =
            finished.contains(id) && std::ranges::count(journal.finished, active.quest, &FinishedQuest::quest) == 0;
        return was_finished_as_another || !seen.insert(id).second;
    });
    for (ActiveQuest& active : journal.active) {
        active.quest = former.follow(active.quest);
    }
    journal.finished = to_vector<FinishedQuest>(finished, [](const auto& entry) { return entry.second; });
}

} // namespace

void follow_play_renames(const Renames& renames, Character& character) {
    open_sparse(character.journal, [&](Journal& journal) {
        if (!renames.quests.empty()) {
            follow_quest_ids(renames.quests, journal);
        }
        for (ActiveQuest& active : journal.active) {
            for (ObjectiveCount& counted : active.counts) {
                counted.target = present_target(renames, counted);
            }
        }
        for (ContentId& spawn : journal.revealed) {
            spawn = renames.item_spawns.follow(spawn);
        }
    });
    open_sparse(character.sales, [&](std::vector<Sale>& sales) {
        for (Sale& sale : sales) {
            sale.shop = renames.shops.follow(sale.shop);
            sale.currency = renames.items.follow(sale.currency);
        }
    });
}

void follow_stock_renames(World& world) {
    for (auto& [id, shop] : world.tables.shops) {
        for (Shortfall& shortfall : shop.shortfalls) {
            if (world.catalog->renames.items.contains(shortfall.item)) {
                shortfall.item = world.catalog->renames.items.follow(shortfall.item);
                world.tables.shops.save(id);
            }
        }
    }
}

} // namespace wildkeep::sim
