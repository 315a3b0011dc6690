// The flags of the subcommands that work on a world's files.
#include "cli/flags/flags.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/text_file.hpp"

#include <charconv>

namespace wildkeep::cli {

namespace {

Result<std::uint64_t> parse_seed(std::string_view text) {
    std::uint64_t seed = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), seed);
    if (error != std::errc{} || stop != text.end()) {
        return fail(Code::bad_request, "\"{}\" is not a whole number from 0 to 2^64 - 1", text);
    }
    return seed;
}

Result<std::int64_t> parse_rolls(std::string_view text) {
    constexpr std::int64_t most = 1'000'000'000;
    const std::optional<std::int64_t> rolls = parse_integer(text);
    if (!rolls || *rolls < 0 || *rolls > most) {
        return fail(Code::bad_request, "\"{}\" is not a whole number from 0 to {}", text, most);
    }
    return *rolls;
}

Result<double> parse_minutes(std::string_view text) {
    constexpr int most = 10'000'000;
    const std::optional<double> minutes = parse_number(text);
    if (!minutes || *minutes < 0 || *minutes > most) {
        return fail(Code::bad_request, "\"{}\" is not a number from 0 to {}", text, most);
    }
    return *minutes;
}

void add_content(CLI::App& command, std::filesystem::path& content) {
    content = daemon::Config{}.content;
    add_path(command, "--content", "DIR", content, "The world's folder (default: content)");
}

void add_seed(CLI::App& command, std::optional<std::uint64_t>& seed) {
    add_parsed(command, "--seed", seed, parse_seed, "In place of the world's own seed")->type_name("N");
}

void add_check(CLI::App& program, Action& chosen) {
    const auto [command, options] =
        add_command<CheckOptions>(program, chosen, "check", "List every mistake in a world's files", run_check);
    add_path(*command, "world", "DIR", options->content, "The world's folder")->required();
    add_json(*command, options->json);
    command->add_flag("--strict", options->strict, "Fail on warnings too, and on players' items that would be dormant");
    add_path(*command, "--data", "DIR", options->data, "Also list what would be dormant in the world saved there");
}

void add_test(CLI::App& program, Action& chosen) {
    const auto [command, options] =
        add_command<TestOptions>(program, chosen, "test", "Run YAML scenarios, with no sockets or waiting", run_test);
    const auto store = [&scenarios = options->scenarios](const std::vector<std::string>& paths) {
        scenarios.assign(paths.begin(), paths.end());
    };
    command->add_option_function<std::vector<std::string>>("scenario", store, "Files, or folders to search")
        ->type_name("PATH")
        ->take_all()
        ->required();
    add_path(*command, "--junit", "FILE", options->junit, "Write a JUnit XML report there");
}

void add_sim(CLI::App& program, Action& chosen) {
    const auto [command, options] =
        add_command<SimOptions>(program, chosen, "sim", "Fast-forward a fresh world and report on it", run_sim);
    add_content(*command, options->content);
    add_parsed(*command, "--minutes", options->minutes, parse_minutes, "How much game time")
        ->type_name("N")
        ->required();
    add_seed(*command, options->seed);
    add_json(*command, options->json);
}

void add_loot(CLI::App& program, Action& chosen) {
    const auto [command, options] =
        add_command<LootOptions>(program, chosen, "loot", "Show the exact odds of what something drops", run_loot);
    command->add_option("name", options->name, "A mobile, a loot table or a drop script")->required();
    add_content(*command, options->content);
    add_parsed(*command, "--rolls", options->rolls, parse_rolls,
               fmt::format("How many real rolls to count beside the odds (default: {})", options->rolls))
        ->type_name("N");
    add_loot_context_flags(*command, *options);
    add_seed(*command, options->seed);
    add_json(*command, options->json);
}

void add_balance(CLI::App& program, Action& chosen) {
    const auto [command, options] = add_command<BalanceOptions>(
        program, chosen, "balance", "Show how enemies scale, and how simulated fights with them go", run_balance);
    add_content(*command, options->content);
    add_balance_flags(*command, *options);
    add_seed(*command, options->seed);
    add_json(*command, options->json);
}

void add_path_solver(CLI::App& program, Action& chosen) {
    const auto [command, options] = add_command<PathOptions>(
        program, chosen, "path", "Solve Moving AI problems with the daemon's pathfinder", run_path);
    add_path(*command, "--map", "FILE", options->map, "A .map file")->required();
    add_path(*command, "--scen", "FILE", options->scenario, "Its .scen file")->required();
    add_json(*command, options->json);
}

void add_import(CLI::App& program, Action& chosen) {
    CLI::App& formats = *program.add_subcommand("import", "Make a world from another tool's files");
    const auto add_format = [&](const std::string& name, const std::string& what, const std::string& source, auto run) {
        const auto added = add_command<ImportOptions>(formats, chosen, name, "Make a world from " + what, run);
        const auto [command, options] = added;
        const bool takes_many = name == "tiled";
        (takes_many ? command->add_option("sources", options->sources, source)->type_name("SRC")
                    : add_path(*command, "source", "SRC", options->source, source))
            ->required();
        CLI::Option* out =
            add_path(*command, "--out", "DIR", options->out, "The new world's folder")->required(!takes_many);
        CLI::Option* force =
            command->add_flag("--force", options->force, "Write there even if the folder is not empty");
        if (takes_many) {
            add_path(*command, "--into", "WORLD", options->into, "In place of --out: a world to add the maps to")
                ->excludes(out, force);
        }
        add_parsed(*command, "--encoding", options->encoding, document::parse_encoding,
                   "Of files with no byte order mark, such as windows-1252 (default: UTF-8)")
            ->type_name("NAME");
        return added;
    };
    add_format("movingai", "a Moving AI .map file", "The .map file", run_import_movingai);
    add_format("tiled", "orthogonal Tiled maps", "Maps, folders of them or .world files", run_import_tiled);
    add_format("uox3", "UOX3's regions, NPCs and loot", "dfndata, the folder that holds it, or a UOX3 checkout",
               run_import_uox3);
    const auto [command, options] = add_format("modernuo", "ModernUO's spawners",
                                               "Spawns, the folder that holds it, or a checkout", run_import_modernuo);
    command->add_option("--era", options->era, "The folder to take beside shared (default: post-uoml)")
        ->type_name("NAME");
    command->add_option("--only", options->only, "Take only the entries whose names match, as in '*Guildmaster'")
        ->type_name("PATTERN");
    add_path(*command, "--templates", "WORLD", options->templates, "A world whose creatures and items to use");
    add_format("moongate", "a Moongate root", "The root, or its templates folder", run_import_moongate);
}

} // namespace

void add_content_commands(CLI::App& program, Action& chosen) {
    add_check(program, chosen);
    add_test(program, chosen);
    add_sim(program, chosen);
    add_loot(program, chosen);
    add_balance(program, chosen);
    add_path_solver(program, chosen);
    add_import(program, chosen);
}

} // namespace wildkeep::cli
