// A small world on a headless server, for tests that play through the real host.
#pragma once

#include "support/test.hpp"
#include "wildkeep/scenario/headless.hpp"
#include "wildkeep/world/queries.hpp"

#include <map>
#include <memory>
#include <string>

namespace wildkeep::test {

using namespace std::chrono_literals;
using content::SourceFiles;
using scenario::Client;
using scenario::Headless;
using scenario::Reply;

/// game.cpp draws it. `changes` add files or replace them.
SourceFiles yard_world(const SourceFiles& changes = {});

/// A file for spawns/field/ with one region, "den", that spawns at every check. `keys` give at least its pool and max.
SourceFiles::value_type den(std::string_view keys, Rect area);

std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Each member fails the test if what it does is refused.
class Game {
public:
    explicit Game(const SourceFiles& changes = {}, HostOptions options = {});

    Headless* operator->() { return server_.get(); }
    const World& world() { return server_->host().world(); }

    Client& join(const std::string& name, Role role = Role::admin);
    Reply ok(Client& client, std::string_view request);
    std::string command(Client& client, std::string_view text);
    void reload(const SourceFiles& changes = {});
    void restart(Headless::Stop stop);

    /// The error code of a request, or "" if it works.
    std::string code(Client& client, std::string_view request) { return server_->ask(client, request).code; }

    void teleport(Client& client, double x, double y);
    /// Returns the ticks that it took.
    std::int64_t walk(Client& client, double x, double y, std::int32_t level = 0);
    EntityId spawn(Client& client, std::string_view mobile);

    const Character& character(const Client& client) { return *world().entities.find<Character>(client.self); }
    std::vector<const Npc*> npcs() { return world().entities.all<Npc>(); }
    std::vector<EntityId> npc_ids();
    std::int64_t on_ground(std::string_view item);
    std::size_t seen(const Client& client, std::string_view what) { return client.sees(what, server_->now()).size(); }

    /// Requests about the nearest of a template that the client sees, or the first stack that it carries.
    std::string pickup(const Client& client, std::string_view item);
    static std::string drop(const Client& client, std::string_view item, std::optional<int> quantity = std::nullopt);

private:
    std::unique_ptr<Headless> server_;
};

std::string targeted(std::string_view op, EntityId target);
bool has_heard(const Client& client, std::string_view part);

/// A request of any kind that a player could make, about what the client sees and carries.
std::string random_request(Random& random, const Client& client);

/// From metres.
inline Vec point(double x, double y) {
    return {from_metres(x), from_metres(y)};
}

} // namespace wildkeep::test
