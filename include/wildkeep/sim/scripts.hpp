// Game rules that content supplies. The simulation calls them through this interface, and knows no script language.
#pragma once

#include "wildkeep/core/cron.hpp"
#include "wildkeep/world/input.hpp"
#include "wildkeep/world/world.hpp"

#include <string>
#include <vector>

namespace wildkeep {

struct ScriptCommand {
    std::string name;
    std::string usage;
    std::string help;
};

struct ScriptSchedule {
    ContentId name;
    std::string text;
    Cron cron;
};

/// Something that a player is doing, which scripts may add to or refuse.
struct Proposal {
    enum class Kind : std::uint8_t { choice, buy, sell, buy_back, craft };

    Kind kind{};
    EntityId character{};
    ContentId script;      ///< The dialogue's, the shop's or the recipe's own.
    std::string_view what; ///< The id of a choice, an item or a recipe.
    std::int32_t quantity = 0;
    std::string_view shop;
    EntityId npc{};
};

/// One catalog's scripts. All that lasts is in the world, so a new one can take over between any two calls.
class Scripts {
public:
    virtual ~Scripts() = default;

    /// Whether a script decides what its NPCs do when left alone. They then get a Thinks event twice a second while
    /// they are awake and not fighting, and do not wander, patrol or walk home by themselves.
    [[nodiscard]] virtual bool directs(ContentId script) const = 0;

    /// Whether a script chooses its NPCs' abilities. They then get a Fights event three times a second in a fight.
    [[nodiscard]] virtual bool leads_fights(ContentId /*script*/) const { return false; }

    /// Runs the hooks for one event. Near the end of each tick this gets every event of the tick, in order, with those
    /// that hooks cause after them. An entity that an event names may have gone by then.
    virtual void react(World& world, const Event& event) = 0;

    /// Whether a rule has `on_cast`, and whether one has `on_damage`.
    [[nodiscard]] virtual bool hears_casts() const = 0;
    [[nodiscard]] virtual bool changes_damage() const = 0;

    /// What the rules make of an amount of damage. They may do anything meanwhile, even take either actor away.
    virtual std::int32_t change_damage(World& world, EntityId victim, EntityId source, std::int32_t amount,
                                       ContentId cause) = 0;

    /// `stack` is a copy of the one in the character's pack. These two are empty if no script has answered.
    virtual std::optional<Outcome> use(World& world, EntityId character, const Stack& stack) = 0;
    virtual std::optional<Outcome> interact(World& world, EntityId character, const WorldObject& object) = 0;

    virtual Outcome consult(World& world, const Proposal& proposal) = 0;
    virtual Outcome answer(World& world, EntityId character, const action::Call& call) = 0;
    virtual Outcome answer(World& world, const order::CallService& call) = 0;

    [[nodiscard]] virtual std::span<const ScriptSchedule> schedules() const = 0;

    enum class Attempt : std::uint8_t { done, failed, no_room };
    virtual Attempt run_pending(World& world, const PendingCall& call) = 0;

    [[nodiscard]] virtual std::vector<ScriptCommand> commands() const = 0;
    virtual Outcome run_command(World& world, EntityId character, const action::Custom& command) = 0;
};

} // namespace wildkeep
