// What items and mobiles are made from, with inheritance already applied.
#pragma once

#include "wildkeep/catalog/loot.hpp"
#include "wildkeep/catalog/tactics.hpp"
#include "wildkeep/core/props.hpp"
#include "wildkeep/core/tick.hpp"
#include "wildkeep/grid/ground.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wildkeep {

struct ContainerRules {
    std::int32_t capacity = 125; ///< In stacks.
    ContentId key;               ///< With one, it is made locked.
    std::optional<Ticks> refill; ///< With this, it is filled when opened, at most this often, and not when made.
};

struct ItemTemplate {
    ContentId id;
    std::string name; ///< The id when the content gives none.
    bool stackable = false;
    bool movable = true; ///< False: only staff can pick it up.
    bool decays = true;
    std::optional<Ticks> decay; ///< On the ground; the world's own time when empty.
    Range amount;               ///< How many a region of items makes at once.
    Loot loot;                  ///< What it holds, if it is a chest.
    std::optional<ContainerRules> container;
    ContentId effect; ///< What using one up gives.
    ContentId script; ///< Need not exist.
    std::vector<std::string> tags;
    Props props;
};

/// One piece of a mobile's outfit: one of `items` is picked.
struct Equipment {
    std::vector<ContentId> items;
    Props props;
};

struct MobileTemplate {
    ContentId id;
    std::string name; ///< The id when the content gives none.
    Walker walker;
    Length speed = 75; ///< Each tick over plain ground: 1.5 m/s.
    std::int32_t level = 1;
    Dice hits;
    Dice damage;
    Tactics tactics;
    Loot loot;
    std::vector<Equipment> equipment;
    std::vector<ContentId> patrol;         ///< Waypoints to visit in turn.
    bool roams = false;                    ///< Keeps walking, where others stroll and pause.
    std::optional<std::int32_t> hire_cost; ///< In the world's currency; empty if it cannot be hired.
    bool banker = false;
    ContentId script; ///< Need not exist.
    std::vector<std::string> tags;
    Props props; ///< A sub-table's keys are dotted, as in "skills.swords".
};

} // namespace wildkeep
