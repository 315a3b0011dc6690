// Telling the story of a stack or a pack in plain lines.
#include "storage/sqlite/archive.hpp"
#include "storage/sqlite/ledger.hpp"
#include "storage/sqlite/records.hpp"
#include "wildkeep/core/text.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace wildkeep::sqlite {

namespace {

/// Each stack that is followed may cost a look at every run of the ledger, while commits wait.
constexpr std::size_t most_followed = 8;

/// In the order of Cause. `{}` is the source.
constexpr auto causes_told = std::to_array<std::string_view>({"already there when the ledger began",
                                                              "given to a new character",
                                                              "placed by the spawn {}",
                                                              "placed by the region {}",
                                                              "copied from the once-per-character spawn {}",
                                                              "left as loot when {} was killed",
                                                              "found when {} was opened",
                                                              "harvested from {}",
                                                              "picked up",
                                                              "fetched with the worker {}",
                                                              "dropped",
                                                              "put into {}",
                                                              "taken out of {}",
                                                              "handed over",
                                                              "exchanged by the script {}",
                                                              "paid for the hire of {}",
                                                              "decayed",
                                                              "given",
                                                              "taken away",
                                                              "reissued",
                                                              "removed",
                                                              "replaced in a reset of the spawn {}",
                                                              "displaced by an edit to the content {}",
                                                              "renamed from {}",
                                                              "ended with the dungeon instance {}",
                                                              "went dormant, as its definition had gone",
                                                              "woke from dormancy",
                                                              "returned to the lost and found",
                                                              "reclaimed",
                                                              "left behind for good",
                                                              "used up",
                                                              "exchanged in the dialogue {}",
                                                              "exchanged for the quest {}",
                                                              "exchanged in a purchase at {}",
                                                              "exchanged in a sale at {}",
                                                              "exchanged in crafting {}",
                                                              "traded",
                                                              "banked or withdrawn",
                                                              "granted",
                                                              "erased with its account"});
static_assert(causes_told.size() == enum_names<Cause>.size());

std::string describe_time(const LedgerEntry& entry) {
    constexpr std::int64_t year_9999 = 253'402'300'799;
    return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC, tick {}",
                       fmt::gmtime(std::time_t{std::clamp<std::int64_t>(entry.time, 0, year_9999)}),
                       tick_number(entry.tick));
}

std::string describe_spot(const Place& place) {
    const auto metres = [](Length length) { return static_cast<double>(length) / metre; };
    return fmt::format("{:.1f}, {:.1f} in {}{}", metres(place.position.x), metres(place.position.y), place.space,
                       place.level != 0 ? fmt::format(", level {}", place.level) : "");
}

std::string describe_deed(const Reason& why) {
    const std::string told = fmt::format(fmt::runtime(causes_told.at(std::to_underlying(why.cause))), why.source);
    const std::string_view by = why.cause == Cause::script ? "with" : "by";
    return fmt::format("{}{}", trimmed(told), why.actor.empty() ? "" : fmt::format(" {} {}", by, why.actor));
}

std::string describe_side(Database& database, const LedgerEntry::Side& side) {
    return fmt::format("#{} {}", std::to_underlying(side.stack), describe_holder(database, side.kind, side.holder));
}

std::string describe_entry(Database& database, const LedgerEntry& entry) {
    const LedgerEntry::Side& from = entry.from;
    const LedgerEntry::Side& to = entry.to;
    std::string source = "new";
    if (from.exists()) {
        source = describe_side(database, from) + (from.after > 0 ? fmt::format(" ({} left)", from.after) : "");
    } else if (from.stack != ItemId::none) {
        source = fmt::format("in place of #{}", std::to_underlying(from.stack));
    }
    std::string route = to.exists() ? describe_side(database, to) : "ended";
    if (to.after > entry.quantity) {
        route += fmt::format(" (merged, now {})", to.after);
    }
    const bool stays = from.stack == to.stack && (!from.exists() || (from.kind == to.kind && from.holder == to.holder));
    return plain_text(fmt::format("{}: {} {} {}: {}{}, at {}", describe_time(entry), entry.quantity, entry.item,
                                  describe_deed(entry.why), stays ? "" : source + " -> ", route,
                                  describe_spot(entry.place)));
}

/// The stack that carries on where `stack` left off, if `last`, its last entry, merged or reissued it.
ItemId successor(const LedgerEntry& last, ItemId stack) {
    return last.from.stack == stack && last.from.after == 0 && last.to.stack != stack ? last.to.stack : ItemId::none;
}

/// What its last entry says has become of a stack.
std::string describe_fate(Database& database, std::int64_t seq, const LedgerEntry& last, ItemId stack) {
    const auto id = std::to_underlying(stack);
    if (const ItemId next = successor(last, stack); next != ItemId::none) {
        return fmt::format("#{} was {} #{}.", id, last.from.exists() ? "merged into" : "reissued as",
                           std::to_underlying(next));
    }
    const LedgerEntry::Side& side = last.to.stack == stack ? last.to : last.from;
    if (side.after == 0) {
        return plain_text(
            fmt::format("#{} ({} {}) has ended: {}.", id, last.quantity, last.item, describe_deed(last.why)));
    }
    // The archive may have lost what came after.
    return plain_text(fmt::format("#{} ({} {}) {} {}{}{}.", id, side.after, last.item,
                                  seq < whole_ledger(database).first ? "was last entered" : "is",
                                  last.why.cause == Cause::dormant ? "dormant " : "",
                                  describe_holder(database, side.kind, side.holder),
                                  side.kind == Holder::Kind::ground ? " at " + describe_spot(last.place) : ""));
}

/// Gathers the entries of a story.
class TraceBuilder {
public:
    TraceBuilder(Database& database, std::size_t limit)
        : database_(database), limit_(limit), all_{.last = whole_ledger(database).last} {}

    /// Returns false if the ledger does not know it.
    bool tell_stack(ItemId stack) {
        const Entries own = entries_of_stack(database_, stack, all_, limit_ + 1);
        if (own.empty()) {
            return false;
        }
        trace_.heading =
            plain_text(fmt::format("The story of #{} ({}):", std::to_underlying(stack), own.rbegin()->second.item));
        add(own);
        follow_back(stack, *own.begin());
        follow_on(stack, own.rbegin()->first, limit_ / 4 + 1);
        return true;
    }

    Result<> tell_pack(const TraceQuery& query) {
        Rows row = database_.query("SELECT characters.id, name FROM accounts JOIN characters "
                                   "ON account = accounts.id WHERE name = ?",
                                   query.character);
        if (!row.next()) {
            return fail(Code::not_found, "There is no character called {}.", plain_text(query.character));
        }
        std::string part = lower_case(query.narrow);
        std::ranges::replace(part, ' ', '_');
        const auto wanted = [&](std::string_view item) {
            return part.empty() || lower_case(item).contains(part) ||
                   std::ranges::find(query.also, item, &ContentId::text) != query.also.end();
        };
        const auto character = static_cast<EntityId>(row.integer(0));
        const Entries own = entries_of_pack(database_, character, wanted, limit_ + 1);
        trace_.heading =
            fmt::format("{} came into or left the pack of {}{}{}", own.empty() ? "Nothing" : "What", row.text(1),
                        part.empty() ? "" : fmt::format(", of templates like \"{}\"", plain_text(query.narrow)),
                        own.empty() ? "." : ":");
        add(own);
        follow_departures(character, own);
        return {};
    }

    Trace finish() {
        for (const auto& [seq, entry] : entries_) {
            // A renaming is an end and a making, and the second says it all.
            if (entry.why.cause != Cause::renamed || entry.to.exists()) {
                trace_.steps.push_back({entry, describe_entry(database_, entry)});
            }
        }
        if (cut_) {
            trace_.outcome.emplace_back("Some earlier entries are left out.");
        } else if (Rows first = database_.query("SELECT tick, time FROM ledger WHERE seq > 1 AND seq = ?",
                                                whole_ledger(database_).first);
                   first.next()) {
            trace_.outcome.push_back(fmt::format("The ledger {} back to {}.",
                                                 archive_size(database_) > 0 ? "is complete" : "goes",
                                                 describe_time({tick_at(first.integer(0)), first.integer(1)})));
        }
        return std::move(trace_);
    }

private:
    /// Adds the newest, as far as there is room.
    void add(const Entries& more) {
        for (const auto& entry : more | std::views::reverse) {
            if (entries_.size() >= limit_) {
                cut_ = true;
                return;
            }
            entries_.insert(entry);
        }
    }

    /// Through the stacks that it was split from, or stands in for.
    void follow_back(ItemId stack, std::pair<std::int64_t, LedgerEntry> first) {
        for (std::size_t steps = 0; steps < most_followed && !cut_; ++steps) {
            if (first.second.to.stack != stack || !begins_stack(first.second) ||
                first.second.from.stack == ItemId::none) {
                return;
            }
            stack = first.second.from.stack;
            const Entries earlier = entries_of_stack(database_, stack, {all_.first, first.first - 1}, limit_);
            if (earlier.empty()) {
                return;
            }
            add(earlier);
            first = *earlier.begin();
        }
        cut_ = true;
    }

    /// From the entry `since`, which is about `stack`, through merges, reissues and containers to where it is now.
    void follow_on(ItemId stack, std::int64_t since, std::size_t each) {
        for (; stack != ItemId::none && followed_.size() < most_followed && followed_.insert(stack).second;) {
            const Entries later = entries_of_stack(database_, stack, {since, all_.last}, each);
            if (later.empty()) {
                return;
            }
            entries_.insert(later.begin(), later.end());
            const auto& [seq, last] = *later.rbegin();
            trace_.outcome.push_back(describe_fate(database_, seq, last, stack));
            const LedgerEntry::Side& side = last.to.stack == stack ? last.to : last.from;
            if (side.kind == Holder::Kind::container && side.after > 0) {
                tell_container(static_cast<ItemId>(side.holder));
            }
            stack = successor(last, stack);
            since = seq;
        }
    }

    void tell_container(ItemId container) {
        if (followed_.insert(container).second) {
            for (const auto& [seq, last] : entries_of_stack(database_, container, all_, 1)) {
                trace_.outcome.push_back(describe_fate(database_, seq, last, container));
            }
        }
    }

    /// What became of the latest stacks to leave the pack.
    void follow_departures(EntityId character, const Entries& own) {
        constexpr std::size_t entries_each = 4;
        for (const auto& [seq, entry] : own | std::views::reverse) {
            const auto is_ours = [&](const LedgerEntry::Side& side) {
                return side.is_personal() && side.holder == std::to_underlying(character);
            };
            const bool left = is_ours(entry.from) && !is_ours(entry.to);
            if (left && entry.why.cause != Cause::renamed && entries_.contains(seq)) {
                if (entry.to.exists() || entry.from.after == 0) {
                    follow_on(entry.to.exists() ? entry.to.stack : entry.from.stack, seq, entries_each);
                }
            }
        }
    }

    Database& database_;
    std::size_t limit_;
    SequenceRange all_;
    Entries entries_;
    std::set<ItemId> followed_;
    Trace trace_;
    bool cut_ = false;
};

std::unexpected<Failure> unknown_item(ItemId item) {
    return fail(Code::not_found, "The ledger has nothing about item {}: the id is wrong, or its entries have expired.",
                std::to_underlying(item));
}

} // namespace

std::string describe_holder(Database& database, Holder::Kind kind, std::uint64_t holder) {
    if (kind != Holder::Kind::pack && kind != Holder::Kind::storage) {
        return kind == Holder::Kind::container ? fmt::format("in the container #{}", holder) : "on the ground";
    }
    Rows row = database.query("SELECT name FROM characters JOIN accounts ON account = accounts.id "
                              "WHERE characters.id = ?",
                              static_cast<std::int64_t>(holder));
    const std::string_view place = kind == Holder::Kind::pack ? "the pack" : "a storage";
    return row.next() ? fmt::format("in {} of {}", place, row.text(0))
                      : fmt::format("in {} of character {}", place, holder);
}

Result<Stack> find_lost(Database& database, ItemId item) {
    const Entries found = entries_of_stack(database, item, {.last = whole_ledger(database).last}, 1);
    if (found.empty()) {
        return unknown_item(item);
    }
    const auto& [seq, last] = *found.begin();
    if (last.to.exists() || last.from.after > 0) {
        return fail(Code::forbidden, "That is not lost: {}", describe_fate(database, seq, last, item));
    }
    Stack lost = read_remains(last.remains);
    lost.id = item;
    lost.item = last.item;
    lost.quantity = last.quantity;
    return lost;
}

Result<Trace> trace(Database& database, const TraceQuery& query) {

    TraceBuilder builder{database, std::clamp<std::size_t>(query.limit, 1, SIZE_MAX / 2)};
    if (query.item != ItemId::none && builder.tell_stack(query.item)) {
        return builder.finish();
    }
    if (const Result<> told = builder.tell_pack(query); !told) {
        return query.item != ItemId::none ? unknown_item(query.item) : std::unexpected{told.error()};
    }
    return builder.finish();
}

} // namespace wildkeep::sqlite

std::vector<std::string> wildkeep::Trace::lines() const {
    std::vector<std::string> all{heading};
    std::ranges::transform(steps, std::back_inserter(all), &Step::text);
    all.insert(all.end(), outcome.begin(), outcome.end());
    return all;
}
