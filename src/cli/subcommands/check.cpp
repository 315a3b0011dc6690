#include "wildkeep/cli/subcommands.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/daemon/terminal.hpp"
#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/world/dormant.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::cli {

namespace {

struct Count {
    std::string_view key;
    std::string_view label;
    std::int64_t value = 0;
};

std::int64_t capacity_of(const Definitions<SpawnRegion>& regions) {
    std::int64_t capacity = 0;
    for (const SpawnRegion& region : regions) {
        capacity += region.max;
    }
    return capacity;
}

auto counts_of(const Catalog& catalog) {
    return std::array{
        Count{"items", "items", std::ssize(catalog.items)},
        Count{"mobiles", "mobiles", std::ssize(catalog.mobiles)},
        Count{"npc_lists", "NPC lists", std::ssize(catalog.npc_lists)},
        Count{"item_spawns", "item spawns", std::ssize(catalog.item_spawns)},
        Count{"npc_regions", "NPC regions", std::ssize(catalog.npc_regions)},
        Count{"npc_capacity", "NPCs at most", capacity_of(catalog.npc_regions)},
        Count{"item_regions", "item regions", std::ssize(catalog.item_regions)},
        Count{"item_capacity", "items in regions at most", capacity_of(catalog.item_regions)},
    };
}

using DormantList = std::vector<DormantGroup>;

Result<DormantList> find_dormant(const Catalog& catalog, const std::filesystem::path& data) {
    const std::unique_ptr<Store> store = TRY(sqlite::open_read_only(data));
    const std::optional<Snapshot> saved = TRY(store->load_world());
    DormantCensus census{catalog};
    if (saved) {
        census.add(*saved);
    }
    for (std::optional<EntityId> after = EntityId::none; after;) {
        const CharacterPage page = TRY(store->find_carriers(std::nullopt, *after));
        for (const Character& character : page.characters) {
            census.add(character);
        }
        after = page.resume_after;
    }
    return census.groups();
}

std::int64_t stranded_in(const DormantList& dormant) {
    std::int64_t stacks = 0;
    for (const DormantGroup& group : dormant) {
        stacks += group.players;
    }
    return stacks;
}

void write_dormant(JsonWriter& json, const DormantList& dormant) {
    json.key("dormant").begin_array();
    for (const DormantGroup& group : dormant) {
        json.begin_object().field("what", group.what).field("kind", group.kind).field("id", group.id.text());
        json.field("count", group.count).field("players", group.players).list("carriers", group.carriers).end_object();
    }
    json.end_array();
}

void print_dormant(const DormantList& dormant) {
    fmt::print("{}\n", dormant.empty() ? "Nothing that is saved would be dormant." : "These would be dormant:");
    for (const DormantGroup& group : dormant) {
        daemon::print_plainly(stdout, "  " + describe(group, /*in_detail=*/true));
    }
    if (const std::int64_t stranded = stranded_in(dormant); stranded > 0) {
        fmt::print("Players own {} of them. A reload that strands any needs --force.\n", stranded);
    }
}

void print_json(const content::LoadResult& result, const std::optional<DormantList>& dormant, bool ok) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("ok", ok).key("counts").begin_object();
    const Catalog nothing;
    for (const Count& count : counts_of(result.catalog ? *result.catalog : nothing)) {
        json.field(count.key, count.value);
    }
    json.end_object().key("diagnostics").begin_array();
    for (const document::Diagnostic& diagnostic : result.diagnostics) {
        json.begin_object()
            .field("severity", diagnostic.severity == document::Severity::error ? "error" : "warning")
            .field("file", diagnostic.file)
            .field("line", diagnostic.line)
            .field("message", diagnostic.message)
            .end_object();
    }
    json.end_array();
    if (dormant) {
        write_dormant(json, *dormant);
    }
    json.end_object();
    fmt::print("{}\n", text);
}

void print_text(const content::LoadResult& result, const std::optional<DormantList>& dormant, bool ok) {
    for (const document::Diagnostic& diagnostic : result.diagnostics) {
        fmt::print("{}\n", document::describe(diagnostic));
    }
    if (result.catalog) {
        for (const Count& count : counts_of(*result.catalog)) {
            fmt::print("{:>7} {}\n", count.value, count.label);
        }
        if (result.catalog->skipped_regions > 0) {
            fmt::print("{:>7} regions skipped, on disabled maps\n", result.catalog->skipped_regions);
        }
    }
    if (dormant) {
        print_dormant(*dormant);
    }
    const auto errors =
        std::ranges::count(result.diagnostics, document::Severity::error, &document::Diagnostic::severity);
    const auto warnings = std::ssize(result.diagnostics) - errors;
    const std::string_view strictness =
        warnings > 0 ? " (--strict allows none)" : " (--strict allows no player's item to be dormant)";
    fmt::print("{}: {} error{}, {} warning{}{}\n", ok ? "ok" : "failed", errors, errors == 1 ? "" : "s", warnings,
               warnings == 1 ? "" : "s", !ok && errors == 0 ? strictness : "");
}

} // namespace

Result<int> run_check(const CheckOptions& options) {
    const ScriptedContent result = with_scripts(content::load_world(options.content));
    std::optional<DormantList> dormant;
    if (result.catalog && options.data) {
        dormant = TRY(find_dormant(*result.catalog, *options.data));
    }
    const bool spotless = result.diagnostics.empty() && (!dormant || stranded_in(*dormant) == 0);
    const bool ok = result.catalog && (!options.strict || spotless);
    if (options.json) {
        print_json(result, dormant, ok);
    } else {
        print_text(result, dormant, ok);
    }
    return ok ? exit_success : exit_failure;
}

} // namespace wildkeep::cli
