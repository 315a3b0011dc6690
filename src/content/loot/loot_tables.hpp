// Compiles drop scripts and [[loot]] tables to the catalog's one model of loot.
#pragma once

#include "content/loading.hpp"

#include <span>

namespace wildkeep::content {

class LootTables {
public:
    /// Reads loots/ and drops/ into the catalog. Needs the ids of items.
    explicit LootTables(Loading& loading);

    /// A template's [drop_table].
    std::vector<LootGroup> read_drop_table(const Value& table);

    /// A template's `loot`: one group that rolls each of the tables, or none.
    std::vector<LootGroup> read_table_ids(const Value& list);

    /// Reports it, and gives false, if one roll of the groups could take more work than the limit.
    [[nodiscard]] bool check_work(std::span<const LootGroup> groups, const Value& where) const;

private:
    struct Entry {
        LootEntry loot;
        bool splices = false; ///< A bare "!name".
        Value where;
    };

    struct Group {
        LootGroup::Kind kind = LootGroup::Kind::any;
        bool weighted = false; ///< By weights rather than by chances.
        std::vector<Entry> entries;
    };

    struct Script {
        std::vector<Group> groups;
        bool flat = false;
    };

    struct Compiled {
        std::vector<LootGroup> groups;
        bool flat = false;
        std::int64_t work = 0;
    };

    std::vector<Definition> declare();
    Script read_weighted_table(const Definition& definition);
    Script read_drop_file(const Definition& definition);
    Script read_drops(const Value& drops);
    Group read_group(const Value& list);
    void read_entry(const Value& element, Group& group);
    void read_line(const Value& line, LootEntry loot, Group& group);
    bool splice(const Entry& macro, const LootGroup& from, LootGroup& into) const;
    [[nodiscard]] std::vector<LootGroup> compile(const Script& script) const;
    [[nodiscard]] std::int64_t work_of(std::span<const LootGroup> groups) const;
    [[nodiscard]] const Compiled& compiled(ContentId table) const;

    Loading* loading_;
    std::vector<Compiled> compiled_; ///< By Names::index_of.
};

} // namespace wildkeep::content
