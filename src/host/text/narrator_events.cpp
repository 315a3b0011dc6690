#include "host/text/narrator.hpp"
#include "wildkeep/catalog/abilities.hpp"
#include "wildkeep/catalog/phrases/rules.hpp"
#include "wildkeep/catalog/phrases/telnet.hpp"
#include "wildkeep/views/surroundings.hpp"
#include "wildkeep/world/queries.hpp"

#include <set>

namespace wildkeep::host {

namespace {

constexpr Length heard_speech_range = 32 * metre;
constexpr Length heard_door_range = 12 * metre;

class EventNarrator {
public:
    EventNarrator(const World& world, std::span<TextViewer> viewers) : world_(world), catalog_(*world.catalog) {
        for (TextViewer& viewer : viewers) {
            by_character_[viewer.self->id] = &viewer;
            by_sector_[viewer.self->sector].push_back(&viewer);
        }
        for (const Event& event : world.events) {
            if (const auto* slain = std::get_if<event::Slain>(&event)) {
                slain_[slain->npc.id] = &slain->npc;
            } else if (const auto* area = std::get_if<event::AreaPlaced>(&event)) {
                for_those_under(*area,
                                [&](const TextViewer& viewer) { in_the_way_.emplace(viewer.self->id, area->caster); });
            }
        }
    }

    void operator()(const event::Speech& speech) {
        const bool by_player = world_.entities.find<Character>(speech.speaker) != nullptr;
        const std::string heard = protocol::encode_text(
            protocol::Channel::say,
            Prose{}.add(phrase(catalog_, "says", by_player ? speech.name : sentence(speech.name), speech.text),
                        by_player ? Style::player : Style::plain));
        for_those_near(speech.place, heard_speech_range, [&](TextViewer& viewer) {
            if (viewer.self->id == speech.speaker) {
                viewer.messages.push_back(protocol::encode_text(
                    protocol::Channel::say, Prose{}.add(words({telnet_phrases, "tale_you_say"}, speech.text))));
            } else if (!ignores(*viewer.self, speech.words_of) &&
                       viewer.can_hear(viewer.awareness->speech, world_.now())) {
                viewer.awareness->speech.spend(world_.now());
                viewer.messages.push_back(heard);
            }
        });
    }

    void operator()(const event::Hit& hit) {
        introduce(hit.source, hit.target);
        introduce(hit.target, hit.source);
        if (TextViewer* striker = hit.source != hit.target ? viewer_of(hit.source) : nullptr) {
            tell_own(*striker, words({telnet_phrases, "tale_you_hit"}, called(hit.target), hit.damage), Style::plain);
        }
        const bool was_all_absorbed = std::exchange(shielded_, EntityId::none) == hit.target && hit.damage == 0;
        if (TextViewer* struck = viewer_of(hit.target); struck != nullptr && was_all_absorbed) {
            struck->awareness->assailant = hit.source;
        } else if (struck != nullptr) {
            struck->awareness->assailant = hit.source;
            const bool is_a_blow = hit.source != EntityId::none && hit.source != hit.target;
            if (!tell_own(*struck, is_a_blow ? words({telnet_phrases, "tale_hits_you"}, subject(hit.source), hit.damage)
                                             : words({rules_phrases, "tale_you_are_hurt"}, hit.damage))) {
                struck->awareness->untold_damage += hit.damage;
            }
        }
        // A player whom the blow has killed is somewhere else by now.
        const Body* target = body_of(hit.target);
        const EntityId seen = target != nullptr && target->sector == hit.sector ? hit.target : hit.source;
        for_onlookers(seen, {hit.source, hit.target}, [&](TextViewer& viewer) {
            if (viewer.awareness->fights_told.try_emplace({hit.source, hit.target}, world_.now()).second) {
                tell_of_others(viewer, words({telnet_phrases, "tale_hits"}, subject(hit.source), called(hit.target)));
            }
        });
    }

    void operator()(const event::Healed& healed) {
        const bool by_another = healed.source != EntityId::none && healed.source != healed.target;
        if (TextViewer* healer = by_another ? viewer_of(healed.source) : nullptr) {
            tell_own(*healer, words({rules_phrases, "tale_you_heal"}, called(healed.target), healed.amount),
                     Style::plain);
        }
        if (TextViewer* patient = viewer_of(healed.target)) {
            tell_own(*patient,
                     by_another ? words({rules_phrases, "tale_heals_you"}, subject(healed.source), healed.amount)
                                : words({rules_phrases, "tale_you_recover"}, healed.amount),
                     Style::plain);
        }
    }

    void operator()(const event::Absorbed& absorbed) {
        shielded_ = absorbed.target;
        if (TextViewer* viewer = viewer_of(absorbed.target)) {
            tell_own(*viewer, words({rules_phrases, "tale_absorbed"}, absorbed.amount), Style::plain);
        }
    }

    void operator()(const event::EffectChanged& change) {
        const protocol::EffectState& effect = change.effect;
        TextViewer* viewer = viewer_of(change.target);
        if (viewer != nullptr && effect.stacks == 0) {
            tell_own(*viewer, words({rules_phrases, "tale_effect_ends"}, sentence(effect.name)), Style::plain);
        } else if (viewer != nullptr && change.is_new) {
            tell_own(*viewer, words({rules_phrases, "tale_effect_on_you"}, effect.name),
                     effect.harmful ? Style::warning : Style::plain);
        }
        if (change.is_new) {
            tell_onlookers(change.target, {change.target}, [&] {
                return words({rules_phrases, "tale_effect_on"}, subject(change.target), effect.name);
            });
        }
    }

    void operator()(const event::Slain& slain) {
        const EntityId id = slain.npc.id;
        tell_onlookers(id, {slain.killer}, [&] {
            return body_of(slain.killer) != nullptr
                       ? words({telnet_phrases, "tale_kills"}, subject(slain.killer), called(id))
                       : words({telnet_phrases, "tale_dies"}, subject(id));
        });
        for_those_near(slain.npc.place, heard_speech_range,
                       [&](const TextViewer& viewer) { viewer.awareness->company.erase(id); });
    }

    void operator()(const event::Death& death) {
        if (world_.entities.find<Character>(death.target) == nullptr) {
            return;
        }
        if (const TextViewer* fallen = viewer_of(death.target)) {
            fallen->awareness->needs_look = true;
            fallen->awareness->assailant = EntityId::none;
        }
        const Vec middle{death.sector.x * sector_size + sector_size / 2,
                         death.sector.y * sector_size + sector_size / 2};
        for_those_near({death.sector.space, middle}, heard_speech_range, [&](TextViewer& viewer) {
            if (viewer.awareness->company.erase(death.target) > 0) {
                viewer.tell(words({telnet_phrases, "tale_falls"}, subject(death.target)), Style::warning);
            }
        });
    }

    void operator()(const event::CastBegan& cast) {
        if (cast.lands_at <= world_.now()) {
            return;
        }
        // Those in the way of its area are told of the two in one line.
        const auto is_clear = [&](const TextViewer& viewer) {
            return !in_the_way_.contains({viewer.self->id, cast.caster});
        };
        const Ability* ability = catalog_.abilities->all.find(cast.ability);
        const EntityId foe = ability == nullptr || ability->aim == Aim::enemy ? cast.target : EntityId::none;
        if (TextViewer* target = foe != cast.caster ? viewer_of(foe) : nullptr;
            target != nullptr && is_clear(*target)) {
            tell_own(*target,
                     words({telnet_phrases, "tale_winds_up_at_you"}, subject(cast.caster), called(cast.ability)));
        }
        for_onlookers(cast.caster, {cast.caster, foe}, [&](TextViewer& viewer) {
            if (is_clear(viewer)) {
                tell_of_others(viewer,
                               words({telnet_phrases, "tale_winds_up"}, subject(cast.caster), called(cast.ability)));
            }
        });
    }

    void operator()(const event::AreaPlaced& area) {
        for_those_under(area, [&](TextViewer& viewer) {
            const std::string ability = sentence(called(area.ability));
            tell_own(viewer, body_of(area.caster) != nullptr
                                 ? words({telnet_phrases, "tale_winds_up_here"}, subject(area.caster), ability)
                                 : words({telnet_phrases, "tale_in_the_way"}, ability));
        });
    }

    /// A player who chases a foe is told of no arrivals, and must still hear of the next wave.
    void operator()(const event::EnemySpawned& spawned) {
        for_onlookers(spawned.npc, {}, [&](TextViewer& viewer) {
            if (world_.activity.fights.contains(viewer.self->id)) {
                introduce(viewer.self->id, spawned.npc);
                tell_of_others(viewer, words({telnet_phrases, "tale_arrives"}, subject(spawned.npc)));
            }
        });
    }

    void operator()(const LedgerEntry& entry) {
        constexpr std::size_t most_loot_told = 12;
        const bool is_loot = entry.why.cause == Cause::loot;
        if (entry.to.kind != Holder::Kind::ground || (!is_loot && entry.why.cause != Cause::drop)) {
            return;
        }
        const GroundDrop* drop = nullptr;
        for_those_near(entry.place, sight_range, [&](TextViewer& viewer) {
            drop = drop != nullptr ? drop : drop_of(entry);
            const auto dropper = static_cast<EntityId>(entry.from.holder);
            if (drop == nullptr || viewer.self->id == dropper || !sees(world_, *viewer.self, *drop)) {
                return;
            }
            const std::string what = describe_stack(catalog_, drop->stack);
            if (!is_loot) {
                tell_of_others(viewer, words({telnet_phrases, "tale_drops"}, subject(dropper), what));
            } else if (viewer.loot.size() < most_loot_told &&
                       (drop->owner == viewer.self->id || drop->owner == EntityId::none)) {
                viewer.loot.push_back(what);
            }
        });
    }

    void operator()(const event::Staggered& staggered) {
        if (TextViewer* viewer = viewer_of(staggered.target)) {
            tell_own(*viewer, words({telnet_phrases, "tale_you_stagger"}));
        }
        tell_onlookers(staggered.target, {staggered.target},
                       [&] { return words({telnet_phrases, "tale_staggers"}, subject(staggered.target)); });
    }

    void operator()(const event::PickedUp& picked) {
        tell_onlookers(picked.character, {picked.character}, [&] {
            return words({telnet_phrases, "tale_takes"}, subject(picked.character),
                         describe_stack(catalog_, picked.stack));
        });
    }

    void operator()(const event::DoorWorked& worked) {
        const auto space = world_.spaces.find(worked.sector.space);
        const std::span<const Door> doors =
            space != world_.spaces.end() ? std::span{space->second.definition->doors} : std::span<const Door>{};
        const auto door = std::ranges::find(doors, worked.door, &Door::id);
        if (door == doors.end()) {
            return;
        }
        const Place place{worked.sector.space, centre_of(door->cell), door->cell.level};
        for_those_near(place, heard_door_range, [&](TextViewer& viewer) {
            const bool did_it = viewer.is_acting && within(viewer.self->place.position, place.position, 2 * reach);
            if (!did_it && viewer.self->place.level == place.level &&
                viewer.can_hear(viewer.awareness->others, world_.now())) {
                viewer.awareness->others.spend(world_.now());
                viewer.tell(describe_door(*door, worked.state));
            }
        });
    }

    void operator()(const event::EnteredRoom& entered) {
        TextViewer* viewer = viewer_of(entered.character);
        // Any other walk is short, and a step ends with the room's description.
        if (viewer != nullptr && is_on_journey(world_, entered.character) && !entered.room.name.empty()) {
            viewer->tell(words({telnet_phrases, "tale_reach"}, entered.room.name), Style::dim);
        }
    }

    void operator()(const event::Arrived& arrived) {
        if (const TextViewer* viewer = viewer_of(arrived.character)) {
            viewer->awareness->needs_look = true;
        }
    }

    void operator()(const auto& /*not told*/) {}

private:
    template <typename... Values>
    [[nodiscard]] std::string words(PhraseKey<sizeof...(Values)> key, const Values&... values) const {
        return phrase(catalog_, key, values...);
    }

    [[nodiscard]] TextViewer* viewer_of(EntityId id) const {
        const auto found = by_character_.find(id);
        return found != by_character_.end() ? found->second : nullptr;
    }

    /// Also of an NPC that has died this tick.
    [[nodiscard]] const Body* body_of(EntityId id) const {
        const auto dead = slain_.find(id);
        return dead != slain_.end() ? dead->second : world_.entities.find(id);
    }

    [[nodiscard]] std::string called(EntityId id) const {
        const Body* body = body_of(id);
        return body != nullptr ? std::string{display_name(world_, *body)} : words({telnet_phrases, "tale_something"});
    }

    [[nodiscard]] std::string subject(EntityId id) const {
        const Body* body = body_of(id);
        return body != nullptr ? opening_name(world_, *body) : sentence(called(id));
    }

    [[nodiscard]] std::string called(ContentId ability) const {
        const Ability* found = catalog_.abilities->all.find(ability);
        return found != nullptr ? found->name : words({telnet_phrases, "tale_something"});
    }

    [[nodiscard]] std::string describe_door(const Door& door, DoorState state) const {
        if (state == DoorState::open) {
            return words({telnet_phrases, "tale_door_open"}, door.name);
        }
        return state == DoorState::locked ? words({telnet_phrases, "tale_door_locked"}, door.name)
                                          : words({telnet_phrases, "tale_door_closed"}, door.name);
    }

    void for_those_near(const Place& place, Length range, auto visit) const {
        for_sectors_around(place, range, [&](const SectorKey& sector) {
            const auto found = by_sector_.find(sector);
            if (found == by_sector_.end()) {
                return;
            }
            for (TextViewer* viewer : found->second) {
                if (within(viewer->self->place.position, place.position, range)) {
                    visit(*viewer);
                }
            }
        });
    }

    /// Those who stand where an enemy's area is yet to land.
    void for_those_under(const event::AreaPlaced& area, auto visit) const {
        if (area.by_player || area.lands_at <= world_.now()) {
            return;
        }
        for_those_near({area.sector.space, {area.origin.x, area.origin.y}}, heard_speech_range,
                       [&](TextViewer& viewer) {
                           const Character& self = *viewer.self;
                           const Vec3 offset{self.place.position.x - area.origin.x,
                                             self.place.position.y - area.origin.y, self.z - area.origin.z};
                           if (self.place.level == area.level && covers(area.figure, area.yaw, offset)) {
                               visit(viewer);
                           }
                       });
    }

    /// Null if it has been taken in the same tick.
    [[nodiscard]] const GroundDrop* drop_of(const LedgerEntry& entry) const {
        for (const Body* body : world_.entities.near(entry.place, metre)) {
            if (const auto* drop = Entities::as<GroundDrop>(*body);
                drop != nullptr && drop->stack.id == entry.to.stack) {
                return drop;
            }
        }
        return nullptr;
    }

    /// Whoever a player has traded blows with does not arrive afterwards.
    void introduce(EntityId character, EntityId other) const {
        const TextViewer* viewer = viewer_of(character);
        const Body* body = viewer != nullptr ? world_.entities.find(other) : nullptr;
        if (body != nullptr && sees(world_, *viewer->self, *body)) {
            viewer->awareness->company[other] = {opening_name(world_, *body), world_.now()};
        }
    }

    bool tell_own(TextViewer& viewer, std::string_view text, Style style = Style::warning) const {
        const bool has_room = viewer.can_hear(viewer.awareness->own_fight, world_.now());
        if (has_room) {
            viewer.awareness->own_fight.spend(world_.now());
            viewer.tell(text, style);
        }
        return has_room;
    }

    void tell_of_others(TextViewer& viewer, std::string_view text) const {
        if (viewer.can_hear(viewer.awareness->others, world_.now())) {
            viewer.awareness->others.spend(world_.now());
            viewer.tell(text);
        }
    }

    /// All who see `seen` and have room for a line, but for the `parties`, who are told in their own way.
    void for_onlookers(EntityId seen, std::initializer_list<EntityId> parties, auto visit) const {
        const Body* body = body_of(seen);
        if (body == nullptr) {
            return;
        }
        for_those_near(body->place, sight_range, [&](TextViewer& viewer) {
            if (std::ranges::count(parties, viewer.self->id) == 0 &&
                viewer.can_hear(viewer.awareness->others, world_.now()) && sees(world_, *viewer.self, *body)) {
                visit(viewer);
            }
        });
    }

    void tell_onlookers(EntityId seen, std::initializer_list<EntityId> parties, auto describe) const {
        for_onlookers(seen, parties, [&](TextViewer& viewer) { tell_of_others(viewer, describe()); });
    }

    const World& world_;
    const Catalog& catalog_;
    boost::unordered_flat_map<EntityId, TextViewer*> by_character_;
    boost::unordered_flat_map<SectorKey, std::vector<TextViewer*>> by_sector_;
    boost::unordered_flat_map<EntityId, const Body*> slain_;
    std::set<std::pair<EntityId, EntityId>> in_the_way_; ///< Viewers, each with a caster whose area it stands in.
    EntityId shielded_{};                                ///< Whose shield has taken some of the hit that comes next.
};

} // namespace

void TextViewer::tell(std::string_view text, Style style) {
    messages.push_back(protocol::encode_text(protocol::Channel::game, Prose{}.add(text, style)));
}

void narrate_events(const World& world, std::span<TextViewer> viewers) {
    if (viewers.empty() || world.events.empty()) {
        return;
    }
    EventNarrator narrator{world, viewers};
    for (const Event& event : world.events) {
        std::visit(narrator, event);
    }
}

} // namespace wildkeep::host
