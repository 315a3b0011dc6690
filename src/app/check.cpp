#include "wildkeep/app/subcommands.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/host/scripted_content.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::app {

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

void print_json(const content::LoadResult& result, bool ok) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().field("ok", ok).key("counts").begin_object();
    const Catalog nothing;
    for (const Count& count : counts_of(result.catalog ? *result.catalog : nothing)) {
        json.field(count.key, count.value);
    }
    json.end_object().key("diagnostics").begin_array();
    for (const content::Diagnostic& diagnostic : result.diagnostics) {
        json.begin_object()
            .field("severity", diagnostic.severity == content::Severity::error ? "error" : "warning")
            .field("file", diagnostic.file)
            .field("line", diagnostic.line)
            .field("message", diagnostic.message)
            .end_object();
    }
    json.end_array().end_object();
    fmt::print("{}\n", text);
}

void print_text(const content::LoadResult& result, bool ok) {
    for (const content::Diagnostic& diagnostic : result.diagnostics) {
        fmt::print("{}\n", content::describe(diagnostic));
    }
    if (result.catalog) {
        for (const Count& count : counts_of(*result.catalog)) {
            fmt::print("{:>7} {}\n", count.value, count.label);
        }
        if (result.catalog->skipped_regions > 0) {
            fmt::print("{:>7} regions skipped, on disabled maps\n", result.catalog->skipped_regions);
        }
    }
    const auto errors =
        std::ranges::count(result.diagnostics, content::Severity::error, &content::Diagnostic::severity);
    const auto warnings = std::ssize(result.diagnostics) - errors;
    fmt::print("{}: {} error{}, {} warning{}{}\n", ok ? "ok" : "failed", errors, errors == 1 ? "" : "s", warnings,
               warnings == 1 ? "" : "s", !ok && errors == 0 ? " (--strict allows none)" : "");
}

} // namespace

int run_check(const CheckOptions& options) {
    const ScriptedContent result = with_scripts(content::load_world(options.content));
    const bool ok = result.catalog && (!options.strict || result.diagnostics.empty());
    if (options.json) {
        print_json(result, ok);
    } else {
        print_text(result, ok);
    }
    return ok ? exit_success : exit_failure;
}

} // namespace wildkeep::app
