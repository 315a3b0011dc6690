#include "script/stage.hpp"

namespace wildkeep::test {

SourceFiles with_imps(SourceFiles files) {
    files.emplace(
        "mobiles/imp.toml",
        R"(mobile = [{ id = "imp", name = "an imp", script_id = "imp", hits = 12, damage = 1, props = { mood = "sly" } }])");
    files.emplace("items/charm.toml",
                  R"(item = [{ id = "charm", name = "Charm", script_id = "charm", props = { power = 3 } }])");
    files.emplace("scripts/imp.lua", "return {}");
    files.emplace("scripts/charm.lua", "return {}");
    return files;
}

SourceFiles::value_type trial(std::string_view body) {
    return {"scripts/rules/trial.lua",
            fmt::format("local function run(me, text)\n{}\nend\n"
                        "return {{ commands = {{ try = {{ usage = '[TEXT...]', help = 'Tries.', run = run }} }} }}",
                        body)};
}

Stage::Stage(SourceFiles files) : game(with_imps(std::move(files))) {
    game->after_tick = [this] {
        for (const Event& event : game.world().events) {
            if (const auto* failure = std::get_if<event::ScriptFailed>(&event)) {
                failures.push_back(failure->report);
            }
        }
    };
    player_ = &game.join("ada");
}

std::string Stage::run(std::string_view body) {
    game.reload({trial(body)});
    failures.clear();
    const Reply reply = game->command(*player_, "try");
    if (!failures.empty()) {
        return failures.front();
    }
    return reply.ok ? reply.text : describe(reply);
}

std::string Stage::show(std::string_view values, std::string_view preparation) {
    return run(fmt::format("{} local all = table.pack({})\n"
                           "for i = 1, all.n do all[i] = tostring(all[i]) end return table.concat(all, ' ')",
                           preparation, values));
}

void Stage::restart(Headless::Stop stop) {
    game.restart(stop);
    player_ = &game.join("ada");
}

} // namespace wildkeep::test
