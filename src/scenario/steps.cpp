#include "scenario/steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace wildkeep::scenario {

namespace {

/// One step as it is being read.
struct Reading {
    document::Value value;
    document::Fields& step;
    std::string& player; ///< Whose step it is: the last to be named by `as` or `join`.
};

Checked<> join_player(Play& play, const std::string& name, std::optional<Role> role) {
    const Result<Client*> client = play.server.join(name, role);
    if (!client) {
        return mismatch(fmt::format("{} to log in", name), client.error().message);
    }
    play.players[lower_case(name)] = *client;
    return {};
}

std::string required_text(const Reading& reading, std::string_view what) {
    if (!reading.value) {
        reading.value.error("\"{}\" needs {}", reading.value.key(), what);
    }
    return reading.value.text().value_or("");
}

Run read_join(const Reading& reading) {
    reading.player = required_text(reading, "a player's name");
    std::optional<Role> role;
    if (const std::optional<std::size_t> chosen = reading.step["role"].choice({"player", "builder", "gm", "admin"})) {
        role = static_cast<Role>(*chosen);
    }
    return [name = reading.player, role](Play& play) { return join_player(play, name, role); };
}

Run read_leave(const Reading& reading) {
    return as_player(required_text(reading, "a player's name"), [](Play& play, Client& client) {
        play.server.disconnect(client);
        play.server.tick();
        return Checked<>{};
    });
}

Run read_wait(const Reading& reading) {
    if (!reading.value) {
        reading.value.error("\"wait\" needs a time, such as 2 s");
    }
    return [ticks = read_duration(reading.value).value_or(Ticks{})](Play& play) {
        play.server.run(ticks);
        return Checked<>{};
    };
}

/// Those who were connected come back by themselves, as real clients do.
Run read_restart(const Reading& reading) {
    const auto stop = static_cast<Headless::Stop>(reading.value.choice({"clean", "crash"}).value_or(0));
    return [stop, down_for = read_duration(reading.step["down"]).value_or(Ticks{})](Play& play) -> Checked<> {
        std::vector<std::string> present;
        for (const auto& [name, client] : play.players) {
            if (!client->closed) {
                present.push_back(name);
            }
        }
        if (const Result<> restarted = play.server.restart(stop, down_for); !restarted) {
            return mismatch("the server to start again", restarted.error().message);
        }
        Checked<> back;
        for (const std::string& name : present) {
            back = back ? join_player(play, name, std::nullopt) : back;
        }
        return back;
    };
}

Run read_clock(const Reading& reading) {
    required_text(reading, "a time, such as 2027-03-28 01:30");
    return [time = read_real_time(reading.value).value_or(0)](Play& play) {
        play.server.set_real_time(time);
        play.server.tick();
        return Checked<>{};
    };
}

Run read_reload(const Reading& reading) {
    return [edits = read_file_edits(reading.value), expected = ExpectedReply::read(reading.step)](Play& play) {
        const Checked<> edited = apply_edits(edits, play.server.files());
        return edited ? expected.check(play.server.console(".reload --force")) : edited;
    };
}

Run read_console(const Reading& reading) {
    return [text = required_text(reading, "a command"), expected = ExpectedReply::read(reading.step)](Play& play) {
        return expected.check(play.server.console(text));
    };
}

Run read_expect(const Reading& reading) {
    const Ticks within = read_duration(reading.step["within"]).value_or(Ticks{});
    return [within, check = read_expectations(reading.value, reading.player)](Play& play) {
        play.server.run_until([&] { return check(play).has_value(); }, within);
        return check(play);
    };
}

struct ServerStep {
    std::string_view verb;
    Run (*read)(const Reading&);
};

constexpr std::array<ServerStep, 10> server_steps{
    {{"join", read_join},
     {"leave", read_leave},
     {"wait", read_wait},
     {"clock", read_clock},
     {"restart", read_restart},
     {"reload", read_reload},
     {"console", read_console},
     {"grant", [](const Reading& reading) { return read_grant(reading.value, reading.step); }},
     {"service_call", [](const Reading& reading) { return read_service_call(reading.value, reading.step); }},
     {"expect", read_expect}}};

Run read_verb(std::string_view verb, const Reading& reading) {
    if (const auto* step = std::ranges::find(server_steps, verb, &ServerStep::verb); step != server_steps.end()) {
        return step->read(reading);
    }
    if (reading.player.empty()) {
        reading.value.error("\"{}\" needs a player, and none has joined yet", verb);
    }
    return as_player(reading.player, read_act(verb, reading.value, reading.step));
}

/// A bare word, such as `- enter`, is that step with no value.
document::Node as_table(const document::Node& step) {
    if (step.kind != document::Node::Kind::string) {
        return step;
    }
    return {
        .kind = document::Node::Kind::table, .line = step.line, .children = {{.line = step.line, .key = step.text}}};
}

std::optional<Step> read_step(const document::Value& element, std::string& player) {
    const document::Node table = as_table(*element.node());
    document::Fields fields{document::Value{table, element.report()}};
    std::vector<std::string_view> verbs = act_names();
    std::ranges::transform(server_steps, std::back_inserter(verbs), &ServerStep::verb);

    std::vector<std::string_view> given;
    std::ranges::copy_if(verbs, std::back_inserter(given),
                         [&](std::string_view verb) { return table.find(verb) != nullptr; });
    if (given.size() > 1) {
        element.error("a step does one thing, and this has {}; start each with a dash", fmt::join(given, " and "));
        return std::nullopt;
    }
    if (given.empty()) {
        std::string hint;
        for (const document::Node& member : table.children) {
            hint = hint.empty() ? did_you_mean(member.key, verbs) : hint;
        }
        element.error("this step does nothing{}",
                      hint.empty() ? fmt::format("; use one of {}", fmt::join(verbs, ", ")) : hint);
        return std::nullopt;
    }
    player = fields["as"].text().value_or(player);
    Step step{element.line(), given.front(), read_verb(given.front(), {fields[given.front()], fields, player})};
    step.is_to_fail = table.find("fails") != nullptr;
    fields.finish();
    return step;
}

} // namespace

std::vector<Step> read_steps(const document::Value& list) {
    std::vector<Step> steps;
    std::string player;
    for (const document::Value& element : list.list()) {
        if (std::optional<Step> step = read_step(element, player)) {
            steps.push_back(std::move(*step));
        }
    }
    return steps;
}

FileEdits read_file_edits(const document::Value& table) {
    FileEdits edits;
    for (const document::Value& file : table.members()) {
        edits[std::string{file.key()}] = file.text();
    }
    return edits;
}

Checked<> apply_edits(const FileEdits& edits, content::SourceFiles& files) {
    for (const auto& [path, text] : edits) {
        if (text) {
            files[path] = *text;
        } else if (files.erase(path) == 0) {
            return mismatch(fmt::format("the file {} to remove", path), "the world has no such file");
        }
    }
    return {};
}

} // namespace wildkeep::scenario
