// A world that is stepped directly, with every event kept. Players make the best targets, as they neither stroll nor
// hit back, so its field allows them to hurt each other.
#pragma once

#include "support/game.hpp"
#include "wildkeep/sim/step.hpp"
#include "wildkeep/world/battle.hpp"

namespace wildkeep::test {

/// arena.cpp draws it. Players have the ability "test", which `abilities` must define.
SourceFiles arena_files(std::string_view abilities, std::string_view mobiles = "", std::string_view player = "");

/// The ability "test", with a range of 30 m, 10 damage and one step.
std::string one_step(std::string_view step);

Vec at(double x, double y);

class Arena {
public:
    explicit Arena(const SourceFiles& files);

    EntityId join(double x, double y, std::int32_t level = 0, std::string_view space = "field");
    EntityId spawn(std::string_view mobile, double x, double y);
    void put(EntityId actor, double x, double y);

    /// Each takes one tick. They return the error code, or "" if it worked.
    std::string act(EntityId player, Action action);
    std::string cast(EntityId player, Vec point) {
        return act(player, action::Cast{.ability = "test", .point = point});
    }
    std::string cast(EntityId player, EntityId target) { return act(player, action::Cast{"test", target}); }

    Done order(Order order);
    void reload(const SourceFiles& files);
    void run(std::int64_t ticks);

    const Actor& actor(EntityId id) { return *world.entities.find<Actor>(id); }
    [[nodiscard]] std::int64_t now() const { return tick_number(world.now()); }

    template <typename Kind>
    struct Timed : Kind {
        std::int64_t tick = 0;
    };

    template <typename Kind>
    [[nodiscard]] std::vector<Timed<Kind>> all() const {
        std::vector<Timed<Kind>> found;
        for (const auto& [tick, event] : log_) {
            if (const auto* one = std::get_if<Kind>(&event)) {
                found.push_back({*one, tick});
            }
        }
        return found;
    }

    /// The damage of each hit that an actor has taken.
    [[nodiscard]] std::vector<std::int32_t> hits_on(EntityId target) const;

    World world;

private:
    std::vector<Outcome> tick(std::span<const Input> inputs);

    std::vector<std::pair<std::int64_t, Event>> log_;
    std::uint64_t accounts_ = 0;
};

using Damage = std::vector<std::int32_t>;

} // namespace wildkeep::test
