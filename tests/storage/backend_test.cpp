// The outbox, and taking an erased account's name out of the ledger.
#include "storage/folders.hpp"

namespace wildkeep::test::backend {
namespace {

void commit_changes(Store& store, const BackendChanges& changes, std::span<const LedgerEntry> entries = {}) {
    REQUIRE(store.commit({.globals = {.ids = {1'000'000}}}, entries, changes));
}

void append(Store& store, std::size_t count, std::size_t size = 10) {
    commit_changes(store, {.events = {count, {.name = "event", .body = std::string(size, 'x')}}});
}

std::int64_t oldest(Store& store) {
    const std::vector<OutboxEvent> page = store.read_outbox(0).value();
    return page.empty() ? 0 : page.front().seq;
}

using Readers = std::vector<std::string>;
using Positions = std::vector<std::int64_t>;

} // namespace

TEST_CASE("the outbox keeps an event until every reader has it, and a renamed reader misses nothing") {
    const std::unique_ptr<Store> store = sqlite::open_in_memory().value();
    REQUIRE(store->open_outbox(Readers{"quick", "misspelt"}, 1 << 20));
    append(*store, 5);
    REQUIRE(store->advance_outbox("quick", 5));
    REQUIRE(store->advance_outbox("misspelt", 2));
    CHECK(oldest(*store) == 3);

    CHECK(store->open_outbox(Readers{"quick", "mended"}, 1 << 20).value().positions == Positions{5, 2});
    CHECK(oldest(*store) == 3);
    REQUIRE(store->open_outbox(Readers{"quick"}, 1 << 20));
    CHECK(oldest(*store) == 0);

    const OutboxState state = store->open_outbox(Readers{"new"}, 1 << 20).value();
    CHECK(state.newest == 5);
    CHECK(state.positions == Positions{5});
    append(*store, 1);
    CHECK(oldest(*store) == 6);
}

TEST_CASE("a full outbox drops its oldest events") {
    const std::unique_ptr<Store> store = sqlite::open_in_memory().value();
    REQUIRE(store->open_outbox(Readers{"stuck"}, 100'000));
    append(*store, 9, 10'000);
    CHECK(oldest(*store) == 1);
    append(*store, 21, 10'000);
    CHECK(oldest(*store) == 21);
    CHECK(store->read_outbox(0).value().back().seq == 30);
}

TEST_CASE("an erased name leaves the whole ledger and its archive, and a later namesake's entries stay") {
    const std::unique_ptr<Store> store = sqlite::open_in_memory().value();
    store->keep_ledger({.entries = 90'000});
    std::uint64_t next_item = 1;
    const auto enter = [&](std::size_t count, const std::vector<std::string>& actors) {
        std::vector<LedgerEntry> entries(count, {.item = ContentId{"pear"}, .quantity = 1});
        for (LedgerEntry& entry : entries) {
            entry.why = {Cause::decay, actors.at(next_item % actors.size())};
            entry.from = {ItemId{next_item++}, Holder::Kind::ground};
        }
        commit_changes(*store, {}, entries);
    };
    const auto actor_of = [&](std::uint64_t item) {
        return store->trace({.item = ItemId{item}}).value().steps.at(0).entry.why.actor;
    };
    const AccountId ada = store->add_account("ada", "hash", Role::player).value().id;
    const AccountId bob = store->add_account("bob", "hash", Role::player).value().id;
    enter(66'000, {"ada", "bob", "cyd"});
    commit_changes(*store, {.erased = {ada}});
    commit_changes(*store, {.erased = {bob}}); // In the middle of the first pass.
    enter(3, {"ada"});
    for (int commit = 0; commit < 10; ++commit) {
        commit_changes(*store, {});
    }
    for (std::uint64_t item = 1; item <= 66'000; item += item < 65'000 ? 997 : 101) {
        CHECK(actor_of(item) == (item % 3 == 2 ? "cyd" : "an erased account"));
    }
    CHECK(actor_of(66'001) == "ada");
}

} // namespace wildkeep::test::backend
