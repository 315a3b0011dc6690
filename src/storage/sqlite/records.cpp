#include "storage/sqlite/records.hpp"

#include "storage/sqlite/row_writer.hpp"
#include "storage/sqlite/schema.hpp"
#include "wildkeep/world/dungeons.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace wildkeep::storage {

namespace {

using Json = nlohmann::json;

PropValue read_prop(const Json& json) {
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_number()) {
        return json.is_number_float() ? PropValue{json.get<double>()} : PropValue{json.get<std::int64_t>()};
    }
    return json.get<std::string>();
}

/// The inverse of write_json.
template <typename T>
void read_json(const Json& json, T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
        value = json.get<T>();
    } else if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(json.get<std::underlying_type_t<T>>());
    } else if constexpr (std::same_as<T, ContentId>) {
        value = ContentId{json.get_ref<const std::string&>()};
    } else if constexpr (std::same_as<T, Tick>) {
        value = tick_at(json.get<std::int64_t>());
    } else if constexpr (std::same_as<T, std::optional<Tick>>) {
        value = json.is_null() ? T{} : tick_at(json.get<std::int64_t>());
    } else if constexpr (std::same_as<T, Props>) {
        for (const auto& [name, prop] : json.get_ref<const Json::object_t&>()) {
            value.emplace(name, read_prop(prop));
        }
    } else if constexpr (std::ranges::range<T>) {
        for (const Json& element : json.get_ref<const Json::array_t&>()) {
            read_json(element, value.emplace_back());
        }
    } else {
        const auto& object = json.get_ref<const Json::object_t&>();
        fields(value, [&](const char* name, auto& field) {
            if (const auto found = object.find(name); found != object.end()) {
                read_json(found->second, field);
            }
        });
    }
}

/// From a row of id and record. A damaged one stops the load, since passing over it would lose it.
template <typename Record>
Record read_row(const Rows& row, std::string_view table) {
    Record record;
    try {
        read_json(Json::parse(row.text(1)), record);
    } catch (const Json::exception& error) {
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

std::string key_of(const WildSite& site) {
    return fmt::format("{} {}", site.number, site.space);
}

/// The last listing of each record, in the order of the table, so that each page is fetched once.
template <typename Record>
std::vector<const Record*> latest_of(const std::vector<Record>& records) {
    std::vector<const Record*> latest;
    latest.reserve(records.size());
    for (const Record& record : records) {
        latest.push_back(&record);
    }
    std::ranges::sort(latest, [](const Record* left, const Record* right) {
        return left->id != right->id ? left->id < right->id : left > right;
    });
    const auto repeats = std::ranges::unique(latest, {}, [](const Record* record) { return record->id; });
    latest.erase(repeats.begin(), repeats.end());
    return latest;
}

template <typename Record>
void write_table(Database& database, std::string_view table, const std::vector<Record>& records) {
    if (records.empty()) {
        return;
    }
    // An update writes over the row where it lies, and REPLACE would delete it and insert another.
    const std::string sql = fmt::format(
        "INSERT INTO {} (id, record) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record", table);
    RowWriter writer;
    for (const Record* record : latest_of(records)) {
        database.run(sql, key_of(record->id), writer.row(*record));
    }
}

template <typename Id>
void delete_rows(Database& database, std::string_view table, const std::vector<Id>& ids) {
    const std::string sql = ids.empty() ? "" : fmt::format("DELETE FROM {} WHERE id = ?", table);
    for (const Id& id : ids) {
        database.run(sql, key_of(id));
    }
}

void write_dungeons(Database& database, const DungeonRecords& dungeons) {
    delete_rows(database, "lairs", dungeons.ended_encounter_rooms);
    delete_rows(database, "instances", dungeons.ended_instances);
    delete_rows(database, "evicted_instances", dungeons.ended_evicted);
    delete_rows(database, "parties", dungeons.ended_parties);
    write_table(database, "lairs", dungeons.encounter_rooms);
    write_table(database, "instances", dungeons.instances);
    write_table(database, "evicted_instances", dungeons.evicted);
    write_table(database, "parties", dungeons.parties);
}

void write_depleted_sites(Database& database, const Snapshot& snapshot) {
    delete_rows(database, "wild_scars", snapshot.vacated.depleted_sites);
    RowWriter writer;
    for (const DepletedSite& depleted_site : snapshot.depleted_sites) {
        database.run("REPLACE INTO wild_scars (id, record) VALUES (?, ?)", key_of(depleted_site.site),
                     writer.row(depleted_site));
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
                   .drops = read_table<GroundDrop>(database, "drops"),
                   .spawns = read_table<SpawnState>(database, "item_spawns"),
                   .regions = read_table<RegionState>(database, "regions"),
                   .doors = read_table<DoorRecord>(database, "doors")};
    // One that is only being read may not have been migrated.
    const std::int64_t version = version_of(database);
    if (version >= 2) {
        world.nodes = read_table<NodeState>(database, "resource_nodes");
    }
    if (version >= 4) {
        world.dungeons->encounter_rooms = read_table<EncounterRoomState>(database, "lairs");
        world.dungeons->instances = read_table<Instance>(database, "instances");
        world.dungeons->parties = read_table<Party>(database, "parties");
        world.depleted_sites = read_table<DepletedSite>(database, "wild_scars");
    }
    if (version >= 6) {
        world.dungeons->evicted = read_table<Instance>(database, "evicted_instances");
    }
    return world;
}

std::shared_ptr<const Character> read_character(Database& database, AccountId account) {
    Rows row = database.query("SELECT id, record FROM characters WHERE account = ?", key_of(account));
    return row.next() ? std::make_shared<Character>(read_row<Character>(row, "characters")) : nullptr;
}

void write_snapshot(Database& database, const Snapshot& snapshot) {
    RowWriter writer;
    database.run("REPLACE INTO clockwork (id, record) VALUES (1, ?)", writer.row(snapshot.globals));
    for (const Character* character : latest_of(snapshot.characters)) {
        // Not REPLACE, which would silently take the place of another character of the same account.
        database.run("INSERT INTO characters (id, account, record) VALUES (?, ?, ?) "
                     "ON CONFLICT (id) DO UPDATE SET record = excluded.record",
                     key_of(character->id), key_of(character->account), writer.row(*character));
    }
    delete_rows(database, "item_spawns", snapshot.vacated.spawns);
    delete_rows(database, "regions", snapshot.vacated.regions);
    delete_rows(database, "doors", snapshot.vacated.doors);
    delete_rows(database, "resource_nodes", snapshot.vacated.nodes);
    write_table(database, "npcs", snapshot.npcs);
    write_table(database, "drops", snapshot.drops);
    write_table(database, "item_spawns", snapshot.spawns);
    write_table(database, "regions", snapshot.regions);
    write_table(database, "doors", snapshot.doors);
    write_table(database, "resource_nodes", snapshot.nodes);
    write_dungeons(database, *snapshot.dungeons);
    write_depleted_sites(database, snapshot);
    delete_rows(database, "npcs", snapshot.ended);
    delete_rows(database, "drops", snapshot.ended);
}

Character character_in(const Rows& row) {
    return read_row<Character>(row, "characters");
}

Stack read_remains(std::string_view json) {
    Stack stack;
    try {
        read_json(Json::parse(json.empty() ? "{}" : json), stack);
    } catch (const Json::exception& error) {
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

} // namespace wildkeep::storage
