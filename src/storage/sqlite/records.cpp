#include "storage/sqlite/records.hpp"

#include "storage/row_reader.hpp"
#include "storage/row_writer.hpp"
#include "wildkeep/core/to_vector.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace wildkeep::sqlite {

namespace {

/// From a row of id and record. A damaged one stops the load, since passing over it would lose it.
template <typename Record>
Record read_row(const Rows& row, std::string_view table) {
    Record record;
    try {
        storage::read_json(nlohmann::json::parse(row.text(1)), record);
    } catch (const nlohmann::json::exception& error) {
        throw Damage{fmt::format("row {} of {} is damaged: {}", row.text(0), table, error.what())};
    }
    return record;
}

template <typename Record>
std::vector<Record> read_table(Database& database, std::string_view table) {
    std::vector<Record> records;
    for (Rows rows = database.query(fmt::format("SELECT id, record FROM {}", table)); rows.next();) {
        records.push_back(read_row<Record>(rows, table));
    }
    return records;
}

template <typename Id>
std::int64_t key_of(Id id) {
    return static_cast<std::int64_t>(id);
}

std::string_view key_of(ContentId id) {
    return id.text();
}

/// Neither part can hold a tab.
std::string key_of(const StoreKey& id) {
    return fmt::format("{}\t{}", id.store, id.key);
}

std::string key_of(const WildSite& site) {
    return fmt::format("{} {}", site.number, site.space);
}

/// The last listing of each record, in the order of the table, so that each page is fetched once.
template <typename Record>
std::vector<const Record*> latest_of(const std::vector<Record>& records) {
    auto latest = to_vector<const Record*>(records, [](const Record& record) { return &record; });
    std::ranges::sort(latest, [](const Record* left, const Record* right) {
        return left->id != right->id ? left->id < right->id : left > right;
    });
    const auto repeats = std::ranges::unique(latest, {}, [](const Record* record) { return record->id; });
    latest.erase(repeats.begin(), repeats.end());
    return latest;
}

/// `records` gives pointers.
void write_rows(Database& database, std::string_view table, auto&& records) {
    if (records.empty()) {
        return;
    }
    // An update writes over the row where it lies, and REPLACE would delete it and insert another.
    const std::string sql = fmt::format(
        "INSERT INTO {} (id, record) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record", table);
    storage::RowWriter writer;
    for (const auto* record : records) {
        database.run(sql, key_of(record->id), writer.row(*record));
    }
}

void delete_rows(Database& database, std::string_view table, const auto& ids) {
    const std::string sql = ids.empty() ? "" : fmt::format("DELETE FROM {} WHERE id = ?", table);
    for (const auto& id : ids) {
        database.run(sql, key_of(id));
    }
}

void visit_stack(const Stack& stack, const Holder& holder,
                 const std::function<void(const Stack&, const Holder&)>& visit) {
    visit(stack, holder);
    for (const Stack& held : stack.contents) {
        visit_stack(held, inside(stack, holder.place), visit);
    }
}

} // namespace

std::optional<Snapshot> read_world(Database& database) {
    const std::vector<Globals> globals = read_table<Globals>(database, "clockwork");
    if (globals.empty()) {
        // A new world would hand out their ids again.
        if (database.integer("SELECT EXISTS (SELECT 1 FROM characters) OR EXISTS (SELECT 1 FROM drops) "
                             "OR EXISTS (SELECT 1 FROM npcs)") != 0) {
            throw Damage{"it has records, but the row of clockwork is missing"};
        }
        return std::nullopt;
    }
    Snapshot world{.globals = globals.front(),
                   .npcs = read_table<Npc>(database, "npcs"),
                   .drops = read_table<GroundDrop>(database, "drops")};
    for_each_table(world.tables, [&]<typename Saved>(Saved& table) {
        for (auto& record : read_table<typename Saved::mapped_type>(database, Saved::name)) {
            const auto id = record.id;
            table.emplace(id, std::move(record));
        }
    });
    return world;
}

std::shared_ptr<Character> read_character(Database& database, AccountId account) {
    Rows row = database.query("SELECT id, record FROM characters WHERE account = ?", key_of(account));
    return row.next() ? std::make_shared<Character>(read_row<Character>(row, "characters")) : nullptr;
}

void write_snapshot(Database& database, const Snapshot& snapshot) {
    storage::RowWriter writer;
    database.run("REPLACE INTO clockwork (id, record) VALUES (1, ?)", writer.row(snapshot.globals));
    for (const Character* character : latest_of(snapshot.characters)) {
        // Not REPLACE, which would silently take the place of another character of the same account.
        database.run("INSERT INTO characters (id, account, record) VALUES (?, ?, ?) "
                     "ON CONFLICT (id) DO UPDATE SET record = excluded.record",
                     key_of(character->id), key_of(character->account), writer.row(*character));
    }
    for_each_table(snapshot.tables, [&](const auto& table) {
        delete_rows(database, table.name, table.unsaved());
        write_rows(database, table.name,
                   table | std::views::transform([](const auto& entry) { return &entry.second; }));
    });
    write_rows(database, "npcs", latest_of(snapshot.npcs));
    write_rows(database, "drops", latest_of(snapshot.drops));
    delete_rows(database, "npcs", snapshot.ended);
    delete_rows(database, "drops", snapshot.ended);
}

Character character_in(const Rows& row) {
    return read_row<Character>(row, "characters");
}

Stack read_remains(std::string_view json) {
    Stack stack;
    try {
        storage::read_json(nlohmann::json::parse(json.empty() ? "{}" : json), stack);
    } catch (const nlohmann::json::exception& error) {
        throw Damage{fmt::format("an entry of the ledger is damaged: {}", error.what())};
    }
    return stack;
}

Tick read_tick(Database& database) {
    const std::vector<Globals> globals = read_table<Globals>(database, "clockwork");
    return globals.empty() ? Tick{} : globals.front().clock.now;
}

void for_each_stack(Database& database, const std::function<void(const Stack&, const Holder&)>& visit,
                    const std::function<void(const Damage&)>& pass_over) {
    for (Rows rows = database.query("SELECT id, record FROM characters"); rows.next();) {
        Character character;
        try {
            character = character_in(rows);
        } catch (const Damage& damage) {
            if (!pass_over) {
                throw;
            }
            pass_over(damage);
        }
        for_each_inventory(character, [&](const std::vector<Stack>& stacks, const Holder& holder) {
            for (const Stack& stack : stacks) {
                visit_stack(stack, holder, visit);
            }
        });
    }
    for (Rows rows = database.query("SELECT id, record FROM drops"); rows.next();) {
        const auto drop = read_row<GroundDrop>(rows, "drops");
        visit_stack(drop.stack, drop.undelivered ? storage_of(drop.owner, drop.place) : ground_at(drop.place), visit);
    }
}

} // namespace wildkeep::sqlite
