// The way into the world: register, log in, come as a guest or resume.
//
// Each ends with the store admitting an account, which is when bans are checked and the character is read. The storage
// lane runs in order, so a ban or a role change lands either before that or after the session exists, never between.
#pragma once

#include "host/services.hpp"
#include "host/throttle.hpp"

namespace wildkeep::host {

class Gate {
public:
    explicit Gate(const Services& services) : services_(services) {}

    void enter(Session& session, const Asker& asker, protocol::Register request);
    void enter(Session& session, const Asker& asker, protocol::Login request);
    void enter(Session& session, const Asker& asker, protocol::Guest request);
    void enter(Session& session, const Asker& asker, protocol::Resume request);
    void log_out(Session& session, const Asker& asker);

    void add_account(std::string name, std::string password, Role role,
                     std::move_only_function<void(Result<Account>)> then);

    /// False while so many are being admitted that more would keep the world's own commits waiting.
    [[nodiscard]] bool has_room() const;

private:
    using Admit = std::move_only_function<Result<Admission>(Store&, const TokenUse&)>;

    struct Attempt {
        Asker asker;
        std::string address;
        std::string name;

        [[nodiscard]] std::string key() const { return address + " " + name; }
    };

    Result<> check_open(const Session& session) const;
    Result<> check_hash_queue() const;
    Result<> check_failures(const Attempt& attempt);
    Result<> count_login(const Session& session);
    Result<> count_new_account(const Session& session);
    bool begin(Session& session, const Asker& asker, std::initializer_list<Result<>> checks);
    void verify(const Attempt& attempt, std::string password, const Result<Account>& account);
    void conclude(const Attempt& attempt, AccountId account, bool password_matched);
    void admit(const Asker& asker, std::string token, Admit admit);
    void admit(const Asker& asker, AccountId account);
    void join(const Asker& asker, std::string token, const Admission& admission);
    void welcome(const Asker& asker, std::string token, EntityId character);
    void turn_away(const Asker& asker, const Failure& failure);

    const Services& services_;
    Throttle failures_;
    Throttle logins_;
    Throttle new_accounts_;
    int hashing_ = 0;
    int admitting_ = 0;
};

} // namespace wildkeep::host
