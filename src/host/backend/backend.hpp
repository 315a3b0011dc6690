// The host's side of a studio's backend.
#pragma once

#include "host/auth/authenticator.hpp"
#include "wildkeep/commands/table.hpp"
#include "wildkeep/host/backend.hpp"

#include <deque>

namespace wildkeep::host {

class ServiceBackend final : public Backend {
public:
    ServiceBackend(const Services& services, Authenticator& authenticator)
        : services_(services), authenticator_(authenticator) {}

    // In keys.cpp.
    Result<> load_keys(); ///< On this thread, for start-up.
    void add_commands(commands::Table& table);
    [[nodiscard]] const ServiceKey* find_key(std::string_view secret) const override;
    [[nodiscard]] Result<> check_scope(const ServiceKey& key, Scope scope) const override;

    // In receipts.cpp.
    void grant(const ServiceKey& by, GrantRequest request, Then<std::string> then) override;
    void call(const ServiceKey& by, ServiceCallRequest request, Then<std::string> then) override;

    // In players.cpp.
    void sign_in(const ServiceKey& by, SignInRequest request, Then<SignInAnswer> then) override;
    void read_player(PlayerName player, Then<PlayerState> then) override;
    void export_account(const ServiceKey& by, PlayerName player, Then<AccountExport> then) override;
    void erase_account(const ServiceKey& by, PlayerName player, Then<void> then) override;
    [[nodiscard]] std::vector<OnlinePlayer> players_online(AccountId after, std::size_t limit) const override;

    void when_saved(Then<void> then) override;

private:
    /// A request that is to be carried out once for its key.
    struct KeyedRequest {
        std::string by;
        std::variant<GrantRequest, ServiceCallRequest> what;
        Receipt receipt; ///< With no answer yet.
        Then<std::string> then;
    };

    /// Some jobs for the storage queue, and how much of it they may take.
    struct Turn {
        int weight = 0;
        Completion start;
    };

    commands::Later change_keys(commands::Call& call, std::function<Result<std::string>(Store&)> change);

    /// Refuses a request if too many are under way, and otherwise counts it until it is answered.
    template <typename T>
    bool admit(Then<T>& then);

    /// Calls `start` once there is room on the storage queue. Its last completion must call `end_turn`.
    void take_turn(int weight, Completion start);
    void end_turn(int weight);
    void find_player(const PlayerName& player, Then<LoadedAccount> then);

    void begin_once(KeyedRequest request);
    void look_for_receipt(const std::string& key);
    void carry_out(const std::string& key, const Result<std::optional<Receipt>>& earlier,
                   const Result<LoadedAccount>& player);
    void finish_once(const std::string& key, Result<std::string> answer);

    static void log_deed(std::string_view by, std::string_view deed);

    static constexpr int most_under_way = 4096;
    static constexpr int read_weight = 1;
    static constexpr int write_weight = 8; ///< Each waits for the disk.
    static constexpr int export_weight = 64;

    const Services& services_;
    Authenticator& authenticator_;
    std::vector<ServiceKey> keys_;
    int under_way_ = 0;
    int queued_weight_ = 0;
    std::deque<Turn> turns_;
    std::map<std::string, std::deque<KeyedRequest>> by_key_; ///< The first of each is under way, and the rest wait.
};

template <typename T>
bool ServiceBackend::admit(Then<T>& then) {
    if (under_way_ >= most_under_way) {
        then(fail(Code::rate_limited, "{} requests are under way already. Try again shortly.", most_under_way));
        return false;
    }
    ++under_way_;
    then = [this, inner = std::move(then)](Result<T> answer) mutable {
        --under_way_;
        inner(std::move(answer));
    };
    return true;
}

} // namespace wildkeep::host
