// All of one catalog's scripts, and which of their hooks each event sets off.
#pragma once

#include "script/json.hpp"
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
    [[nodiscard]] bool hears_casts() const override { return hears_casts_; }
    [[nodiscard]] bool changes_damage() const override { return !damage_rules_.empty() && !is_changing_damage_; }
    std::int32_t change_damage(World& world, EntityId victim, EntityId source, std::int32_t amount,
                               ContentId cause) override;
    std::optional<Outcome> use(World& world, EntityId character, const Stack& stack) override;
    std::optional<Outcome> interact(World& world, EntityId character, const WorldObject& object) override;
    Outcome consult(World& world, const Proposal& proposal) override;
    Outcome answer(World& world, EntityId character, const action::Call& call) override;
    Outcome answer(World& world, const order::CallService& call) override;
    [[nodiscard]] std::span<const ScriptSchedule> schedules() const override { return schedules_; }
    Attempt run_pending(World& world, const PendingCall& call) override;
    [[nodiscard]] std::vector<ScriptCommand> commands() const override;
    Outcome run_command(World& world, EntityId character, const action::Custom& command) override;

private:
    struct Data {
        std::string_view json;
        NumberKeys keys{};
    };

    /// An argument of a hook. No entity is nil.
    using Argument = std::variant<EntityId, bool, std::int64_t, std::string_view, const Stack*, const Room*,
                                  const Place*, const WorldObject*, const StepTrigger*, Data>;
    using ScriptsByName = std::map<std::string, Script*, std::less<>>;

    struct Cue {
        EntryPoint function;
        EntityId subject{};              ///< The first argument, if there is one.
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
    void register_calls_and_schedules(Script& script, Compiled& compiled);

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
    void react_to_rules(World& world, const Event& event);
    void react_to_play(World& world, const Event& event);
    void react_to_accounts(World& world, const Event& event);

    /// Runs a hook of every rule, and then of a thing's own script.
    void cue_rules_then(World& world, ContentId own, const Cue& cue);
    /// The same, until one answers. A rule that fails is passed over, and counts only if nothing else can answer.
    std::optional<Outcome> ask_rules_then(World& world, Script* own, const Cue& cue, bool has_default);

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

    ScriptsByName calls_;
    ScriptsByName service_calls_;
    ScriptsByName scheduled_;
    std::vector<ScriptSchedule> schedules_;
    bool hears_casts_ = false;

    /// `on_damage` runs in the middle of any call that deals damage, so each rule that has it is loaded a second time.
    Arena damage_scratch_{limits::memory_per_call};
    std::deque<Script> damage_rules_;
    bool is_changing_damage_ = false;

    Tick tick_;
    std::int64_t work_this_tick_ = 0;
    std::int64_t work_for_requests_ = 0; ///< The part of that.
    int spawns_this_tick_ = 0;
};

} // namespace wildkeep::script
