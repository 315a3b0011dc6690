#include "sim/combat/arena.hpp"
#include "wildkeep/content/load.hpp"

namespace wildkeep::test {
namespace {

std::string complaints_about(const SourceFiles& files) {
    const content::LoadResult loaded = content::load_world(files);
    CHECK(loaded.catalog == nullptr);
    CHECK(loaded.diagnostics.size() == 1);
    return document::describe_all(loaded.diagnostics);
}

TEST_CASE("a bad step is one error, with its line") {
    using Case = std::pair<std::string, std::string>;
    const auto [step, complaint] = GENERATE(values<Case>({
        {"tick = 3", "exactly one of"},
        {"strike = true, projectile = {}", "exactly one of"},
        {"tick = -1, strike = true", "from 0 to 1800"},
        {"strike = true, damage = '2d'", "damage"},
        {"projectile = 'arow'", "did you mean \"arrow\""},
        {"area = 'nowhere'", "nowhere"},
        {"pattern = { generator = 'line', num_projectiles = 2 }", "needs a \"projectile\""},
        {"projectile = { behavior = 'boomerang', hover_duration = 3 }", "delayed_homing"},
        {"projectile = { initial_speed = 9, max_speed = 3 }", "is below"},
        {"projectile = { initial_speed = nan }", "initial_speed"},
        {"projectile = { hover_duration = 9 }", "means nothing"},
        {"projectile = { behavior = 'arc', gravity_scale = 0 }", "never comes down"},
        {"projectile = {}, pattern = { generator = 'circle', num_projectiles = 129 }", "from 1 to 128"},
        {"projectile = {}, pattern = { num_projectiles = 1, pattern_entries = [{}, {}] }", "has 2 entries"},
        {"projectile = {}, pattern = { pattern_entries = [] }", "has 0 entries"},
        {"projectile = {}, pattern = { generator = 'cone' }", "needs \"num_projectiles\""},
        {"projectile = {}, pattern = { generator = 'line', num_projectiles = 99, spacing = 1 }", "longer than"},
        {"projectile = {}, pattern = { generator = 'cone', num_projectiles = 3, stagger_delay = 901 }", "takes longer"},
        {"area = { shape = 'cone' }", "needs a \"range\""},
        {"area = { shape = 'sphere' }", "needs its size"},
        {"area = { shape = 'arc', range = 2, radius = 3 }", "thickness"},
        {"area = { shape = 'sphere', radius = 2, angel = 9 }", "angel"},
    }));
    INFO(step);
    const std::string text = complaints_about(arena_files(one_step(step) + "[[projectile]]\nid = 'arrow'"));
    CHECK_THAT(text, mentions("abilities/all.toml:6"));
    CHECK_THAT(text, mentions(complaint));
}

TEST_CASE("an unknown ability is an error where it is named") {
    const std::string text =
        complaints_about(arena_files(one_step("strike = true"), "[[mobile]]\nid = 'imp'\nabilities = ['tesst']"));
    CHECK_THAT(text, mentions("mobiles/all.toml:3"));
    CHECK_THAT(text, mentions("did you mean \"test\""));
    CHECK_THAT(complaints_about(arena_files("[[ability]]\nid = 'other'")), mentions("world.toml:7"));
}

TEST_CASE("a file that does not parse is not also blamed where its parts are used") {
    SourceFiles files = arena_files(one_step("projectile = 'arrow'"));
    files["abilities/parts.toml"] = "[[projectile]\nid = 'arrow'";
    CHECK_THAT(complaints_about(files), mentions("abilities/parts.toml:1"));
}

} // namespace
} // namespace wildkeep::test
