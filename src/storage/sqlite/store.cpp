#include "storage/sqlite/accounts.hpp"
#include "storage/sqlite/backend.hpp"
#include "storage/sqlite/connection.hpp"
#include "storage/sqlite/ledger.hpp"
#include "storage/sqlite/records.hpp"
#include "storage/sqlite/schema.hpp"

namespace wildkeep::sqlite {

namespace {

/// Beyond as many as the commit adds, so that pruning always catches up.
constexpr std::int64_t entries_pruned_in_a_commit = 512;

/// Runs each call in a transaction of its own.
class SqliteStore final : public Store {
public:
    explicit SqliteStore(Connection connection) : connection_(std::move(connection)) {}

    Result<std::optional<Snapshot>> load_world() override {
        auto loaded = run([](Database& database) -> Result<std::optional<Snapshot>> { return read_world(database); });
        if (!loaded) {
            connection_.database.checkpoint_on_close(false);
        }
        return loaded;
    }

    [[nodiscard]] std::uint64_t first_id() const override { return connection_.first_id; }

    Result<> commit(const Snapshot& snapshot, std::span<const LedgerEntry> entries,
                    const BackendChanges& backend) override {
        const Tick now = snapshot.globals.clock.now;
        const bool is_repeat = unconfirmed_ == now;
        Result<> result = run([&](Database& database) {
            write_snapshot(database, snapshot);
            if (!is_repeat) {
                append_entries(database, entries);
            }
            // A repeat has written the characters of erased accounts again.
            write_backend_changes(database, is_repeat ? BackendChanges{.erased = backend.erased} : backend,
                                  most_outbox_bytes_);
            prune_ledger(database, retention_, now, std::ssize(entries) + entries_pruned_in_a_commit);
            return Result<>{};
        });
        unconfirmed_ = !result && (is_repeat || connection_.unconfirmed) ? std::optional{now} : std::nullopt;
        return result;
    }

    void keep_ledger(const LedgerRetention& retention) override { retention_ = retention; }

    Result<Audit> audit() override {
        return run(
            [&](Database& database) -> Result<Audit> { return sqlite::audit(database, connection_.stored_schema); });
    }

    Result<Account> add_account(std::string_view name, std::string_view password_hash, Role role) override {
        return run(sqlite::add_account, name, password_hash, role);
    }

    Result<Account> find_account(std::string_view name) override { return run(sqlite::find_account, name); }

    Result<Account> set_role(std::string_view name, Role role) override { return run(sqlite::set_role, name, role); }

    Result<Account> set_ban(std::string_view name, const std::optional<std::string>& reason) override {
        return run(sqlite::set_ban, name, reason);
    }

    Result<Account> set_password(std::string_view name, std::string_view password_hash) override {
        return run(sqlite::set_password, name, password_hash);
    }

    Result<LoadedAccount> admit(AccountId account, const TokenUse& token) override {
        return run(sqlite::admit, account, token);
    }

    Result<LoadedAccount> admit_guest(const TokenUse& token) override { return run(sqlite::admit_guest, token); }

    Result<LoadedAccount> admit_by_token(const TokenUse& token) override { return run(sqlite::admit_by_token, token); }

    Result<LoadedAccount> admit_if_unchanged(const Account& checked, const TokenUse& token) override {
        return run(sqlite::admit_if_unchanged, checked, token);
    }

    Result<> change_password(const Account& checked, std::string_view password_hash, const TokenUse& token) override {
        return run(sqlite::change_password, checked, password_hash, token);
    }

    Result<SignedIn> sign_in(const ExternalSignIn& user, const TokenUse& token) override {
        return run(sqlite::sign_in, user, token);
    }

    Result<Account> upgrade_guest(AccountId guest, std::string_view name, std::string_view password_hash,
                                  const TokenUse& token) override {
        return run(sqlite::upgrade_guest, guest, name, password_hash, token);
    }

    Result<Account> find_token_holder(const TokenUse& token) override { return run(sqlite::find_token_holder, token); }

    Result<AccountId> end_token(std::string_view hash) override { return run(sqlite::end_token, hash); }

    Result<LoadedAccount> find_character(std::string_view name) override { return run(sqlite::find_character, name); }

    Result<LoadedAccount> find_external(std::string_view external_id) override {
        return run(sqlite::find_external, external_id);
    }

    Result<bool> has_admin_besides(AccountId account) override { return run(sqlite::has_admin_besides, account); }

    Result<std::vector<std::string>> numeric_names() override { return run(sqlite::numeric_names); }

    Result<CharacterPage> find_carriers(const std::optional<std::vector<ContentId>>& items, EntityId after) override {
        return run(sqlite::find_carriers, items, after);
    }

    Result<GuestPage> find_lapsed_guests(const TokenUse& clock, AccountId after) override {
        return run(sqlite::find_lapsed_guests, clock, after);
    }

    Result<std::vector<EntityId>> remove_lapsed_guests(const TokenUse& clock, std::span<const AccountId> away,
                                                       std::span<const AccountId> playing) override {
        return run(sqlite::remove_lapsed_guests, clock, away, playing);
    }

    Result<std::optional<std::string>> setting(std::string_view name) override { return run(sqlite::setting, name); }

    Result<> set_setting(std::string_view name, const std::optional<std::string>& value) override {
        return run(sqlite::set_setting, name, value);
    }

    Result<> add_service_key(const ServiceKey& key) override { return run(sqlite::add_service_key, key); }

    Result<> remove_service_key(std::string_view name) override { return run(sqlite::remove_service_key, name); }

    Result<std::vector<ServiceKey>> service_keys() override { return run(sqlite::service_keys); }

    Result<std::optional<Receipt>> find_receipt(std::string_view key) override {
        return run(sqlite::find_receipt, key);
    }

    Result<std::vector<Receipt>> receipts_of(AccountId account, std::int64_t limit) override {
        return run(sqlite::receipts_of, account, limit);
    }

    Result<OutboxState> open_outbox(std::span<const std::string> readers, std::int64_t most_bytes) override {
        most_outbox_bytes_ = most_bytes;
        return run(sqlite::open_outbox, readers);
    }

    Result<std::vector<OutboxEvent>> read_outbox(std::int64_t after) override {
        return run(sqlite::read_outbox, after);
    }

    Result<> advance_outbox(std::string_view reader, std::int64_t position) override {
        return run(sqlite::advance_outbox, reader, position);
    }

    Result<Stack> find_lost(ItemId item) override { return run(sqlite::find_lost, item); }

    Result<Trace> trace(const TraceQuery& query) override {
        // The migrated copy has one, but its entries would be dated now.
        if (connection_.stored_schema < first_ledger_version) {
            return fail(Code::not_found,
                        "This database has no ledger yet. It gets one when the server next starts on it.");
        }
        return run(sqlite::trace, query);
    }

private:
    template <typename Work, typename... Arguments>
    std::invoke_result_t<Work, Database&, const Arguments&...> run(Work work, const Arguments&... arguments) {
        return guarded(connection_.file, [&] {
            std::optional<std::invoke_result_t<Work, Database&, const Arguments&...>> result;
            connection_.transact([&] { result.emplace(work(connection_.database, arguments...)); });
            return std::move(*result);
        });
    }

    Connection connection_;
    LedgerRetention retention_;
    std::int64_t most_outbox_bytes_ = INT64_MAX;
    std::optional<Tick> unconfirmed_; ///< A commit that is in the database, though it was reported as failed.
};

} // namespace

std::unique_ptr<Store> store_on(Connection connection) {
    return std::make_unique<SqliteStore>(std::move(connection));
}

} // namespace wildkeep::sqlite
