#include "content/loot/loot_tables.hpp"

#include "content/dependencies.hpp"
#include "content/loot/drop_entry.hpp"
#include "content/loot/loot_settings.hpp"
#include "content/values.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

/// The most entries that one roll may have to look at, those of nested tables included.
constexpr std::int64_t max_roll_work = 100'000;

constexpr std::size_t max_table_size = 10'000;
constexpr std::int64_t max_weight = 1'000'000'000;

using Conditions = decltype(LootEntry::conditions);

Conditions read_entry_conditions(Fields& fields) {
    LootCondition condition = read_loot_condition(fields);
    return condition.empty() ? Conditions{} : Conditions{std::make_shared<const LootCondition>(std::move(condition))};
}

} // namespace

LootTables::LootTables(Loading& loading) : loading_(&loading) {
    const std::vector<Definition> definitions = declare();
    std::vector<Script> scripts;
    std::vector<std::vector<Dependency>> dependencies;
    for (const Definition& definition : definitions) {
        scripts.push_back(definition.named_by_file ? read_drop_file(definition) : read_weighted_table(definition));
        dependencies.emplace_back();
        for (const Group& group : scripts.back().groups) {
            for (const Entry& entry : group.entries) {
                if (entry.loot.table) {
                    dependencies.back().push_back({loading.loot_tables.index_of(entry.loot.table), entry.where});
                }
            }
        }
    }

    // A table that has had an error stays empty, so those that use it have none.
    compiled_.resize(definitions.size());
    for (const auto [index, sound] : dependency_order(definitions, dependencies, "nested loot tables")) {
        std::vector<LootGroup> groups = sound ? compile(scripts[index]) : std::vector<LootGroup>{};
        if (check_work(groups, definitions[index].table)) {
            const std::int64_t work = work_of(groups);
            compiled_[index] = {.groups = std::move(groups), .flat = scripts[index].flat, .work = work};
        }
    }
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        loading.catalog.loot_tables.add({.id = definitions[index].id, .loot = {.groups = compiled_[index].groups}});
    }
}

std::vector<LootGroup> LootTables::read_drop_table(const Value& table) {
    Fields fields{table};
    const Script script = read_drops(fields.require("drops"));
    fields.finish();
    return compile(script);
}

std::vector<LootGroup> LootTables::read_table_ids(const Value& list) {
    LootGroup group;
    for (const ContentId table : loading_->loot_tables.resolve_all(list)) {
        group.entries.push_back({.table = table});
    }
    return group.entries.empty() ? std::vector<LootGroup>{} : std::vector{group};
}

bool LootTables::check_work(std::span<const LootGroup> groups, const Value& where) const {
    if (work_of(groups) <= max_roll_work) {
        return true;
    }
    where.error("one roll of this loot could go through more than the limit of {} entries; roll its nested tables "
                "fewer times",
                max_roll_work);
    return false;
}

std::vector<Definition> LootTables::declare() {
    Names& names = loading_->loot_tables;
    std::vector<Definition> definitions;
    for (const ParsedFile* file : loading_->files_of(FileKind::loot)) {
        declare_list(*file, "loot", Severity::warning, names, definitions);
    }
    for (const ParsedFile* file : loading_->files_of(FileKind::drops)) {
        definitions.push_back({.id = names.declare_file(file->value()), .table = file->value(), .named_by_file = true});
    }
    put_nameless_last(definitions);
    return definitions;
}

LootTables::Script LootTables::read_weighted_table(const Definition& definition) {
    Fields fields{definition.table, definition.unknown_keys};
    fields.require("id");
    fields["comment"];
    Group group{.kind = LootGroup::Kind::one, .weighted = true};
    for (const Value& table : fields.require("entries").list()) {
        Fields entry{table, definition.unknown_keys};
        const Value item = entry["item_id"];
        const Value nested = entry["loot_template_id"];
        if (item && nested) {
            table.error(R"(an entry has both "item_id" and "loot_template_id"; give one of them, or neither)");
        }
        const LootEntry loot{.item = loading_->items.resolve(item),
                             .table = loading_->loot_tables.resolve(nested),
                             .weight = static_cast<std::uint64_t>(entry["weight"].integer(1, max_weight).value_or(1)),
                             .amount = read_range(entry["amount"]).value_or(Range{}),
                             .conditions = read_entry_conditions(entry)};
        entry["comment"];
        entry.finish();
        group.entries.push_back({.loot = loot, .where = nested ? nested : table});
    }
    fields.finish();
    return {.groups = {std::move(group)}};
}

LootTables::Script LootTables::read_drop_file(const Definition& definition) {
    Fields fields{definition.table};
    fields["id"]; // a script goes by its file's name
    Script script = read_drops(fields.require("drops"));
    fields.finish();
    return script;
}

LootTables::Script LootTables::read_drops(const Value& drops) {
    const std::vector<Value> elements = drops.list();
    const auto is_group = [](const Value& element) { return element.is(Node::Kind::list); };
    Script script{.flat = std::ranges::none_of(elements, is_group)};
    if (script.flat) {
        script.groups.emplace_back();
    }
    for (const Value& element : elements) {
        if (script.flat) {
            read_entry(element, script.groups.front());
        } else if (is_group(element)) {
            script.groups.push_back(read_group(element));
        } else {
            element.error(R"("drops" mixes groups and entries; put this entry in a group: ["any", ...])");
        }
    }
    return script;
}

LootTables::Group LootTables::read_group(const Value& list) {
    const std::vector<Value> elements = list.list();
    const std::string kind = elements.empty() ? "" : lower_case(trimmed(elements.front().node()->text));
    if (kind != "any" && kind != "one") {
        list.error(R"(a group must start with "any" or "one", not {})", in_quotes(kind));
    }
    Group group{.kind = kind == "one" ? LootGroup::Kind::one : LootGroup::Kind::any};
    for (std::size_t index = 1; index < elements.size(); ++index) {
        read_entry(elements[index], group);
    }
    return group;
}

void LootTables::read_entry(const Value& element, Group& group) {
    if (!element.is(Node::Kind::table)) {
        read_line(element, {}, group);
        return;
    }
    Fields fields{element};
    const Value line = fields.require("drop");
    Conditions conditions = read_entry_conditions(fields);
    fields.finish();
    if (line) {
        read_line(line, {.conditions = std::move(conditions)}, group);
    }
}

void LootTables::read_line(const Value& line, LootEntry loot, Group& group) {
    if (!line.is(Node::Kind::string)) {
        line.must_be("text such as \"gold, 50, 1-3\"");
        return;
    }
    const std::string& text = line.node()->text;
    if (text == "any" || text == "one") {
        line.error(R"("{0}" starts a group, which is a list of its own: drops = [["{0}", ...], ...])", text);
        return;
    }
    const std::expected<DropEntry, std::string> entry = parse_drop_entry(text);
    if (!entry) {
        line.error("bad drop entry {}: {}", in_quotes(text), entry.error());
        return;
    }
    loot.weight = entry->chance.value_or(certain);
    loot.amount = entry->amount;
    if (entry->is_table) {
        loot.table = loading_->loot_tables.resolve(entry->name, line);
    } else {
        loot.item = loading_->items.resolve(entry->name, line);
    }
    group.entries.push_back({.loot = loot, .splices = loot.table && !entry->chance, .where = line});
}

bool LootTables::splice(const Entry& macro, const LootGroup& from, LootGroup& into) const {
    const Conditions& outer = macro.loot.conditions;
    std::size_t copies = 0;
    for (const LootEntry& entry : from.entries) {
        copies += 1 + entry.conditions.size() + outer.size();
    }
    if (!loading_->allow_copies(copies, macro.where)) {
        return false;
    }
    for (const LootEntry& entry : from.entries) {
        Conditions& conditions = into.entries.emplace_back(entry).conditions;
        conditions.insert(conditions.end(), outer.begin(), outer.end());
    }
    return true;
}

std::vector<LootGroup> LootTables::compile(const Script& script) const {
    std::vector<LootGroup> groups;
    std::size_t size = 0;
    for (const Group& source : script.groups) {
        LootGroup group{.kind = source.kind, .out_of = source.weighted ? 1 : certain};
        for (const Entry& entry : source.entries) {
            if (!entry.splices || !compiled(entry.loot.table).flat) {
                group.entries.push_back(entry.loot);
            } else if (const std::vector<LootGroup>& flat = compiled(entry.loot.table).groups; !flat.empty()) {
                if (!splice(entry, flat.front(), group)) {
                    return {};
                }
            }
            if (size + group.entries.size() > max_table_size) {
                entry.where.error("with its macros expanded, this table has more than the limit of {} entries",
                                  max_table_size);
                return {};
            }
        }
        std::uint64_t total = 0;
        bool conditional = false;
        for (const LootEntry& entry : group.entries) {
            total += entry.weight;
            conditional = conditional || !entry.conditions.empty();
        }
        if (group.kind == LootGroup::Kind::one) {
            group.least_out_of = conditional ? group.out_of : 0;
            group.out_of = std::max(group.out_of, total);
        }
        size += group.entries.size();
        if (!group.entries.empty()) {
            groups.push_back(std::move(group));
        }
    }
    return groups;
}

std::int64_t LootTables::work_of(std::span<const LootGroup> groups) const {
    std::int64_t work = 0;
    for (const LootGroup& group : groups) {
        std::int64_t nested = 0;
        for (const LootEntry& entry : group.entries) {
            // Even an empty table takes a step each time that it is rolled.
            const std::int64_t each = entry.table ? std::max<std::int64_t>(compiled(entry.table).work, 1) : 0;
            const std::int64_t rolls = std::min(each * entry.amount.max, max_roll_work);
            nested = group.kind == LootGroup::Kind::one ? std::max(nested, rolls) : nested + rolls;
            work += std::ssize(entry.conditions);
        }
        work += nested + std::ssize(group.entries);
    }
    return work;
}

const LootTables::Compiled& LootTables::compiled(ContentId table) const {
    return compiled_[loading_->loot_tables.index_of(table)];
}

} // namespace wildkeep::content
