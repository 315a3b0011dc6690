#include "host/reports.hpp"

#include "host/log.hpp"
#include "host/text/text_client.hpp"
#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/protocol/encode.hpp"
#include "wildkeep/protocol/text.hpp"
#include "wildkeep/world/queries.hpp"
#include "wildkeep/world/storages.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::host {

namespace {

constexpr Length earshot = 32 * metre;
constexpr Length container_sight = 8 * metre;
constexpr std::size_t most_regions_named = 5;

std::string describe_spawns(const World& world, std::vector<event::RegionsChecked::Count> spawned) {
    const Catalog& catalog = *world.catalog;
    if (spawned.size() == 1) {
        const SpawnRegion& region = *catalog.npc_regions.find(spawned.front().region);
        return phrase(catalog, "spawn_one_region", region.name, catalog.spaces.find(region.map)->name,
                      spawned.front().count);
    }
    std::ranges::stable_sort(spawned, std::greater{}, &event::RegionsChecked::Count::count);
    std::int64_t total = 0;
    std::vector<std::string> named;
    for (const auto& [region, count] : spawned) {
        total += count;
        if (named.size() < most_regions_named) {
            named.push_back(fmt::format("{} {}", catalog.npc_regions.find(region)->name, count));
        }
    }
    const std::size_t unnamed = spawned.size() - named.size();
    return phrase(catalog, "spawn_regions", total, spawned.size(), fmt::format("{}", fmt::join(named, ", "))) +
           (unnamed > 0 ? phrase(catalog, "spawn_more", unnamed) : "");
}

void report_regions(const World& world, Sessions& sessions, const event::RegionsChecked& check) {
    for (const auto& [region, count] : check.spawned) {
        log(Severity::debug, "Region {} spawned {} NPCs", region, count);
    }
    if (!check.spawned.empty()) {
        const Population population = region_population(world);
        const std::string line = describe_spawns(world, check.spawned) +
                                 phrase(*world.catalog, "spawn_world", population.live, population.capacity,
                                        population.live * 100 / population.capacity);
        write_log(Severity::info, line);
        sessions.tell(Role::gm, protocol::Channel::staff, line);
    }
    for (const ContentId region : check.retrying) {
        log(Severity::warning, "Region {} found no spot, and tries again in a minute", region);
    }
    if (!check.turned_off.empty()) {
        log(Severity::warning,
            "These regions have no spot for their mobiles, and are off until a restart, .reload or "
            ".initial_spawn: {}",
            fmt::join(check.turned_off, ", "));
    }
}

void report_catalog(const World& world) {
    const Catalog& catalog = *world.catalog;
    const Population population = region_population(world);
    log(Severity::info, "World \"{}\" at tick {}: {} spaces, {} item spawns, {} regions with {}/{} NPCs",
        catalog.rules.name, tick_number(world.now()), catalog.spaces.size(), catalog.item_spawns.size(),
        catalog.npc_regions.size(), population.live, population.capacity);
    if (catalog.skipped_regions > 0) {
        log(Severity::info, "Skipped {} regions on disabled maps", catalog.skipped_regions);
    }
    if (const std::string dormant = describe_dormant(world); !dormant.empty()) {
        log(Severity::warning, "Kept dormant, because a definition has gone: {}", dormant);
    }
}

void relay_speech(const World& world, Sessions& sessions, const event::Speech& speech) {
    const std::string message =
        protocol::encode(protocol::TextMessage{.channel = protocol::Channel::say,
                                               .text = phrase(*world.catalog, "says", speech.name, speech.text),
                                               .speaker = speech.speaker,
                                               .said = speech.text});

    for (const Body* body : world.entities.near(speech.place, earshot)) {
        const auto* character = Entities::as<Character>(*body);
        if (character == nullptr || ignores(*character, speech.words_of)) {
            continue;
        }
        if (Session* listener = sessions.of_character(body->id); listener != nullptr && !listener->text) {
            listener->messages.push_back(message);
        }
    }
}

void relay_contents(const World& world, Sessions& sessions, EntityId id) {
    const auto* container = world.entities.find<GroundDrop>(id);
    if (container == nullptr) {
        return;
    }
    const std::string message =
        protocol::encode(protocol::ContainerMessage{id, pack_items(*world.catalog, container->stack.contents)});
    for (const Body* body : world.entities.near(container->place, container_sight)) {
        const bool sees = body->kind == EntityKind::player && in_sight(world, body->place, container->place);
        if (Session* onlooker = sees ? sessions.of_character(body->id) : nullptr) {
            onlooker->messages.push_back(message);
        }
    }
}

void relay_storage(const World& world, Sessions& sessions, EntityId character, const std::string& storage) {
    if (Session* session = sessions.of_character(character); session != nullptr && !session->text) {
        const std::vector<Stack>& stacks = stored_in(*world.entities.find<Character>(character), storage);
        session->messages.push_back(
            protocol::encode(protocol::StorageMessage{storage, pack_items(*world.catalog, stacks)}));
    }
}

void report_failure(Sessions& sessions, const event::ScriptFailed& failure) {
    if (!failure.is_news) {
        return;
    }
    const std::int64_t pause = std::chrono::ceil<std::chrono::seconds>(failure.set_aside_for).count();
    const std::string line =
        fmt::format("Script error: {}{}", failure.report,
                    pause > 0 ? fmt::format(". The script is set aside for {} s, or until a reload", pause) : "");
    log(Severity::error, "{}{}{}", line,
        failure.traceback.empty() ? "" : "; traceback: ", fmt::join(failure.traceback, " < "));
    sessions.tell(Role::builder, protocol::Channel::staff, line);
}

void relay_notice(Sessions& sessions, const event::Notice& notice) {
    if (Session* session = sessions.of_character(notice.to)) {
        session->messages.push_back(
            protocol::encode(protocol::TextMessage{protocol::Channel::game, notice.text, notice.spans}));
    }
}

void relay_announcement(const World& world, Sessions& sessions, const event::Announcement& announcement) {
    const Done said = Done::saying(announcement.prose);
    const std::string message =
        protocol::encode(protocol::TextMessage{protocol::Channel::announcement, said.text, said.spans});
    for (const auto& [account, id] : world.players) {
        Session* session =
            ignores(*world.entities.find<Character>(id), announcement.words_of) ? nullptr : sessions.of_character(id);
        if (session != nullptr) {
            session->messages.push_back(message);
        }
    }
}

void relay_custom(Sessions& sessions, const event::CustomSent& sent) {
    if (Session* session = sessions.of_character(sent.to)) {
        session->text ? session->text->facts.push_back(
                            protocol::encode(protocol::Facts{"Custom." + sent.name, sent.data.text, /*passing=*/true}))
                      : session->messages.push_back(protocol::encode(protocol::CustomMessage{sent.name, sent.data}));
    }
}

} // namespace

void report_events(const World& world, Sessions& sessions) {
    // Each is sent once, however often it changed.
    std::set<EntityId> containers;
    std::set<std::pair<EntityId, std::string>> storages;
    for (const Event& event : world.events) {
        std::visit(
            Overloaded{
                [&](const event::Speech& speech) { relay_speech(world, sessions, speech); },
                [&](const event::Notice& notice) { relay_notice(sessions, notice); },
                [&](const event::Announcement& announcement) { relay_announcement(world, sessions, announcement); },
                [&](const event::CustomSent& sent) { relay_custom(sessions, sent); },
                [&](const event::RouteFailed& lost) { relay_notice(sessions, {lost.walker, lost.reason}); },
                [&](const event::RegionsChecked& check) { report_regions(world, sessions, check); },
                [&](const event::ContentsChanged& change) { containers.insert(change.container); },
                [&](const event::StorageChanged& change) { storages.emplace(change.character, change.storage); },
                [&](const event::ScriptFailed& failure) { report_failure(sessions, failure); },
                [](const event::ScriptLogged& logged) {
                    write_log(logged.is_warning ? Severity::warning : Severity::info, logged.line);
                },
                [&](const event::CatalogApplied&) { report_catalog(world); },
                [](const auto& /*for views or storage*/) {}},
            event);
    }
    for (const EntityId container : containers) {
        relay_contents(world, sessions, container);
    }
    for (const auto& [character, storage] : storages) {
        relay_storage(world, sessions, character, storage);
    }
}

} // namespace wildkeep::host
