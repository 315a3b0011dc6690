#include "wildkeep/daemon/new_world.hpp"

#include "wildkeep/core/exit_status.hpp"
#include "wildkeep/daemon/installation.hpp"
#include "wildkeep/daemon/terminal.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <vector>

namespace wildkeep::daemon {

namespace {

namespace fs = std::filesystem;

/// Hidden, so that the loader passes over it. A copy, so that the hints hold in every clone of the world.
constexpr std::string_view schemas_folder = ".schemas";

/// The comment that points an editor to the schema of `file`, a path in the world. Empty if it has none.
std::string schema_hint(const fs::path& file) {
    static const std::map<std::string, std::string_view> schemas{
        {"world.toml", "world"},   {"terrain.toml", "terrain"}, {"segments", "segment"},  {"interiors", "interior"},
        {"items", "item"},         {"mobiles", "mobile"},       {"loots", "loot"},        {"drops", "drops"},
        {"npc_lists", "npc_list"}, {"spawns", "spawn"},         {"messages", "messages"}, {"scenarios", "scenario"},
        {"abilities", "ability"},  {"encounters", "encounter"}, {"biomes", "biome"},      {"landmarks", "landmark"},
        {"modifiers", "modifier"}, {"effects", "effect"},       {"classes", "class"},     {"dialogues", "dialogue"},
        {"quests", "quest"},       {"shops", "shop"},           {"recipes", "recipe"},    {"sprites", "sprite_sheet"},
        {"maps", "tiled"},
    };
    const auto found = schemas.find(file.begin()->string());
    const bool toml = file.extension() == ".toml";
    if (found == schemas.end() || (!toml && file.extension() != ".yaml")) {
        return {};
    }
    const fs::path folder = file.has_parent_path() ? fs::path{schemas_folder}.lexically_relative(file.parent_path())
                                                   : fs::path{"."} / schemas_folder;
    return fmt::format("{}{}/{}.schema.json\n",
                       toml ? "#:schema " : "# yaml-language-server: $schema=", folder.string(), found->second);
}

void copy_with_hint(const fs::path& source, const fs::path& target, const std::string& hint) {
    std::ifstream in{source, std::ios::binary};
    std::ostringstream bytes;
    bytes << in.rdbuf();
    fs::create_directories(target.parent_path());
    std::ofstream out{target, std::ios::binary};
    out << hint << bytes.view();
    out.close();
    if (!in || !out) {
        throw fs::filesystem_error{"", in ? target : source, {errno, std::generic_category()}};
    }
}

void copy_world(const fs::path& source, const fs::path& target) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{source}) {
        const fs::path file = entry.path().lexically_relative(source);
        // A world that has been served has its last publish in a hidden folder.
        if (entry.is_regular_file() && !file.string().starts_with('.')) {
            copy_with_hint(entry, target / file, schema_hint(file));
        }
    }
    for (const fs::directory_entry& entry : fs::directory_iterator{shared_path("schemas")}) {
        if (entry.is_regular_file()) {
            copy_with_hint(entry, target / schemas_folder / entry.path().filename(), "");
        }
    }
    // `init` suggests saving there, and a saved world holds password hashes.
    std::ofstream{target / ".gitignore"} << "/.data/\n";
}

/// world.toml goes last, so that a folder that was left half filled is never taken for a world.
void move_world(const fs::path& draft, const fs::path& folder) {
    const std::vector<fs::path> entries{fs::directory_iterator{draft}, {}};
    for (const fs::path& entry : entries) {
        if (entry.filename() != "world.toml") {
            fs::rename(entry, folder / entry.filename());
        }
    }
    fs::rename(draft / "world.toml", folder / "world.toml");
}

constexpr std::string_view draft_name = ".wildkeep-init";

std::string shell_word(const std::string& text) {
    const auto is_plain = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || std::string_view{"/._-"}.contains(c);
    };
    if (std::ranges::all_of(text, is_plain)) {
        return text;
    }
    std::string quoted = "'";
    for (const char c : text) {
        quoted += c == '\'' ? std::string{"'\\''"} : std::string{c};
    }
    return quoted + "'";
}

} // namespace

bool is_vacant(const fs::path& folder) {
    std::error_code error;
    if (fs::symlink_status(folder, error).type() == fs::file_type::not_found) {
        return true;
    }
    const auto may_stay = [](const std::string& name) { return name == ".git" || name == draft_name; };
    return std::ranges::all_of(document::names_in(folder, &error), may_stay) && !error;
}

Result<> make_world(const fs::path& folder, Pattern pattern) {
    const fs::path source = shared_path(pattern == Pattern::sample ? "sample" : "starter");
    std::error_code ignored;
    if (!fs::exists(source / "world.toml", ignored)) {
        return fail(Code::not_found, "{} is missing; install the share folder together with the program",
                    source.string());
    }
    if (!is_vacant(folder)) {
        return fail(Code::name_taken, "{} exists and is not an empty folder, so nothing was written", folder.string());
    }
    const fs::path draft = folder / draft_name;
    Result<> outcome;
    try {
        fs::create_directories(folder);
        fs::remove_all(draft);
        copy_world(source, draft);
        move_world(draft, folder);
    } catch (const fs::filesystem_error& error) {
        outcome = fail(Code::unavailable, "cannot make a world in {}: {}: {}", folder.string(), error.path1().string(),
                       error.code().message());
    }
    fs::remove_all(draft, ignored);
    return outcome;
}

int run_init(const InitOptions& options) {
    if (const Result<> made = make_world(options.folder, options.sample ? Pattern::sample : Pattern::starter); !made) {
        return report_failure(made.error().message);
    }
    print_plainly(stdout,
                  fmt::format("Made a world in {0}. Next:\n"
                              "  wildkeep check {0}\n"
                              "  wildkeep test {0}\n"
                              "  wildkeep account add NAME --role admin --data {1}\n"
                              "  wildkeep serve --content {0} --data {1} --guests\n"
                              "Then play at http://127.0.0.1:7777, and sign in as NAME at /editor to build.",
                              shell_word(options.folder.string()), shell_word((options.folder / ".data").string())));
    return exit_success;
}

} // namespace wildkeep::daemon
