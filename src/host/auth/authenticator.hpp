// The way into the world: register, log in, come as a guest or resume.
//
// Each ends with the store admitting an account, which is when bans are checked and the character is read. The storage
// queue runs in order, so a ban or a role change lands either before that or after the session exists, never between.
// A password is checked before that, so the store admits the account only if it still has the same one.
#pragma once

#include "host/services.hpp"
#include "host/throttle.hpp"
#include "wildkeep/host/backend.hpp"
#include "wildkeep/host/staff_auth.hpp"

namespace wildkeep::host {

class Authenticator final : public StaffAuth {
public:
    /// Who is let in. Staff set it, and it is saved.
    struct Policy {
        std::optional<std::string> maintenance; ///< The reason, which may be empty.
        bool registration_closed = false;
    };

    using Saved = std::move_only_function<void(Result<>)>;

    explicit Authenticator(const Services& services) : services_(services) {}

    /// On this thread, for start-up.
    Result<> load_policy();
    [[nodiscard]] const Policy& policy() const { return policy_; }

    /// These take effect once they are saved. Maintenance ends the sessions of all but staff.
    void set_maintenance(std::optional<std::string> reason, Saved then);
    void close_registration(bool closed, Saved then);

    void enter(Session& session, const ReplyAddress& reply_to, protocol::Register request);
    void enter(Session& session, const ReplyAddress& reply_to, protocol::Login request);
    void enter(Session& session, const ReplyAddress& reply_to, protocol::Guest request);
    void enter(Session& session, const ReplyAddress& reply_to, protocol::Resume request);
    void log_out(Session& session, const ReplyAddress& reply_to);

    void log_in(const Peer& peer, std::string name, std::string password, Checked then) override;
    void check_token(const Peer& peer, std::string token, Checked then) override;
    void log_out(std::string_view token, Saved then) override;

    /// Reads an account and the newest state of its character, which is null if it has never entered. Unless it is in
    /// the world, that is good for the coming tick: a commit that the read did not see completes after it, and until
    /// then the saver holds the character.
    void find_character(std::string name, std::move_only_function<void(Result<LoadedAccount>)> then);
    void find_character(std::function<Result<LoadedAccount>(Store&)> find,
                        std::move_only_function<void(Result<LoadedAccount>)> then);

    /// Both keep a guest's character and session, under the new name.
    void sign_in(const SignInRequest& request, bool admits_staff, Backend::Then<SignInAnswer> then);
    void upgrade(Session& session, const ReplyAddress& reply_to, const protocol::Upgrade& request);

    void add_account(std::string name, std::string password, Role role,
                     std::move_only_function<void(Result<Account>)> then);

    /// Both end the account's tokens. A reset ends its session too, and a change gives the session a new token.
    void change_password(Session& session, const ReplyAddress& reply_to, protocol::ChangePassword request);
    void reset_password(std::string by, std::string name, std::string password, Answer answer);

    /// At the end of each tick, once the saver holds all who have left: goes on removing guests whose tokens have
    /// lapsed.
    void remove_lapsed_guests();

    /// False while so many are being admitted that more would keep the world's own commits waiting.
    [[nodiscard]] bool has_room() const;

private:
    using Admit = std::move_only_function<Result<LoadedAccount>(Store&, const TokenUse&)>;

    struct Attempt {
        ReplyAddress reply_to;
        std::string address;
        std::string name;

        [[nodiscard]] std::string key() const { return network_of(address) + " " + name; }
    };

    /// How far the search for lapsed guests has come.
    struct GuestSweep {
        GuestPage page;
        std::optional<Tick> next_at = Tick{}; ///< Empty while a page is being read.
    };

    Result<> check_open(const Session& session) const;
    Result<> check_maintenance(Role role) const;
    Result<> check_newcomers_welcome(bool by_configuration) const;
    Result<> check_hash_queue() const;
    Result<> check_passwords_are_on(Role role) const;
    Result<> check_failures(const Attempt& attempt);
    Result<> count_login(const Peer& peer);
    Result<> count_new_account(const Session& session);
    bool begin(Session& session, const ReplyAddress& reply_to, std::initializer_list<Result<>> checks);
    static Attempt attempt_at(const ReplyAddress& reply_to, const Peer& peer, std::string_view name);
    void verify(const Attempt& attempt, std::string password, std::move_only_function<void(Result<Account>)> then);
    Result<> judge_password(const Attempt& attempt, const Result<bool>& matched, PhraseKey<0> refusal);
    void hash_new_password(std::string password, std::move_only_function<void(Result<std::string>)> then);
    void replace_password(const ReplyAddress& reply_to,
                          std::function<Result<Account>(Store&, const TokenUse&)> replace);
    void end_for_password(AccountId account, ConnectionId spared);
    void sign_in(ExternalSignIn user, Backend::Then<SignInAnswer> then);
    void finish_link(SignInAnswer answer, Backend::Then<SignInAnswer> then);
    void rename(order::Rename order, Backend::Then<void> then);
    void follow_account(const Account& account);
    [[nodiscard]] TokenUse use_of(std::string_view token) const;
    void admit(const ReplyAddress& reply_to, std::string token, Admit admit);
    void admit(const ReplyAddress& reply_to, const Account& account);
    void join(const ReplyAddress& reply_to, std::string token, const LoadedAccount& admission);
    void welcome(const ReplyAddress& reply_to, std::string token, EntityId character);
    void turn_away(const ReplyAddress& reply_to, const Failure& failure);

    const Services& services_;
    Policy policy_;
    Throttle failures_;
    Throttle logins_;
    Throttle new_accounts_;
    int hashing_ = 0;
    int admitting_ = 0;
    int checking_tokens_ = 0;
    int ending_tokens_ = 0;
    int finding_characters_ = 0;
    GuestSweep sweep_;
};

} // namespace wildkeep::host
