#include "wildkeep/scenario/scenario.hpp"

#include "scenario/steps.hpp"

#include <limits>
#include <ranges>

namespace wildkeep::scenario {

namespace {

namespace fs = std::filesystem;

struct Script {
    std::optional<fs::path> folder;
    FileEdits files;
    HostOptions options;
    std::int64_t real_time = 0;
    std::vector<Step> steps;
    std::vector<std::string> expected_errors; ///< Parts of scripts' errors.
};

std::optional<fs::path> enclosing_world(const fs::path& file) {
    std::error_code ignored;
    for (fs::path folder = fs::weakly_canonical(fs::absolute(file), ignored); folder.has_relative_path();) {
        folder = folder.parent_path();
        for (const char* name : {"world.toml", "world.yaml", "world.yml", "world.json"}) {
            if (fs::exists(folder / name, ignored)) {
                return folder;
            }
        }
    }
    return std::nullopt;
}

Script read_script(const document::Value& root, const fs::path& file, Verdict& verdict) {
    document::Fields fields{root};
    verdict.name = plain_text(fields["name"].text().value_or(verdict.name));
    Script script{.files = read_file_edits(fields["files"]), .steps = read_steps(fields.require("steps"))};
    script.options.seed = fields["seed"].integer(0, std::numeric_limits<std::int64_t>::max());
    script.real_time = read_real_time(fields["clock"]).value_or(Headless::usual_real_time);
    for (const document::Value& part : fields["script_errors"].list()) {
        script.expected_errors.push_back(part.text().value_or(""));
    }
    if (const std::optional<std::string> folder = fields["content"].text()) {
        script.folder = file.parent_path() / *folder;
    } else if (!script.files.contains("world.toml")) {
        script.folder = enclosing_world(file);
        if (!script.folder) {
            root.error("there is no world.toml in a folder above this file; name the world's folder with \"content\"");
        }
    }
    if (fields.finish() && root.peek("steps").node()->children.empty()) {
        root.error("there are no steps, so this could never fail");
    }
    return script;
}

/// Each line made plain, and indented after the first.
std::string plain_lines(std::string_view text, std::string_view indent) {
    std::string lines;
    for (const auto line : std::views::split(text, '\n')) {
        lines += lines.empty() ? "" : fmt::format("\n{}", indent);
        lines += plain_text(std::string_view{line.begin(), line.end()});
    }
    return lines;
}

Result<std::unique_ptr<Headless>> start_server(const Script& script) {
    document::Diagnostics diagnostics;
    std::optional<content::SourceFiles> files =
        script.folder ? content::read_world_files(*script.folder, diagnostics) : content::SourceFiles{};
    if (!files) {
        return fail(Code::bad_request, "{}", describe_all(diagnostics));
    }
    if (const Checked<> edited = apply_edits(script.files, *files); !edited) {
        return fail(Code::bad_request, "Expected {}, but {}.", edited.error().expected, edited.error().actual);
    }
    return Headless::start(std::move(*files), script.options, script.real_time);
}

/// Strikes off in `unseen` the declared errors that are among `errors`, and fails for one that nothing accounts for.
Checked<> check_script_errors(const Script& script, const Step& step, const std::vector<std::string>& errors,
                              std::vector<std::string>& unseen) {
    for (const std::string& error : errors) {
        const auto is_in_error = [&](const std::string& part) { return error.contains(part); };
        std::erase_if(unseen, is_in_error);
        if (!step.is_to_fail && std::ranges::none_of(script.expected_errors, is_in_error)) {
            return mismatch("no error in a script", error);
        }
    }
    return {};
}

void play_steps(const Script& script, Headless& server, Verdict& verdict) {
    Play play{server, {}};
    ScriptOutput output;
    std::vector<std::string> unseen = script.expected_errors;
    server.after_tick = [&] {
        ++verdict.ticks;
        output.gather(server.host().world());
    };
    for (std::size_t i = 0; i < script.steps.size(); ++i) {
        const Step& step = script.steps[i];
        const Checked<> result = step.run(play);
        // A script's error is the likelier cause of whatever else went wrong.
        Checked<> held = check_script_errors(script, step, std::exchange(output.errors, {}), unseen);
        held = held ? result : held;
        if (held && i + 1 == script.steps.size() && !unseen.empty()) {
            held = mismatch(fmt::format("a script's error that says \"{}\"", unseen.front()), "there was none");
        }
        if (!held) {
            constexpr std::string_view indent = "            ";
            verdict.kind = Verdict::Kind::failed;
            verdict.detail =
                fmt::format("{}:{}: step {} ({}) failed at tick {}\n  expected: {}\n  actual:   {}", verdict.file,
                            step.line, i + 1, step.verb, server.now(), plain_lines(held.error().expected, indent),
                            plain_lines(held.error().actual, indent));
            for (const std::string& line : output.log) {
                verdict.detail += "\n  logged:   " + line;
            }
            return;
        }
    }
}

Result<> read_and_play(const fs::path& file, Verdict& verdict) {
    document::Diagnostics diagnostics;
    const document::Report report{file.string(), diagnostics};
    const std::optional<document::Node> root = document::read_document(file, report);
    const Script script = root ? read_script({*root, report}, file, verdict) : Script{};
    if (document::has_errors(diagnostics)) {
        document::sort_diagnostics(diagnostics);
        return fail(Code::bad_request, "{}", describe_all(diagnostics));
    }
    const std::unique_ptr<Headless> server = TRY(start_server(script));
    play_steps(script, *server, verdict);
    return {};
}

} // namespace

Verdict run_scenario(const fs::path& file) {
    const auto started = std::chrono::steady_clock::now();
    Verdict verdict{.file = plain_text(file.string()), .name = plain_text(file.stem().string())};
    if (const Result<> played = read_and_play(file, verdict); !played) {
        verdict.kind = Verdict::Kind::broken;
        verdict.detail = plain_lines(played.error().message, "");
    }
    verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return verdict;
}

} // namespace wildkeep::scenario
