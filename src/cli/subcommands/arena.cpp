#include "cli/subcommands/arena.hpp"

#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/catalog/gear.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/sim/step.hpp"
#include "wildkeep/world/conditions.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/stats.hpp"

namespace wildkeep::cli {

namespace {

constexpr std::int32_t arena_side = 256;
constexpr std::int32_t opening_distance = 6;

/// About as often as a quick player presses a key.
constexpr std::int64_t ticks_between_moves = 5;

class FightSimulation {
public:
    FightSimulation(const std::shared_ptr<const Catalog>& arena, const SimulatedFight& setup) : setup_(&setup) {
        begin_world(world_, arena, {.globals = Globals::seeded(setup.seed)},
                    arena->scripts.size() > 0 ? with_scripts({.catalog = arena}).scripts : nullptr);
    }

    Result<FightResult> play() {
        for (std::int32_t number = 1; number <= setup_->players.count; ++number) {
            TRY(add_player(number));
        }
        for (const ContentId item : setup_->players.gear) {
            if (!worn_.contains(item)) {
                return fail(Code::forbidden, "no player may wear \"{}\", which needs: {}", item,
                            describe_requirements(*world_.catalog, {.item = item}));
            }
        }
        TRY(add_enemy());
        const std::int64_t full = players_health();
        FightResult result;
        std::int64_t before_last_tick = full;
        while (result.end == FightResult::End::timed_out && result.length < longest_fight) {
            before_last_tick = players_health();
            result.end = play_tick(result.length.count() % ticks_between_moves == 0);
            ++result.length;
        }
        // A script may heal them for the kill, as at a new level, which says nothing of the fight.
        result.health_left =
            static_cast<double>(std::min(before_last_tick, players_health())) / static_cast<double>(full);
        return result;
    }

private:
    Outcome apply(const Input& input) {
        Outcome outcome = std::move(step(world_, {&input, 1}).front());
        world_.finish_tick();
        return outcome;
    }

    Result<> add_player(std::int32_t number) {
        const auto account = static_cast<AccountId>(number);
        const Done joined = TRY(apply(order::Join{account, fmt::format("player{}", number)}));
        Character& player = *world_.entities.find<Character>(joined.entity);
        const SimulatedPlayers& players = setup_->players;
        if (!players.classes.empty()) {
            TRY(apply(order::SetClass{player.id, players.classes[(number - 1) % players.classes.size()]}));
        }
        if (players.level) {
            TRY(apply(order::SetLevel{player.id, *players.level}));
        }
        for (const ContentId item : players.gear) {
            TRY(apply(order::Amend{.account = account, .change = amend::Grant{{item, 1}}}));
            if (apply(Intent{player.id, action::Equip{std::ranges::find(player.pack, item, &Stack::item)->id}})) {
                worn_.insert(item);
            }
        }
        for (const ContentId effect : players.effects) {
            TRY(apply(order::AddEffect{player.id, effect}));
        }
        player.health = player.max_health;
        for (const ResourceDefinition& resource : world_.catalog->game->resources) {
            *std::ranges::find(player.condition.edit().resources, resource.id, &ResourcePool::resource) =
                starting_pool(*world_.catalog, player, resource);
        }
        standing_.push_back(player.id);
        // In a row, so that one blow does not always catch them all.
        Place place = world_.catalog->rules.start;
        place.position =
            place.position + Vec{-opening_distance * metre, (2 * number - setup_->players.count - 1) * metre / 2};
        return succeeded(apply(order::Teleport{player.id, place}));
    }

    Result<> add_enemy() {
        const Outcome spawned = apply(order::Spawn{setup_->mobile, world_.catalog->rules.start});
        auto* npc = spawned ? world_.entities.find<Npc>(spawned->entity) : nullptr;
        if (npc == nullptr) {
            return spawned ? fail(Code::not_found, "its script took it away") : succeeded(spawned);
        }
        enemy_ = npc->id;
        const Catalog& catalog = *world_.catalog;
        give_rank(*npc, setup_->rank);
        npc->max_health =
            scaled_health(catalog, *npc, catalog.mobiles.find(npc->mobile)->hits.roll(world_.random.regions));
        if (npc->condition->own_max_health > 0) { // Its script has given it an effect.
            npc->condition.edit().own_max_health = npc->max_health;
            npc->max_health = stat_of(catalog, *npc, Stat::max_health);
        }
        npc->health = npc->max_health;
        return {};
    }

    static Result<> succeeded(const Outcome& outcome) {
        return outcome ? Result<>{} : std::unexpected{outcome.error()};
    }

    /// The server refuses a cast that is not ready or in range, as it would a player's.
    void choose_moves(const Character& player, const Npc& enemy, std::vector<Input>& inputs) const {
        std::vector<const Actor*> party;
        std::ranges::transform(standing_, std::back_inserter(party),
                               [&](EntityId id) { return world_.entities.find<Actor>(id); });
        std::ranges::sort(party, {}, [](const Actor* one) {
            return std::pair{static_cast<double>(one->health) / one->max_health, one->id};
        });
        const auto cast = [&](const Ability& ability, const Actor& target) {
            inputs.emplace_back(Intent{player.id, action::Cast{std::string{ability.id.text()}, target.id}});
        };

        // Help comes first, then what gear and class give, as the likelier to be strong.
        const std::vector<KnownAbility> known = abilities_of(world_, player);
        for (const KnownAbility& one : known) {
            const auto needs_it = [&](const Actor* ally) {
                return (one.ability->aim == Aim::ally || ally == &player) &&
                       is_of_use_to(*world_.catalog, *ally, *one.ability);
            };
            if (const auto ally = std::ranges::find_if(party, needs_it);
                one.ability->aim != Aim::enemy && ally != party.end()) {
                cast(*one.ability, **ally);
            }
        }
        for (const bool innate : {false, true}) {
            for (const KnownAbility& one : std::span{known}.subspan(1)) {
                if (one.ability->aim == Aim::enemy &&
                    (std::ranges::count(world_.catalog->abilities->of_players, one.ability->id) > 0) == innate) {
                    cast(*one.ability, enemy);
                }
            }
        }
        if (in_reach(world_, player.place, enemy.place)) {
            if (player.velocity != Vec{}) {
                inputs.emplace_back(Intent{player.id, action::Steer{}});
            }
            inputs.emplace_back(Intent{player.id, action::Attack{enemy.id}});
        } else {
            inputs.emplace_back(Intent{player.id, action::Steer{enemy.place.position - player.place.position}});
        }
    }

    FightResult::End play_tick(bool players_act) {
        std::vector<Input> inputs = std::exchange(departures_, {});
        const Npc* enemy = world_.entities.find<Npc>(enemy_);
        if (players_act && enemy != nullptr) {
            for (const EntityId id : standing_) {
                choose_moves(*world_.entities.find<Character>(id), *enemy, inputs);
            }
        }
        step(world_, inputs);
        bool slain = false;
        for (const Event& event : world_.events) {
            if (const auto* died = std::get_if<event::PlayerDied>(&event);
                died != nullptr && std::erase(standing_, died->character) > 0) {
                departures_.emplace_back(order::Leave{world_.entities.find<Character>(died->character)->account});
            } else if (const auto* kill = std::get_if<event::Slain>(&event)) {
                slain = slain || kill->npc.id == enemy_;
            }
        }
        world_.finish_tick();
        return standing_.empty() ? FightResult::End::lost : slain ? FightResult::End::won : FightResult::End::timed_out;
    }

    [[nodiscard]] std::int64_t players_health() const {
        std::int64_t health = 0;
        for (const EntityId id : standing_) {
            health += world_.entities.find<Character>(id)->health;
        }
        return health;
    }

    const SimulatedFight* setup_;
    World world_;
    EntityId enemy_{};
    std::vector<EntityId> standing_;
    std::vector<Input> departures_;
    std::set<ContentId> worn_; ///< By anyone.
};

} // namespace

void give_rank(Npc& npc, const Rank& rank) {
    npc.kind = EntityKind::npc;
    npc.level = rank.level;
    npc.origin.edit() = {rank.tier, rank.archetype, rank.from_spawner ? ContentId{"arena"} : ContentId{}};
}

std::shared_ptr<const Catalog> arena_of(const Catalog& catalog) {
    auto arena = std::make_shared<Catalog>(catalog);
    arena->spaces = {};
    arena->npc_regions = {};
    arena->item_regions = {};
    arena->item_spawns = {};
    arena->resource_nodes = {};
    *arena->dungeons = {};
    *arena->wilds = {};

    // Ground that a fish can fight on too, and that no mobile avoids. Content leaves this index free.
    const ContentId id{"arena"};
    arena->terrains.resize(std::min<std::size_t>(arena->terrains.size(), no_terrain - 1));
    const Cell ground{.terrain = static_cast<TerrainIndex>(arena->terrains.size())};
    arena->terrains.push_back({.id = id, .name = "arena", .movement = Movement::both});
    GridPlan plan{.bounds = {0, 0, arena_side - 1, arena_side - 1}, .terrains = arena->terrains, .fill = ground};
    arena->spaces.add({.id = id, .name = "Arena", .grid = std::make_shared<const Grid>(std::move(plan))});

    arena->rules.start = {id, centre_of({arena_side / 2, arena_side / 2}), 0};
    arena->rules.player.start_spread = 0;
    arena->rules.player.starting_items.clear();
    arena->rules.player.pack_size = std::max<std::int32_t>(arena->rules.player.pack_size, slot_names.size());
    return arena;
}

Result<FightResult> simulate_fight(const std::shared_ptr<const Catalog>& arena, const SimulatedFight& setup) {
    return FightSimulation{arena, setup}.play();
}

} // namespace wildkeep::cli
