// The part of the Store that serves a studio's backend: its keys, the receipts of its requests, and the outbox.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/core/ids.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wildkeep {

/// What a service key may do. `staff` lets `sessions` sign in accounts that have a role above player.
enum class Scope : std::uint8_t { sessions, grants, read, calls, erase, staff };
constexpr auto names_of(Scope /*scope*/) {
    return name_list({"sessions", "grants", "read", "calls", "erase", "staff"});
}

struct ServiceKey {
    std::string name;
    std::string hash;
    std::vector<Scope> scopes;
    std::int64_t created = 0; ///< Unix seconds.

    [[nodiscard]] bool has(Scope scope) const { return std::ranges::count(scopes, scope) > 0; }
};

/// Says that the request with this key has been carried out. It commits with what the request did.
struct Receipt {
    std::string key;
    std::string digest; ///< Of what was asked.
    std::string answer; ///< JSON.
    AccountId account{};
    std::int64_t time = 0; ///< Unix seconds.
};

struct OutboxEvent {
    std::int64_t seq = 0; ///< The store gives each event the number after the last.
    std::string name;
    std::string body;
};

/// What a commit holds beside the world's records and the ledger's entries.
struct BackendChanges {
    std::vector<Receipt> receipts;
    std::vector<OutboxEvent> events;
    std::vector<AccountId> erased; ///< The same commit's entries must end their items.
};

struct OutboxState {
    std::int64_t newest = 0;
    std::vector<std::int64_t> positions; ///< For each reader, the last event that it is done with.
};

class BackendStore {
public:
    virtual ~BackendStore() = default;

    /// Names are compared without regard to case. These fail with Code::name_taken and Code::not_found.
    virtual Result<> add_service_key(const ServiceKey& key) = 0;
    virtual Result<> remove_service_key(std::string_view name) = 0;
    virtual Result<std::vector<ServiceKey>> service_keys() = 0;

    virtual Result<std::optional<Receipt>> find_receipt(std::string_view key) = 0;

    /// The newest `limit`, oldest first.
    virtual Result<std::vector<Receipt>> receipts_of(AccountId account, std::int64_t limit) = 0;

    /// Forgets all readers but these. A new one begins at the oldest event that is kept, so a reader that is renamed
    /// misses nothing. From now on a commit that takes the outbox past `most_bytes` drops its oldest events.
    virtual Result<OutboxState> open_outbox(std::span<const std::string> readers, std::int64_t most_bytes) = 0;

    /// A page of the events that follow `after`, in order.
    virtual Result<std::vector<OutboxEvent>> read_outbox(std::int64_t after) = 0;

    /// Also deletes the events that every reader is done with.
    virtual Result<> advance_outbox(std::string_view reader, std::int64_t position) = 0;
};

} // namespace wildkeep
