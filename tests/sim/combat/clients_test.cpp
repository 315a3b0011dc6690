// Abilities as players and scripts reach them: through the real host.
#include "sim/combat/arena.hpp"

#include <spdlog/spdlog.h>

namespace wildkeep::test {
namespace {

constexpr std::string_view bolt_abilities = R"(
[[ability]]
id = "test"
name = "Fire Bolt"
range = 12
damage = 7
cooldown = 60
timeline = [{ tick = 3, projectile = {} }]

[[ability]]
id = "howl"
range = 12
damage = 30
cooldown = 3000
)";

constexpr std::string_view bolt_mobiles = R"(
mobile = [
  { id = "post", hits = 100, damage = 0, role = "sentry" },
  { id = "hound", base_id = "post", script_id = "hound", hostile = true, abilities = ["howl"] },
]
)";

SourceFiles bolt_files(std::string_view hound = "return {}") {
    SourceFiles files = arena_files(bolt_abilities, bolt_mobiles);
    files["scripts/hound.lua"] = hound;
    return files;
}

class Range {
public:
    explicit Range(const SourceFiles& files = bolt_files()) {
        spdlog::set_level(spdlog::level::off);
        Result<std::unique_ptr<Headless>> started = Headless::start(files, {});
        INFO((started ? "" : started.error().message));
        REQUIRE(started.has_value());
        server_ = std::move(*started);
    }

    Headless* operator->() { return server_.get(); }

    Client& join(const std::string& name, std::string_view place) {
        Client& client = **server_->join(name, Role::admin);
        REQUIRE(type(client, fmt::format(".tp {}", place)).ok);
        return client;
    }

    Reply type(Client& client, std::string_view text) { return server_->command(client, text); }

    const Actor& actor(EntityId id) { return *server_->host().world().entities.find<Actor>(id); }
    const Npc& npc() { return *server_->host().world().entities.all<Npc>().front(); }

private:
    std::unique_ptr<Headless> server_;
};

TEST_CASE("a typed cast goes at a name or a point, by the ability's id, name or beginning") {
    Range range;
    Client& ada = range.join("ada", "100.5 100.5");
    REQUIRE(range.type(ada, ".spawn post").ok);
    REQUIRE(range.type(ada, ".tp 94.5 100.5").ok);
    const std::string typed =
        GENERATE("cast test post", "cast fi post", "cast \"fire bolt\" post", "cast test 104 100.5");
    CAPTURE(typed);
    CHECK(range.type(ada, typed).text == "You use Fire Bolt.");
    CHECK_THAT(range.type(ada, "abilities").text, mentions("Fire Bolt (cast test): 12 m, ready in "));
    CHECK(range.type(ada, typed).code == "rate_limited");
    CHECK(range->run_until([&] { return range.npc().health == 93; }, 2s));
    CHECK(range.type(ada, "cast howl post").code == "not_found");
}

TEST_CASE("a typed attack reaches another player only on a pvp map") {
    Range range;
    const std::string map = GENERATE("field", "town");
    Client& ada = range.join("ada", "30.5 30.5 " + map);
    const Client& bo = range.join("bob", "34.5 30.5 " + map);
    CHECK(range.type(ada, "attack bob").code == (map == "field" ? "" : "forbidden"));
    range->run(5s);
    CHECK((range.actor(bo.self).health < 100) == (map == "field"));
}

TEST_CASE("a script with on_fight chooses its NPC's abilities, and is told why one fails") {
    Range range{bolt_files(R"(return { on_fight = function(self, target)
      if self:cooldown('test') == 0 then
        self:cast('test', target)
      elseif not self:prop('told') then
        self:set_prop('told', true)
        target:tell(select(2, self:cast('test', target)))
      end
    end })")};
    Client& ada = range.join("ada", "100.5 100.5");
    REQUIRE(range.type(ada, ".spawn hound").ok);
    CHECK(range->run_until([&] { return has_heard(ada, "Fire Bolt is ready again in 2 s."); }, 2s));
    // One bolt, and never the howl that it would choose by itself.
    CHECK(range.actor(ada.self).health == 93);
}

TEST_CASE("without on_fight a scripted NPC uses its own abilities") {
    Range range;
    Client& ada = range.join("ada", "100.5 100.5");
    REQUIRE(range.type(ada, ".spawn hound").ok);
    CHECK(range->run_until([&] { return range.actor(ada.self).health == 70; }, 2s));
}

} // namespace
} // namespace wildkeep::test
