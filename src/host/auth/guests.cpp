// Removing guests whose tokens have lapsed, a page at a time.
//
// Nothing may save a character once its removal is on the storage queue. One that is in the world or waits to be saved
// is left out, and so is the whole page while a character is being read for a change. A login that is ahead on the
// queue renews its token, and the store looks at the tokens again.
#include "host/auth/authenticator.hpp"
#include "host/log.hpp"

namespace wildkeep::host {

namespace {

constexpr Ticks between_pages = std::chrono::seconds{1};
constexpr Ticks between_sweeps = std::chrono::minutes{1};

} // namespace

void Authenticator::remove_lapsed_guests() {
    const World& world = services_.world;
    if (!sweep_.next_at || world.saving_paused) {
        return;
    }
    if (sweep_.page.lapsed.empty() && world.now() >= *sweep_.next_at) {
        sweep_.next_at.reset();
        services_.with_store([clock = use_of({}), after = sweep_.page.resume_after](
                                 Store& store) { return store.find_lapsed_guests(clock, after); },
                             [this](const Result<GuestPage>& page) {
                                 if (!page) {
                                     log(Severity::warning, "Cannot look for lapsed guests: {}", page.error().message);
                                 }
                                 sweep_.page = page.value_or(GuestPage{});
                                 const bool is_last = sweep_.page.resume_after == AccountId::none;
                                 sweep_.next_at = services_.world.now() + (is_last ? between_sweeps : between_pages);
                             });
    }
    if (sweep_.page.lapsed.empty() || finding_characters_ > 0) {
        return;
    }
    std::vector<AccountId> away;
    std::vector<AccountId> playing;
    for (const AccountId account : std::exchange(sweep_.page.lapsed, {})) {
        if (world.players.contains(account)) {
            playing.push_back(account);
        } else if (!services_.saver.departed(account)) {
            away.push_back(account);
        }
    }
    services_.with_store(
        [clock = use_of({}), away, playing](Store& store) { return store.remove_lapsed_guests(clock, away, playing); },
        [this](const Result<std::vector<EntityId>>& removed) {
            if (!removed) {
                log(Severity::warning, "Cannot remove lapsed guests: {}", removed.error().message);
            } else if (!removed->empty()) {
                log(Severity::info, "Removed {} guests whose tokens had lapsed", removed->size());
                for (const EntityId character : *removed) {
                    services_.inputs.submit(order::Forget{character});
                }
            }
        });
}

} // namespace wildkeep::host
