// All of one catalog's scripts, and which of their hooks each event sets off.
#pragma once

#include "script/script.hpp"
#include "script/values.hpp"

#include <deque>
#include <map>

namespace wildkeep::script {

class ScriptSet final : public Scripts {
public:
    /// Adds what is wrong to `compiled`.
    ScriptSet(const Catalog& catalog, std::span<const std::string> built_in_commands, Compiled& compiled);

    [[nodiscard]] bool directs(ContentId script) const override;
    [[nodiscard]] bool leads_fights(ContentId script) const override;
    void react(World& world, const Event& event) override;
    Outcome use(World& world, EntityId character, const Stack& stack) override;
    [[nodiscard]] std::vector<ScriptCommand> commands() const override;
    Outcome run_command(World& world, EntityId character, const action::Custom& command) override;

private:
    /// An argument of a hook.
    using Argument = std::variant<EntityId, bool, std::int64_t, std::string_view, const Stack*, const Room*>;

    struct Cue {
        std::variant<Hook, std::string> function; ///< A hook, or a command's name.
        EntityId subject{};
        std::vector<Argument> arguments; ///< After the subject.
        const Npc* fallen = nullptr;
        EntityId reply_to{}; ///< The player whose request it is, and whose share of the tick it takes.
        std::string_view typed;

        /// With the item as its last argument, if there is one.
        [[nodiscard]] Cue with(const std::optional<Stack>& item) const {
            Cue cue = *this;
            if (item) {
                cue.arguments.emplace_back(&*item);
            }
            return cue;
        }
    };

    void register_commands(Script& script, std::span<const std::string> built_in_commands, Compiled& compiled);
    [[nodiscard]] Script* script_of_mobile(const World& world, const Npc* npc) const;
    [[nodiscard]] Script* script_of_item(const World& world, const Stack& stack) const;
    [[nodiscard]] Script* find(ContentId id) const;

    void hear(World& world, const event::Speech& speech);
    void mourn(World& world, const event::Slain& slain);
    void greet(World& world, const event::LoggedIn& login);
    void ring(World& world, const event::ScriptTimerFired& rang);

    /// The scripts that hear of what a player does: each rule, then each script of a carried item with the first such
    /// item.
    [[nodiscard]] std::vector<std::pair<Script*, std::optional<Stack>>>
    scripts_around(const World& world, EntityId player, Hook hook) const;

    void react_to_dungeons(World& world, const Event& event);

    /// Runs a hook of the subject's own script, if the subject is an NPC.
    void cue_npc(World& world, const Cue& cue);
    void cue_rules(World& world, const Cue& cue);

    /// Runs a hook of every rule, and then of each item script once if the subject carries such an item.
    void cue_player(World& world, const Cue& cue);

    /// Runs a hook that must not be lost. If it fails or cannot be run now, `timer` is set to try it again.
    void run_for_sure(World& world, Script* script, const Cue& cue, const ScriptTimer& timer);

    /// How much work a call may take now; 0 if it is not to be made.
    [[nodiscard]] std::int64_t budget_for(const World& world, const Cue& cue) const;
    std::optional<Problem> call(Script& script, Scene& scene, const Cue& cue, std::int64_t budget,
                                std::optional<Outcome>& answer);

    /// What the function returned, as an answer to a player. Empty if it returned nothing, or is not there.
    std::optional<Outcome> run(World& world, Script* script, const Cue& cue);
    void follow_the_clock(const World& world);

    Arena scratch_{limits::memory_per_call};
    std::deque<Script> scripts_;
    boost::unordered_flat_map<ContentId, Script*> by_id_;
    std::vector<Script*> rules_; ///< In the order of their ids.
    std::map<std::string, std::pair<Script*, ScriptCommand>> commands_;

    Tick tick_;
    std::int64_t work_this_tick_ = 0;
    std::int64_t work_for_requests_ = 0; ///< The part of that.
    int spawns_this_tick_ = 0;
};

} // namespace wildkeep::script
