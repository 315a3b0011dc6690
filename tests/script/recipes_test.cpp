// The recipes at the top of docs/scripting.md, each put into the sample world as it is printed.
#include "script/stage.hpp"
#include "support/files.hpp"
#include "wildkeep/content/load.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

/// By the path in the comment that each begins with.
SourceFiles recipes() {
    const std::string manual = read_bytes(source_dir() / "docs/scripting.md");
    std::string_view rest = manual;
    take_until(rest, "\n## Recipes\n");
    SourceFiles files;
    for (rest = take_until(rest, "\n## "); take_until(rest, "```lua\n-- "), !rest.empty();) {
        const std::string path{take_until(rest, "\n")};
        files[path] = take_until(rest, "```");
    }
    return files;
}

struct SampleWorld {
    SampleWorld() {
        document::Diagnostics diagnostics;
        SourceFiles files = *content::read_world_files(source_dir() / "content", diagnostics);
        files.merge(recipes());
        server = *Headless::start(files);
        ada = *server->join("ada", Role::admin);
        bo = *server->join("bo");
    }

    std::string type(Client* player, std::string_view text) const { return describe(server->command(*player, text)); }

    std::unique_ptr<Headless> server;
    Client* ada = nullptr;
    Client* bo = nullptr;
};

} // namespace

TEST_CASE("each recipe of the manual does what it says") {
    const std::map<std::string, std::function<void(SampleWorld&)>> trials{
        {"scripts/rules/frost.lua",
         [](SampleWorld& sample) {
             CHECK(sample.type(sample.ada, "frost") == "forbidden: You need 10 mana.");
             sample.type(sample.ada, "touch mage");
             CHECK_THAT(sample.type(sample.ada, ".spawn warden"), mentions("Warden"));
             CHECK(sample.type(sample.ada, "frost") == "forbidden: No foe is near enough.");
             sample.type(sample.ada, ".spawn old_gnarl");
             CHECK(sample.type(sample.ada, "frost") == "ok");
             CHECK_THAT(sample.type(sample.ada, "look gnarl"), mentions("155") && mentions("Chill"));
         }},
        {"scripts/rules/criticals.lua",
         [](SampleWorld& sample) {
             sample.type(sample.ada, ".spawn old_gnarl");
             const EntityId gnarl = sample.ada->sees("old_gnarl", sample.server->now()).front().id;
             sample.type(sample.ada, fmt::format(".effect #{} chill", std::to_underlying(gnarl)));
             sample.type(sample.ada, ".class ada warrior");
             sample.type(sample.ada, "attack gnarl");
             const std::int32_t lost = 160 - sample.server->host().world().entities.find<Npc>(gnarl)->health;
             CHECK((lost >= 4 && lost % 2 == 0));
         }},
        {"scripts/rules/pay.lua",
         [](SampleWorld& sample) {
             sample.type(sample.ada, ".give gold 10");
             CHECK(sample.type(sample.ada, "pay bo 7") == "ok");
             CHECK_THAT(sample.type(sample.ada, "pay bo 7"), mentions("does not have"));
             CHECK(sample.bo->carries("gold") == 7);
             CHECK(sample.type(sample.ada, "stash") == "ok: Your vault holds 3 gold.");
         }},
        {"scripts/rules/hunters.lua",
         [](SampleWorld& sample) {
             sample.type(sample.ada, ".spawn hen");
             sample.type(sample.ada, "attack hen");
             sample.server->run(10s);
             CHECK(has_heard(*sample.bo, "ada is the first to kill a"));
             CHECK(sample.type(sample.bo, "hunters") == "ok: Best hunters\nada: 1");
         }},
        {"scripts/rules/market.lua",
         [](SampleWorld& sample) {
             sample.server->set_real_time(Headless::usual_real_time + std::int64_t{3} * 24 * 3600);
             sample.server->run(1s);
             CHECK(has_heard(*sample.bo, "Market day, 2025-01-04"));
             CHECK(sample.server->host().world().tables.doors.at(ContentId{"garden-gate"}).state == DoorState::open);
             CHECK_THAT(sample.type(sample.bo, "look"), mentions("20 x Apple"));
         }},
        {"scripts/rules/friends.lua",
         [](SampleWorld& sample) {
             CHECK(sample.type(sample.ada, "call online") ==
                   R"(ok: [{"level":1,"name":"ada"},{"level":1,"name":"bo"}])");
             sample.server->disconnect(*sample.bo);
             sample.server->run(1s);
             CHECK(sample.ada->received.find("left")->second == R"({"name":"bo"})");
         }},
    };
    for (const auto& [path, text] : recipes()) {
        CAPTURE(path);
        SampleWorld sample;
        trials.at(path)(sample);
    }
    CHECK(recipes().size() == trials.size());
}
