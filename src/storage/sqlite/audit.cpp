// Holding what the ledger says against what exists: for each template, and for each stack.
#include "storage/sqlite/archive.hpp"
#include "storage/sqlite/ledger.hpp"
#include "storage/sqlite/records.hpp"
#include "storage/sqlite/schema.hpp"
#include "wildkeep/core/text.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace wildkeep::sqlite {

namespace {

constexpr std::size_t most_stacks_named = 1000;

struct StackLocation {
    ContentId item;
    std::int32_t quantity = 0;
    Holder::Kind kind{};
    std::uint64_t holder = 0;

    friend bool operator==(const StackLocation&, const StackLocation&) = default;
};

using Stacks = boost::unordered_flat_map<ItemId, StackLocation>;

class Auditor {
public:
    Auditor(Database& database, std::int64_t stored_schema)
        : database_(database), report_{.schema = stored_schema, .has_ledger = stored_schema >= first_ledger_version} {}

    Audit run() {
        check_pages(database_, Thoroughness::full);

        // All of it, since a database that the server could not load must not pass.
        const Globals globals = read_world(database_).value_or(Snapshot{}).globals;
        report_.tick = globals.clock.now;
        count_existing(globals.ids.next);
        if (report_.has_ledger) {
            compare_stacks(read_ledger());
        }
        compare_balances();
        list_suspects();
        return std::move(report_);
    }

private:
    std::string describe(const StackLocation& stack) {
        return fmt::format("{} {} {}", stack.quantity, stack.item,
                           describe_holder(database_, stack.kind, stack.holder));
    }

    void count_existing(std::uint64_t next_id) {
        const auto count = [&](const Stack& stack, const Holder& holder) {
            ++report_.stacks;
            balances_[stack.item].existing += stack.quantity;
            const StackLocation here{stack.item, stack.quantity, holder.kind, holder.id};
            if (const auto [other, is_new] = existing_.emplace(stack.id, here); !is_new) {
                suspects_.emplace(stack.id,
                                  fmt::format("exists twice: {}, and {}", describe(other->second), describe(here)));
            }
            if (stack.quantity < 1 || stack.id == ItemId::none || std::to_underlying(stack.id) >= next_id) {
                suspects_.emplace(stack.id, fmt::format("has an id or a quantity that cannot be: {}", describe(here)));
            }
        };
        // The server runs on without one character, so that must not stop its backups.
        for_each_stack(database_, count, [&](const Damage& damage) {
            report_.problems.push_back(plain_text(fmt::format("A character cannot be read: {}.", damage.what())));
        });
    }

    /// Adds up the balances, and returns the stacks that should exist, of those that still have entries.
    Stacks read_ledger() {
        for (Rows rows = database_.query("SELECT template, made, ended FROM ledger_balances"); rows.next();) {
            Audit::Balance& balance = balances_[ContentId{rows.text(0)}];
            balance.made = rows.integer(1);
            balance.ended = rows.integer(2);
            pruned_ = true;
        }
        Stacks expected;
        for_each_entry(database_, [&](const LedgerEntry& entry) {
            ++report_.entries;
            if (entry.supply() != 0) {
                Audit::Balance& balance = balances_[entry.item];
                (entry.supply() > 0 ? balance.made : balance.ended) += entry.quantity;
            }
            for (const LedgerEntry::Side& side : {entry.from, entry.to}) {
                // One that is gone is remembered only if it should not be there and is.
                if (side.exists() && (side.after > 0 || existing_.contains(side.stack))) {
                    expected[side.stack] = {entry.item, side.after, side.kind, side.holder};
                } else if (side.exists()) {
                    expected.erase(side.stack);
                }
            }
        });
        const SequenceRange all = whole_ledger(database_);
        if (const std::int64_t missing = all.last - (pruned_ ? all.first : 1) + 1 - report_.entries; missing != 0) {
            report_.problems.push_back(fmt::format("The ledger lacks {} of its entries.", missing));
        }
        report_.entries += archive_size(database_);
        return expected;
    }

    void compare_stacks(const Stacks& expected) {
        for (const auto& [id, said] : expected) {
            const auto found = existing_.find(id);
            if (found == existing_.end()) {
                suspects_.emplace(id, fmt::format("is missing: the ledger has {}", describe(said)));
            } else if (found->second != said) {
                suspects_.emplace(id, fmt::format("is {}, but the ledger has {}", describe(found->second),
                                                  said.quantity > 0 ? describe(said) : "it gone"));
            }
        }
        for (const auto& [id, found] : existing_) {
            if (!pruned_ && !expected.contains(id)) {
                suspects_.emplace(id, fmt::format("is not in the ledger: {}", describe(found)));
            }
        }
    }

    void compare_balances() {
        for (auto& [item, balance] : balances_) {
            balance.item = item.text();
            const std::int64_t surplus = balance.existing - (balance.made - balance.ended);
            if (report_.has_ledger && surplus != 0) {
                report_.problems.push_back(plain_text(fmt::format(
                    "{}: {} made less {} ended is {}, but {} exist: {} too {}.", item, balance.made, balance.ended,
                    balance.made - balance.ended, balance.existing, std::abs(surplus), surplus > 0 ? "many" : "few")));
            }
            report_.balances.push_back(balance);
        }
    }

    void list_suspects() {
        std::size_t named = 0;
        for (const auto& [id, fault] : suspects_) {
            if (++named > most_stacks_named) {
                report_.problems.push_back(fmt::format("And {} more.", suspects_.size() - most_stacks_named));
                return;
            }
            report_.problems.push_back(plain_text(fmt::format("Item #{} {}.", std::to_underlying(id), fault)));
        }
    }

    Database& database_;
    Audit report_;
    Stacks existing_;
    std::map<ContentId, Audit::Balance> balances_;
    std::multimap<ItemId, std::string> suspects_;
    bool pruned_ = false;
};

} // namespace

Audit audit(Database& database, std::int64_t stored_schema) {
    return Auditor{database, stored_schema}.run();
}

} // namespace wildkeep::sqlite
