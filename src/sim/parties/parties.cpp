#include "sim/parties/parties.hpp"

#include "sim/dungeons/closing.hpp"
#include "wildkeep/catalog/dungeons.hpp"
#include "wildkeep/catalog/phrases/belongings.hpp"
#include "wildkeep/catalog/phrases/dungeon.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/world/known_abilities.hpp"
#include "wildkeep/world/parties.hpp"

#include <algorithm>

namespace wildkeep::sim {

namespace {

constexpr Ticks invitation_life = std::chrono::minutes{2};
constexpr std::ptrdiff_t most_invitations = 8;

/// How long a party lasts with nobody in the world, beyond the time that its instances do.
constexpr Ticks absent_party_life = std::chrono::hours{1};

bool is_meant(const action::Party& asked, EntityId id, std::string_view name) {
    const std::string_view wanted = trimmed(asked.name);
    return asked.target != EntityId::none ? asked.target == id
                                          : wanted.size() == name.size() && lower_case(wanted) == lower_case(name);
}

void party_changed(World& world, EntityId character) {
    if (world.entities.find(character) != nullptr) {
        world.events.emplace_back(event::PartyChanged{character});
    }
}

/// Tells each member in the world but `spared`.
void tell_party(World& world, const Party& party, EntityId spared, const std::string& text) {
    for (const PartyMember& member : party.members) {
        if (member.character != spared && world.entities.find(member.character) != nullptr) {
            world.events.emplace_back(event::Notice{member.character, text});
        }
    }
}

/// Saves it, shows it anew to its members, and starts or stops its time to lapse.
void update_party(World& world, Party& party) {
    bool attended = false;
    for (const PartyMember& member : party.members) {
        attended = attended || world.entities.find(member.character) != nullptr;
        party_changed(world, member.character);
    }
    if (attended && party.lapses_at) {
        world.parties->lapses.erase({*party.lapses_at, party.id});
        party.lapses_at.reset();
    } else if (!attended && !party.lapses_at) {
        party.lapses_at = world.now() + absent_party_life + world.catalog->dungeons->rules.linger;
        world.parties->lapses.emplace(*party.lapses_at, party.id);
    }
    world.tables.parties.save(party.id);
}

/// For a party that has lost a member. Each of its instances stays shared only if its owner is still there.
void review_sharing(World& world, PartyId id) {
    for (auto& [space, instance] : world.tables.instances) {
        if (instance.party != id) {
            continue;
        }
        if (const Party* party = party_of(world, instance.player); party == nullptr || party->id != id) {
            instance.party = PartyId::none;
            world.tables.instances.save(instance.id);
        }
        shut_out_strangers(world, instance);
    }
}

void disband(World& world, const Party& party) {
    const PartyId id = party.id;
    tell_party(world, party, {}, phrase(*world.catalog, {dungeon_phrases, "party_ended"}));
    for (const PartyMember& member : party.members) {
        world.parties->memberships.erase(member.character);
        party_changed(world, member.character);
    }
    review_sharing(world, id);
    world.parties->lapses.erase({party.lapses_at.value_or(Tick{}), id});
    world.tables.parties.erase(id);
    world.tables.parties.save(id);
}

/// The leader brings its instances along, so that it can call a friend into a run that it has begun.
Party& found_party(World& world, const Character& leader) {
    const auto id = world.new_id<PartyId>();
    for (auto& [space, instance] : world.tables.instances) {
        if (instance.player == leader.id) {
            instance.party = id;
            world.tables.instances.save(space);
        }
    }
    world.parties->memberships[leader.id] = id;
    return world.tables.parties[id] = {.id = id, .members = {{leader.id, leader.name}}};
}

void part_from(World& world, PartyId id, const PartyMember& leaver) {
    Party& party = world.tables.parties.at(id);
    std::erase_if(party.members, [&](const PartyMember& member) { return member.character == leaver.character; });
    world.parties->memberships.erase(leaver.character);
    party_changed(world, leaver.character);
    review_sharing(world, id);
    tell_party(world, party, {}, phrase(*world.catalog, {dungeon_phrases, "party_member_left"}, leaver.name));
    party.members.size() > 1 ? update_party(world, party) : disband(world, party);
}

/// The first member in the world stands in for a leader who is away.
Result<> check_leads(const World& world, const Character& character) {
    const Party* party = party_of(world, character.id);
    for (const PartyMember& member : party != nullptr ? std::span{party->members} : std::span<const PartyMember>{}) {
        if (member.character == character.id) {
            break;
        }
        if (world.entities.find(member.character) != nullptr) {
            return refuse(*world.catalog, Code::forbidden, {dungeon_phrases, "party_leader_only"}, member.name);
        }
    }
    return {};
}

Result<> check_can_recruit(const World& world, const Character& host) {
    const Party* party = party_of(world, host.id);
    const std::int32_t most = world.catalog->dungeons->rules.party_size;
    if (party != nullptr && std::ssize(party->members) >= most) {
        return refuse(*world.catalog, Code::forbidden, {dungeon_phrases, "party_full"}, most);
    }
    return check_leads(world, host);
}

Outcome invite_to_party(World& world, const Character& host, const action::Party& asked) {
    const Catalog& catalog = *world.catalog;
    const auto found = std::ranges::find_if(world.players, [&](const auto& player) {
        return is_meant(asked, player.second, world.entities.find<Character>(player.second)->name);
    });
    if (found == world.players.end()) {
        return refuse(catalog, Code::not_found, {dungeon_phrases, "party_no_player"});
    }
    const Character& guest = *world.entities.find<Character>(found->second);
    if (guest.id == host.id) {
        return refuse(catalog, Code::bad_request, {dungeon_phrases, "party_self"});
    }
    TRY(check_can_recruit(world, host));
    if (ignores(guest, host.name)) {
        return refuse(catalog, Code::forbidden, {belongings_phrases, "ignored_by"}, guest.name);
    }
    if (party_of(world, guest.id) != nullptr) {
        return refuse(catalog, Code::forbidden, {dungeon_phrases, "party_taken"}, guest.name);
    }
    std::vector<Invitation>& invitations = world.parties->invitations[guest.id];
    std::erase_if(invitations, [&](const Invitation& one) { return one.lapses_at <= world.now(); });
    if (const auto earlier = std::ranges::find(invitations, host.id, &Invitation::from); earlier != invitations.end()) {
        return earlier->stands ? refuse(catalog, Code::forbidden, {dungeon_phrases, "party_asked_already"}, guest.name)
                               : refuse(catalog, Code::rate_limited, {dungeon_phrases, "party_ask_later"}, guest.name,
                                        seconds_to_wait(world, earlier->lapses_at));
    }
    if (std::ranges::count(invitations, true, &Invitation::stands) == most_invitations) {
        std::ranges::find(invitations, true, &Invitation::stands)->stands = false;
    }
    invitations.push_back({host.id, world.now() + invitation_life});
    notify(world, guest.id, {dungeon_phrases, "party_invitation"}, host.name);
    party_changed(world, guest.id);
    return done(world, {dungeon_phrases, "party_invited"}, guest.name);
}

void turn_down(World& world, EntityId guest, EntityId host) {
    *std::ranges::find(world.parties->invitations.at(guest), host,
                       &Invitation::from) = {host, world.now() + invitation_life, false};
}

/// A party shares only the instances that are entered after it is made.
void warn_if_apart(World& world, const Character& one, const Character& other) {
    const Instance* own = find_instance(world, one.place.space);
    const Instance* theirs = find_instance(world, other.place.space);
    if (own != nullptr && theirs != nullptr && own != theirs && own->dungeon == theirs->dungeon) {
        notify(world, one.id, {social_phrases, "party_apart"}, other.name);
        notify(world, other.id, {social_phrases, "party_apart"}, one.name);
    }
}

Outcome answer_invitation(World& world, const Character& guest, const action::Party& asked) {
    const bool any = asked.target == EntityId::none && trimmed(asked.name).empty();
    const Character* host = nullptr;
    for (const Character* inviter : inviters_of(world, guest.id)) {
        host = any || is_meant(asked, inviter->id, inviter->name) ? inviter : host;
    }
    if (host == nullptr) {
        return refuse(*world.catalog, Code::not_found, {dungeon_phrases, "party_no_invitation"});
    }
    if (asked.verb == action::Party::Verb::decline) {
        turn_down(world, guest.id, host->id);
        notify(world, host->id, {dungeon_phrases, "party_was_declined"}, guest.name);
        party_changed(world, guest.id);
        return done(world, {dungeon_phrases, "party_declined"}, host->name);
    }
    if (party_of(world, guest.id) != nullptr) {
        return refuse(*world.catalog, Code::forbidden, {dungeon_phrases, "party_leave_first"});
    }
    TRY(check_can_recruit(world, *host));
    const Party* existing = party_of(world, host->id);
    Party& party = existing != nullptr ? world.tables.parties.at(existing->id) : found_party(world, *host);
    party.members.push_back({guest.id, guest.name});
    world.parties->memberships[guest.id] = party.id;
    world.parties->invitations.erase(guest.id);
    tell_party(world, party, guest.id, phrase(*world.catalog, {dungeon_phrases, "party_member_joined"}, guest.name));
    update_party(world, party);
    warn_if_apart(world, guest, *host);
    return done(world, {dungeon_phrases, "party_joined"}, host->name);
}

Outcome remove_from_party(World& world, const Character& leader, const Party& party, const action::Party& asked) {
    TRY(check_leads(world, leader));
    const auto found = std::ranges::find_if(
        party.members, [&](const PartyMember& member) { return is_meant(asked, member.character, member.name); });
    if (found == party.members.end()) {
        return refuse(*world.catalog, Code::not_found, {dungeon_phrases, "party_not_member"});
    }
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): parting erases the original
    const PartyMember member = *found;
    if (member.character == leader.id) {
        return refuse(*world.catalog, Code::bad_request, {dungeon_phrases, "party_self"});
    }
    if (world.entities.find(member.character) != nullptr) {
        notify(world, member.character, {dungeon_phrases, "party_was_removed"});
    }
    part_from(world, party.id, member);
    return done(world, {dungeon_phrases, "party_removed"}, member.name);
}

} // namespace

Outcome perform(World& world, Character& character, const action::Party& party) {
    using PartyVerb = action::Party::Verb;
    if (party.verb == PartyVerb::invite) {
        return invite_to_party(world, character, party);
    }
    if (party.verb == PartyVerb::join || party.verb == PartyVerb::decline) {
        return answer_invitation(world, character, party);
    }
    const Party* own = party_of(world, character.id);
    if (own == nullptr) {
        return refuse(*world.catalog, Code::not_found, {dungeon_phrases, "party_none"});
    }
    const auto is_shared = [&](const auto& entry) { return entry.second.party == own->id; };
    if (std::ranges::any_of(world.tables.instances, is_shared)) {
        TRY(check_can_save(world)); // What the leaver dropped there would have to move.
    }
    if (party.verb == PartyVerb::kick) {
        return remove_from_party(world, character, *own, party);
    }
    part_from(world, own->id, {character.id, character.name});
    return done(world, {dungeon_phrases, "party_left"});
}

void note_presence(World& world, EntityId character) {
    world.parties->invitations.erase(character);
    if (const Party* party = party_of(world, character)) {
        update_party(world, world.tables.parties.at(party->id));
    }
}

void rename_in_party(World& world, const Character& character) {
    if (const Party* found = party_of(world, character.id)) {
        Party& party = world.tables.parties.at(found->id);
        std::ranges::find(party.members, character.id, &PartyMember::character)->name = character.name;
        update_party(world, party);
    }
}

void remove_from_party(World& world, const Character& character) {
    if (const Party* party = party_of(world, character.id)) {
        part_from(world, party->id, {character.id, character.name});
    }
}

void decline_ignored(World& world, const Character& character) {
    for (const Character* inviter : inviters_of(world, character.id)) {
        if (ignores(character, inviter->name)) {
            turn_down(world, character.id, inviter->id);
            party_changed(world, character.id);
        }
    }
}

void end_lapsed_parties(World& world) {
    if (world.saving_paused) {
        return;
    }
    const auto& lapses = world.parties->lapses;
    if (!lapses.empty() && lapses.begin()->first <= world.now()) {
        disband(world, world.tables.parties.at(lapses.begin()->second));
    }
}

void index_parties(World& world) {
    for (auto& [id, party] : world.tables.parties) {
        for (const PartyMember& member : party.members) {
            world.parties->memberships[member.character] = id;
        }
        if (party.lapses_at) {
            world.parties->lapses.emplace(*party.lapses_at, id);
        } else {
            update_party(world, party);
        }
    }
}

} // namespace wildkeep::sim
