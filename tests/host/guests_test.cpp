// Guests who can no longer come back.
#include "host/own_store.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

Client& come_as_guest(HostWithStore& server) {
    Client& guest = server.connect();
    REQUIRE(server.ask(guest, R"({"op": "guest"})").ok);
    return guest;
}

/// An account keeps its newest 16 tokens, so these take the place of any others.
void let_tokens_lapse(HostWithStore& server, const std::string& name) {
    const AccountId account = server.store->find_account(name).value().id;
    for (int token = 0; token < 16; ++token) {
        REQUIRE(server.store->admit(account, {.hash = fmt::format("{} {}", name, token)}));
    }
}

bool exists(HostWithStore& server, const std::string& name) {
    return server.store->find_account(name).has_value();
}

std::int64_t audited(HostWithStore& server, std::string_view item) {
    const Audit audit = server.store->audit().value();
    CAPTURE(audit.problems);
    CHECK(audit.problems.empty());
    return std::ranges::find(audit.balances, item, &Audit::Balance::item)->existing;
}

} // namespace

TEST_CASE("a lapsed guest is removed with its items, and its name and ids are not used again") {
    HostWithStore server;
    Client& guest = come_as_guest(server);
    REQUIRE(server.ask(guest, R"({"op": "command", "text": "get sword"})").ok);
    server.console(".give bone 7 guest-1");
    const std::string sword = std::to_string(std::to_underlying(guest.pack.front().id));
    server.host->disconnect(guest.connection);
    server.run(2min);
    CHECK(audited(server, "bone") == 7);

    let_tokens_lapse(server, "guest-1");
    server.run(2min);
    CHECK_FALSE(exists(server, "guest-1"));
    CHECK((audited(server, "bone") == 0 && audited(server, "sword") == 0));
    CHECK_THAT(server.console(".trace " + sword), mentions("guest-1"));

    server.restart();
    const Client& next = come_as_guest(server);
    CHECK((next.seen.at(next.self).name == "guest-2" && next.self > guest.self));
    CHECK_THAT(server.console(".reissue " + sword + " guest-2"), mentions("Gave Sword"));
}

TEST_CASE("what a removed guest had in a storage or inside a container ends too") {
    HostWithStore server;
    server.host->disconnect(come_as_guest(server).connection);
    server.run(1s);
    Snapshot saved = server.store->load_world().value().value();
    Character guest = *server.store->find_character("guest-1").value().character;
    const Stack bones{ItemId{saved.globals.ids.next++}, ContentId{"bone"}, 3};
    const Stack chest{
        .id = ItemId{saved.globals.ids.next++}, .item = ContentId{"chest"}, .quantity = 1, .contents = {bones}};
    guest.storages.push_back({"bank", {chest}});
    const auto made = [](const Stack& stack, const Holder& holder) {
        return LedgerEntry{
            .item = stack.item, .quantity = stack.quantity, .to = {stack.id, holder.kind, holder.id, stack.quantity}};
    };
    saved.characters = {guest};
    REQUIRE(
        server.store->commit(saved, std::array{made(chest, storage_of(guest.id, {})), made(bones, inside(chest, {}))}));
    CHECK(audited(server, "bone") == 3);
    CHECK_THAT(server.console(".inspect guest-1"), mentions("bank:\n  1 x chest"));

    let_tokens_lapse(server, "guest-1");
    server.restart();
    server.run(1s);
    CHECK((audited(server, "bone") == 0 && audited(server, "chest") == 0));
}

TEST_CASE("a guest who plays on, has a password or a role, or has only just logged out is kept") {
    HostWithStore server;
    const Client& playing = come_as_guest(server);
    server.host->disconnect(come_as_guest(server).connection);
    server.host->disconnect(come_as_guest(server).connection);
    REQUIRE(server.ask(come_as_guest(server), R"({"op": "logout"})").ok);
    come_as_guest(server);
    server.console(".password guest-2");
    server.console(".role guest-3 builder");
    server.console(".role guest-5 builder");
    server.console(".role guest-5 player"); // Which leaves it no token at all.
    for (const char* name : {"guest-1", "guest-2", "guest-3"}) {
        let_tokens_lapse(server, name);
    }
    server.run(2min);
    server.host->disconnect(playing.connection);
    server.run(2min);
    for (const char* name : {"guest-1", "guest-2", "guest-3", "guest-4", "guest-5"}) {
        CAPTURE(name);
        CHECK(exists(server, name));
    }

    const TokenUse in_31_days{.now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) +
                                     std::chrono::days{31},
                              .lifetime = std::chrono::days{30}};
    CHECK(server.store->find_lapsed_guests(in_31_days, {})->lapsed ==
          std::vector{AccountId{1}, AccountId{4}, AccountId{5}});
}

TEST_CASE("many lapsed guests are removed a few at a time") {
    HostWithStore server;
    for (int guest = 0; guest < 100; ++guest) {
        REQUIRE(server.store->admit_guest({.hash = std::to_string(guest)}));
    }
    server.run(Ticks{10});
    CHECK((!exists(server, "guest-1") && exists(server, "guest-50")));
    server.run(5s);
    CHECK_FALSE(exists(server, "guest-100"));
}

TEST_CASE("the audit agrees however a gift to a lapsed guest overlaps its removal") {
    HostWithStore server;
    Client& guest = come_as_guest(server);
    server.console(".give bone 7 guest-1");
    server.host->disconnect(guest.connection);
    server.run(1s);
    let_tokens_lapse(server, "guest-1");
    server.restart();
    const int lead = GENERATE(range(0, 4));
    const int stall = GENERATE(0, 3);
    CAPTURE(lead, stall);
    server.run(Ticks{lead});
    server.host->run_console_command("console", ".give bone 1 guest-1", [](const Result<std::string>&) {});
    server.executor->stall(JobQueue::storage, true);
    server.run(Ticks{stall});
    server.executor->stall(JobQueue::storage, false);
    server.run(2min);
    CHECK_FALSE(exists(server, "guest-1"));
    CHECK(audited(server, "bone") == 0);
}
