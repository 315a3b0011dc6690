#include "host/lost_and_found.hpp"

#include "host/log.hpp"

namespace wildkeep::host {

void LostAndFoundDelivery::tick() {
    // Each is a job on the storage queue, where more would keep the world's commits waiting.
    constexpr int most_at_once = 8;
    constexpr Ticks retry_delay = std::chrono::minutes{1};
    const World& world = services_.world;
    std::erase_if(busy_until_, [&](const auto& entry) { return entry.second <= world.now(); });
    for (auto parcel = world.undelivered.begin();
         parcel != world.undelivered.end() && under_way_ < most_at_once && !world.saving_paused; ++parcel) {
        if (const EntityId owner = parcel->second.owner; busy_until_.emplace(owner, world.now() + retry_delay).second) {
            ++under_way_;
            // Once its departure is on disk, a character that is not found there has been removed.
            services_.saver.after_commit(world.now(), [this, owner] { deliver(owner); });
        }
    }
}

void LostAndFoundDelivery::deliver(EntityId character) {
    authenticator_.find_character(
        fmt::format("#{}", std::to_underlying(character)), [this, character](const Result<LoadedAccount>& found) {
            --under_way_;
            if (!found && found.error().code != Code::not_found) {
                log(Severity::error, "Cannot fill a lost and found, and will try again: {}", found.error().message);
                return;
            }
            services_.inputs.submit(found ? Order{order::Deliver{found->character}} : Order{order::Forget{character}},
                                    [this, character](const Outcome& /*outcome*/) { busy_until_.erase(character); });
        });
}

} // namespace wildkeep::host
