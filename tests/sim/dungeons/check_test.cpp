// Each mistake in a dungeon's files is one error, on its line.
#include "support/crypt.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

namespace {

struct Slip {
    std::string_view from;
    std::string_view to;
    std::string_view says;
    std::string_view at = {}; ///< Text on the error's line, if that is not the changed one.
};

void check_slips(const std::string& path, const std::vector<Slip>& slips) {
    for (const Slip& slip : slips) {
        SourceFiles files = yard_world(with_crypt());
        const std::string text = files[path] = replaced(files[path], slip.from, slip.to);
        const std::string_view before =
            std::string_view{text}.substr(0, text.find(slip.at.empty() ? slip.to : slip.at));
        const content::LoadResult loaded = content::load_world(files);
        const std::string listing = document::describe_all(loaded.diagnostics);
        CAPTURE(slip.to, listing);
        CHECK((loaded.catalog == nullptr && loaded.diagnostics.size() == 1));
        CHECK(listing.starts_with(fmt::format("{}:{}: error", path, 1 + std::ranges::count(before, '\n'))));
        CHECK(listing.contains(slip.says));
    }
}

} // namespace

TEST_CASE("mistakes in spawners and rooms are reported with their lines") {
    check_slips("interiors/crypt.yaml",
                {{"encounter: undead", "encounter: undaed", "did you mean \"undead\""},
                 {"area_level: 3", "area_level: 0", "area_level"},
                 {"area_level: 3", "room_type_encounters: { boss: dragons }", "dragons"},
                 {"room_id: hall", "room_id: hal", "did you mean \"hall\""},
                 {"[gate]", "[gaet]", "did you mean \"gate\""},
                 {"item_template: chest, x: 7.5", "item_template: casket, x: 7.5", "casket"},
                 {"x: 7.5, y: 1.5 } }", "x: 9.5, y: 1.5 } }", "the chest at (9.5, 1.5) is not walkable"},
                 {"{ x: 5.5, y: 1.5 }", "{ x: 4.5, y: 1.5 }", "the spawn point at (4.5, 1.5) is not walkable"},
                 {"x: 13.5, y: 2.5", "x: 33.5, y: 2.5", "outside"},
                 {"spawn_count_range: 3", "spawn_count_range: [3, 1]", "backwards"},
                 {"spawn_count_range: 3", "spawn_filter: Enemy..Melee", "Enemy..Melee"},
                 {"spawn_count_range: 3", "spawn_filter: { every: [Enemy] }", "every"},
                 {"id: keeper", "id: guards ", "guards"},
                 {"{ enter: vault }", "{ enter: valt }", "did you mean \"vault\""},
                 {"{ enter: vault }", "{ defeated: gaurds }", "did you mean \"guards\""},
                 {"{ enter: vault }", "{ enter: vault, cleared: hall }", "exactly one"},
                 {"{ enter: vault }", "{ cleared: vault }", "loop of triggers"},
                 {"{ enter: vault }", "{ defeated: keeper }", "loop of triggers"},
                 {"{ enter: vault }", "{ enter: vault }, spawn_on_begin_play: true", "cannot be true"},
                 {"    room_id: hall\n", "", "can never be cleared", "on_cleared"}});
}

TEST_CASE("mistakes in encounters and in the world's limits are reported with their lines") {
    check_slips("encounters/undead.toml", {{"\"archer\"", "\"arcer\"", "did you mean \"archer\""},
                                           {"weight = 3", "weight = 0", "weight"},
                                           {"weight = 3", "tier = \"mythic\"", "mythic"},
                                           {"[{ mobile = \"mole\" }]", "[]", "from 1 to 1000 enemies"}});
    check_slips("world.toml", {{"linger_minutes = 0.1", "party_size = 1", "party_size"},
                               {"map = \"field\", x = 5.5, y = 5.5", "building = \"crypt\"", "instanced"}});
}

TEST_CASE("an instanced building with resource nodes is an error") {
    const std::string crypt =
        fmt::format("{}resource_nodes: [{{ id: vein, item_template: gold, x: 3, y: 3 }}]\n", crypt_yaml);
    const content::LoadResult loaded =
        content::load_world(yard_world(with_crypt("", {{"interiors/crypt.yaml", crypt}})));
    CHECK_THAT(document::describe_all(loaded.diagnostics), mentions("cannot have resource nodes"));
}
