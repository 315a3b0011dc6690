// The tables of service keys, receipts and the outbox. These run inside the caller's transaction, and do what Store's
// members of the same names say.
#pragma once

#include "storage/sqlite/database.hpp"
#include "wildkeep/storage/backend_store.hpp"

namespace wildkeep::sqlite {

Result<> add_service_key(Database& database, const ServiceKey& key);
Result<> remove_service_key(Database& database, std::string_view name);
Result<std::vector<ServiceKey>> service_keys(Database& database);

Result<std::optional<Receipt>> find_receipt(Database& database, std::string_view key);
Result<std::vector<Receipt>> receipts_of(Database& database, AccountId account, std::int64_t limit);

Result<OutboxState> open_outbox(Database& database, std::span<const std::string> readers);
Result<std::vector<OutboxEvent>> read_outbox(Database& database, std::int64_t after);
Result<> advance_outbox(Database& database, std::string_view reader, std::int64_t position);

/// A commit's part. It comes after the records and the ledger's entries, since an erasure has to find those.
void write_backend_changes(Database& database, const BackendChanges& changes, std::int64_t most_outbox_bytes);

} // namespace wildkeep::sqlite
