// The one way to make several changes all or nothing: moving items between any holders, or a whole call of a script.
//
// Changes are made in place, so later steps see earlier ones. Events, ledger entries among them, are staged and reach
// the world only on `commit`. Without that, all is put back when the transaction ends:
//
// - Each entity that `Entities` handed out, with all that it was doing. That needs no code where it is changed, but an
//   entity that was found before the transaction began must be found again inside it.
// - The id counter, the random streams and the timers.
// - Whatever else was passed to `world.undo` before it was changed.
#pragma once

#include "wildkeep/world/world.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace wildkeep {

/// Transactions nest. One that changes nothing allocates nothing.
class Transaction final : EntityObserver {
public:
    explicit Transaction(World& world);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void commit();

    /// Call before `commit`. Health, effects and resources are saved only every few seconds. So if the transaction has
    /// changed something that is saved at once, this saves those that it has touched, and `involved`, along with it.
    /// Otherwise a crash could keep a deed but undo what paid for it or set it off.
    void save_together(std::span<const EntityId> involved);

private:
    /// An entity as it was; empty for one that is new.
    using Image = std::variant<std::monostate, Character, Npc, GroundDrop, ResourceNode>;

    void before_change(EntityId id) override;

    void roll_back();
    void restore_entities();

    struct Before {
        EntityId id{};
        Image image;
        std::optional<Motion> motion;
        std::size_t place_in_motions = 0;
    };

    World& world_;
    Transaction* outer_;
    std::size_t undo_mark_;
    std::size_t timer_mark_;
    Entities::Mark entity_mark_;
    Globals globals_;
    std::uint64_t store_digest_;
    std::vector<Event> earlier_events_;
    std::vector<Before> before_;
    boost::unordered_flat_set<EntityId> seen_;
    bool committed_ = false;
};

/// Keeps what `change` does only if it returns a value.
template <typename Change>
auto atomically(World& world, Change change) {
    Transaction transaction{world};
    auto result = change();
    if (result) {
        transaction.commit();
    }
    return result;
}

} // namespace wildkeep
