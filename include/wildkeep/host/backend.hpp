// What the host does for a studio's backend, which comes over HTTP with a service key.
#pragma once

#include "wildkeep/core/json_text.hpp"
#include "wildkeep/storage/store.hpp"

#include <functional>

namespace wildkeep {

/// An account, by one of its two names.
struct PlayerName {
    std::string text;
    bool is_external = false;

    /// The field of a request that gave it.
    [[nodiscard]] std::string_view field() const { return is_external ? "external_id" : "player"; }
};

struct SignInRequest {
    std::string external_id;
    std::optional<std::string> name;
    std::optional<std::string> link_token;
};

struct SignInAnswer {
    std::string token;
    SignedIn signed_in;
};

struct GrantRequest {
    std::string key;
    PlayerName player;
    std::vector<std::pair<std::string, std::int32_t>> items;
};

struct ServiceCallRequest {
    std::optional<std::string> key; ///< With one, the call is made once however often it is sent.
    std::string name;
    JsonText data;
};

/// A copy, which any thread may read.
struct PlayerState {
    Account account;
    std::shared_ptr<const Character> character; ///< Null if it has none yet.
    bool is_online = false;
};

struct AccountExport {
    PlayerState player;
    std::vector<Receipt> grants;
    Trace ledger;
};

struct OnlinePlayer {
    AccountId account{};
    std::string name;
    std::string external_id;
    std::int32_t level = 0;
    Place place;
};

/// For the tick's thread, on which the answers come too. Each comes once what it reports is saved.
class Backend {
public:
    template <typename T>
    using Then = std::move_only_function<void(Result<T>)>;

    /// Null for one that is unknown or has been revoked. It lasts until the host next finishes jobs.
    [[nodiscard]] virtual const ServiceKey* find_key(std::string_view secret) const = 0;

    /// Call it before any of the rest. It logs a refusal.
    [[nodiscard]] virtual Result<> check_scope(const ServiceKey& key, Scope scope) const = 0;

    virtual void sign_in(const ServiceKey& by, SignInRequest request, Then<SignInAnswer> then) = 0;

    /// These answer in JSON. A key that has been used gets its first answer, or Code::conflict for another request.
    virtual void grant(const ServiceKey& by, GrantRequest request, Then<std::string> then) = 0;
    virtual void call(const ServiceKey& by, ServiceCallRequest request, Then<std::string> then) = 0;

    virtual void read_player(PlayerName player, Then<PlayerState> then) = 0;
    virtual void export_account(const ServiceKey& by, PlayerName player, Then<AccountExport> then) = 0;
    virtual void erase_account(const ServiceKey& by, PlayerName player, Then<void> then) = 0;

    /// In the order of their accounts.
    [[nodiscard]] virtual std::vector<OnlinePlayer> players_online(AccountId after, std::size_t limit) const = 0;

    /// Calls `then` once the world as it now stands is on disk.
    virtual void when_saved(Then<void> then) = 0;

protected:
    ~Backend() = default;
};

/// Every service key starts with this, and no account's token does.
inline constexpr std::string_view service_key_prefix = "wk_";

/// The typed commands do these three for a running host. They return the new key, or what to tell whoever asked.
/// With no scopes named, a key gets all but `erase` and `staff`.
Result<std::string> add_service_key(Store& store, std::string_view name, std::span<const std::string> scopes);
Result<std::string> revoke_service_key(Store& store, std::string_view name);
Result<std::string> list_service_keys(Store& store);

/// What `add_service_key` checks before it looks at the store.
Result<ServiceKey> plan_service_key(std::string_view name, std::span<const std::string> scopes);

} // namespace wildkeep
