// What must hold whatever has happened. Each check throws Broken.
#pragma once

#include "wildkeep/scenario/client.hpp"
#include "wildkeep/storage/store.hpp"
#include "wildkeep/world/dungeons.hpp"

#include <map>
#include <stdexcept>

namespace wildkeep::test {

struct Broken : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The value of what must work.
template <typename T>
T must(Result<T> result, std::string_view what) {
    if (!result) {
        throw Broken{fmt::format("{} failed: {}", what, result.error().message)};
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// Where each stack is, which NPCs exist, each character's progress, quests and sales, and the state of shops,
/// encounter rooms, instances, parties, stores, schedules and owed calls, as one number. It is worked out from the
/// records, with no help from the ledger, and is the same in whatever order they are added.
struct Facts {
    std::uint64_t digest = 0;
    std::int64_t medals = 0;
    std::int64_t oaths = 0; ///< The characters who have finished that quest.

    void check_rewards() const;

    void add(const Character& character);
    void add(const GroundDrop& drop);
    void add(const Npc& npc);
    void add(const Tables& tables);
    void add(const Stack& stack, std::uint64_t holder);

    friend bool operator==(Facts, Facts) = default;
};

/// `away` has the last state of each character that has left.
Facts facts_of(const World& world, const std::map<AccountId, Character>& away);

/// Follows by the ledger alone how much of each stack in a container players have put there, at least.
class StoredItems {
public:
    /// From the database, before a start.
    void begin(const std::vector<GroundDrop>& drops);

    /// Throws if something that a player stored ends by anything but a player's or staff's own act, or a transfer.
    void observe(const LedgerEntry& entry);

private:
    std::map<ItemId, std::int32_t> stored_;
};

void check_belongings(const World& world);
void check_caps(const World& world);
void check_instances(const World& world);
void check_view(const World& world, const scenario::Client& client);
void check_audit(Store& store);

} // namespace wildkeep::test
