// What all of a backend's requests share.
#include "host/backend/backend.hpp"

#include "host/log.hpp"

namespace wildkeep::host {

void ServiceBackend::take_turn(int weight, Completion start) {
    turns_.push_back({weight, std::move(start)});
    end_turn(0);
}

void ServiceBackend::end_turn(int weight) {
    // More would keep the world's own commits waiting.
    constexpr int most_queued_weight = 256;
    queued_weight_ -= weight;
    while (!turns_.empty() && queued_weight_ + turns_.front().weight <= most_queued_weight) {
        Turn turn = std::move(turns_.front());
        turns_.pop_front();
        queued_weight_ += turn.weight;
        turn.start();
    }
}

void ServiceBackend::find_player(const PlayerName& player, Then<LoadedAccount> then) {
    const auto find = [player](Store& store) {
        return for_client(player.is_external ? store.find_external(player.text) : store.find_character(player.text));
    };
    authenticator_.find_character(find, [player, then = std::move(then)](Result<LoadedAccount> found) mutable {
        if (!found && found.error().code == Code::not_found) {
            found = fail(Code::not_found, R"(The field "{}" is "{}", and there is no such account.)", player.field(),
                         plain_text(player.text));
        }
        then(std::move(found));
    });
}

void ServiceBackend::when_saved(Then<void> then) {
    if (admit(then)) {
        services_.saver.after_commit(services_.world.now(), [then = std::move(then)]() mutable { then({}); });
    }
}

void ServiceBackend::log_deed(std::string_view by, std::string_view deed) {
    log(Severity::info, "Staff: {} (service key) {}", by, deed);
}

} // namespace wildkeep::host
