// A full ledger, and who pays for the room.
#include "storage/folders.hpp"
#include "wildkeep/storage/sqlite.hpp"

#include <fmt/format.h>

namespace wildkeep::test::archive {
namespace {

using Side = LedgerEntry::Side;
using Kind = Holder::Kind;

constexpr std::uint64_t ada = 1;
constexpr std::uint64_t mallory = 2;

/// Single items that move between packs and the ground, in a ledger of 200 entries.
struct Books {
    std::unique_ptr<Store> store = sqlite::open_in_memory().value();
    Snapshot state{.globals = {.ids = {1'000'000}}};
    std::uint64_t last_junk = 1000;

    Books() {
        store->keep_ledger({.entries = 200});
        for (const char* name : {"ada", "mallory"}) {
            Character& character = state.characters.emplace_back();
            character.account = store->add_account(name, "", Role::player).value().id;
            character.id = EntityId{state.characters.size()};
        }
    }

    static Side pack(std::uint64_t character) { return {.kind = Kind::pack, .holder = character}; }
    static Side ground() { return {.kind = Kind::ground}; }

    void move(std::uint64_t id, Side from, Side to, Cause cause) {
        from.stack = from.exists() ? ItemId{id} : from.stack;
        to.stack = to.exists() ? ItemId{id} : ItemId::none;
        to.after = to.exists() ? 1 : 0;
        const LedgerEntry entry{.tick = state.globals.clock.now,
                                .item = ContentId{id < 1000 ? "sword" : "junk"},
                                .quantity = 1,
                                .from = from,
                                .to = to,
                                .why = {cause}};
        REQUIRE(store->commit(state, {&entry, 1}));
    }

    void lose_sword(std::uint64_t id, std::uint64_t owner) {
        move(id, {}, pack(owner), Cause::grant);
        move(id, pack(owner), ground(), Cause::drop);
        move(id, ground(), {}, Cause::decay);
    }

    /// Entries that name nobody are part of it, and so are gifts that come straight back.
    void churn(std::uint64_t character, bool with_gifts = false) {
        for (int round = 0; round < 200; ++round) {
            const std::uint64_t id = ++last_junk;
            move(id, {}, pack(character), Cause::harvest);
            if (with_gifts) {
                move(id, pack(character), pack(ada), Cause::give);
                move(id, pack(ada), pack(character), Cause::give);
            }
            move(id, pack(character), ground(), Cause::drop);
            move(id, ground(), {}, Cause::decay);
        }
    }

    [[nodiscard]] std::string story(const TraceQuery& query) const {
        return fmt::format("{}", fmt::join(store->trace(query).value().lines(), "\n"));
    }
};

TEST_CASE("one player's churn costs neither another's history nor the world's, and the ledger keeps its size") {
    Books books;
    books.lose_sword(10, ada);
    books.move(11, {}, Books::ground(), Cause::spawn);
    books.move(11, Books::ground(), {}, Cause::decay);
    books.churn(mallory, GENERATE(false, true));

    CHECK(books.store->find_lost(ItemId{10}).value().item.text() == "sword");
    CHECK(books.store->find_lost(ItemId{11}));
    CHECK(books.store->trace({.item = ItemId{10}}).value().steps.size() == 3);
    CHECK_THAT(books.story({.character = "ada", .narrow = "sword"}), mentions("#10 (1 sword) has ended: decayed"));
    CHECK(books.store->find_lost(ItemId{1001}).error().code == Code::not_found);
    CHECK(books.store->find_lost(ItemId{books.last_junk}));

    const Audit audit = books.store->audit().value();
    CHECK(audit.problems.empty());
    CHECK(audit.entries == 200);
}

TEST_CASE("a thief cannot churn the theft out of the ledger") {
    Books books;
    books.move(10, {}, Books::pack(ada), Cause::grant);
    books.move(10, Books::pack(ada), Books::ground(), Cause::drop);
    books.move(10, Books::ground(), Books::pack(mallory), Cause::pickup);
    books.move(10, Books::pack(mallory), {}, Cause::script);
    books.churn(mallory);
    CHECK_THAT(books.story({.character = "ada"}), mentions("#10 (1 sword) was last entered in the pack of mallory"));
}

TEST_CASE("no churn makes an item that was reissued look lost again") {
    Books books;
    books.lose_sword(10, ada);
    books.move(11, {.stack = ItemId{10}}, Books::pack(mallory), Cause::reissue);
    books.churn(mallory);
    CHECK_THAT(books.store->find_lost(ItemId{10}).error().message, mentions("was reissued as #11"));
}

TEST_CASE("a gift is in the story of both packs, however old") {
    Books books;
    books.move(10, {}, Books::pack(ada), Cause::grant);
    books.move(10, Books::pack(ada), Books::pack(mallory), Cause::give);
    if (GENERATE(false, true)) {
        books.churn(ada);
    }
    for (const char* name : {"ada", "mallory"}) {
        CHECK_THAT(books.story({.character = name, .narrow = "sword"}), mentions("1 sword handed over"));
    }
}

TEST_CASE("what outlasts a churn still goes when its days are up") {
    Books books;
    books.lose_sword(10, ada);
    books.churn(mallory);
    books.state.globals.clock.now += std::chrono::days{91};
    REQUIRE(books.store->commit(books.state));
    CHECK(books.store->audit().value().entries == 0);
    CHECK(books.store->find_lost(ItemId{10}).error().code == Code::not_found);
}

} // namespace
} // namespace wildkeep::test::archive
