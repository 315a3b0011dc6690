#include "support/game.hpp"
#include "wildkeep/authoring/publishing.hpp"

namespace wildkeep::test {

namespace {

using Verdict = authoring::Publication::Verdict;

authoring::FileEdit text_edit(Game& game, const std::string& path, std::string_view from, std::string_view to) {
    const std::string& text = game->files().at(path);
    return {path, content::version_of(text), replaced(text, from, to)};
}

std::shared_ptr<std::optional<authoring::Publication>> begin_publish(Game& game, authoring::Draft draft,
                                                                     Role role = Role::builder) {
    auto outcome = std::make_shared<std::optional<authoring::Publication>>();
    game->host().publishing().publish(
        {"bob", role}, 0, [draft = std::move(draft)](authoring::Workspace& /*bench*/) { return draft; },
        [outcome](authoring::Publication publication) { *outcome = std::move(publication); });
    return outcome;
}

authoring::Publication publish(Game& game, authoring::Draft draft, Role role = Role::builder) {
    const auto outcome = begin_publish(game, std::move(draft), role);
    REQUIRE(game->run_until([&] { return outcome->has_value(); }, 5s));
    return **outcome;
}

const SourceFiles spare_item{{"items/spare.toml", "item = [{ id = 'spare' }]\n"}};

authoring::Draft without_spare_item() {
    return {.edits = {{"items/spare.toml", content::version_of(spare_item.begin()->second)}}};
}

} // namespace

TEST_CASE("publishing keeps a consumed item gone unless it is to be restored, and collectors stay either way") {
    Game game;
    Client& ann = game.join("ann");
    game.ok(ann, game.pickup(ann, "sword"));
    game.ok(ann, game.pickup(ann, "ring"));
    game.ok(ann, game.pickup(ann, "pear"));
    const auto rename = [&](std::string_view from, std::string_view to) {
        return text_edit(game, "segments/yard.yaml", from, to);
    };

    CHECK(publish(game, {.edits = {rename("Strongroom", "Vault")}}).outcome);
    CHECK(publish(game, {.restore = {"shed"}}).restored == 0);
    CHECK(game.on_ground("sword") == 0);
    CHECK(publish(game, {.edits = {rename("Vault", "Safe")}, .restore_edited = true}).restored == 1);
    game.restart(Headless::Stop::crash);
    CHECK(game.on_ground("sword") == 1);
    CHECK(game.on_ground("pear") == 0);
    CHECK(game.seen(game.join("ann"), "ring") == 0);
    CHECK(publish(game, {.restore = {"nowhere"}}).outcome.error().code == Code::not_found);
}

TEST_CASE("a publish that would strand items is refused unless it is forced") {
    Game game{spare_item};
    game.command(game.join("ann"), ".give spare");
    const authoring::Publication refused = publish(game, without_spare_item());
    CHECK(refused.verdict == Verdict::strands_items);
    CHECK_THAT(refused.outcome.error().message, mentions("ann"));
    CHECK(game->files().contains("items/spare.toml"));

    authoring::Draft forced = without_spare_item();
    forced.force = true;
    CHECK_THAT(publish(game, forced).outcome.value(), mentions("Kept dormant"));
    CHECK(game->console("@rollback").ok);
    CHECK(game.world().catalog->items.find("spare") != nullptr);
}

TEST_CASE("a preview names whose items would be stranded, online or not, and changes nothing") {
    Game game{spare_item};
    const auto preview = [&](bool force) {
        authoring::Draft draft = without_spare_item();
        draft.force = force;
        std::optional<authoring::Publication> outcome;
        game->host().publishing().preview(
            {"bob"}, 0, [draft](authoring::Workspace& /*bench*/) { return draft; },
            [&](authoring::Publication publication) { outcome = std::move(publication); });
        REQUIRE(game->run_until([&] { return outcome.has_value(); }, 5s));
        return *outcome;
    };
    CHECK(preview(/*force=*/false).verdict == Verdict::ok);
    Client& ann = game.join("ann");
    game.command(ann, ".give spare");
    if (GENERATE(false, true)) {
        game->disconnect(ann);
    }
    const authoring::Publication warned = preview(/*force=*/false);
    REQUIRE(warned.verdict == Verdict::strands_items);
    CHECK_THAT(warned.outcome.error().message, mentions("ann"));
    CHECK(warned.diffs.size() == 1);
    CHECK(preview(/*force=*/true).verdict == Verdict::ok);
    CHECK(game->files().contains("items/spare.toml"));
    CHECK(game.world().catalog->items.find("spare") != nullptr);
}

TEST_CASE("files are put back when the reload is refused after they were written") {
    // The item is given on each tick of the publish in turn, until it comes too late to be given at all.
    bool was_written_then_refused = false;
    for (int delay = 0; delay < 8; ++delay) {
        Game game{spare_item};
        Client& ann = game.join("ann");
        const auto outcome = begin_publish(game, without_spare_item());
        bool was_written = false;
        game->after_tick = [&] { was_written = was_written || !game->files().contains("items/spare.toml"); };
        game->run(Ticks{delay});
        // A job that is held back leaves the publish at this stage while the item is given.
        game->executor().stall(JobQueue::content, true);
        const bool given = game->command(ann, ".give spare").ok;
        game->executor().stall(JobQueue::content, false);
        REQUIRE(game->run_until([&] { return outcome->has_value(); }, 5s));

        CHECK((*outcome)->verdict == (given ? Verdict::strands_items : Verdict::ok));
        CHECK(game->files().contains("items/spare.toml") == given);
        CHECK(game->console("@rollback").ok != given);
        was_written_then_refused = was_written_then_refused || (given && was_written);
    }
    CHECK(was_written_then_refused);
}

TEST_CASE("only an admin may publish a script, and it must compile") {
    Game game;
    const auto script = [](const std::string& text) {
        return authoring::Draft{.edits = {{"scripts/new.lua", std::nullopt, text}}};
    };
    CHECK(publish(game, script("return {}"), Role::gm).outcome.error().code == Code::forbidden);
    const authoring::Publication broken = publish(game, script("\nreturn {"), Role::admin);
    CHECK(broken.verdict == Verdict::invalid);
    CHECK(broken.diagnostics.at(0).diagnostic.file == "scripts/new.lua");
    CHECK_FALSE(game->files().contains("scripts/new.lua"));

    CHECK(publish(game, script("return {}"), Role::admin).outcome);
    CHECK(game->command(game.join("bob", Role::builder), "@rollback").code == "forbidden");
}

TEST_CASE("a rollback keeps what was edited by hand since, and a second one redoes") {
    Game game;
    const std::string path = "segments/yard.yaml";
    CHECK(publish(game, {.edits = {text_edit(game, path, "Strongroom", "Vault")}}).outcome);
    game->files()[path] = replaced(game->files()[path], "quantity: 5", "quantity: 6") + "# By hand.\n";
    CHECK(game->console("@rollback").ok);
    CHECK_THAT(game->files()[path], mentions("Strongroom") && mentions("quantity: 6") && mentions("# By hand."));
    CHECK(game->console("@rollback").ok);
    CHECK_THAT(game->files()[path], mentions("Vault"));

    game->files()[path] = replaced(game->files()[path], "Vault", "Crypt");
    CHECK_THAT(game->console("@rollback").text, mentions("rooms[0].name"));
    CHECK_THAT(game->files()[path], mentions("Crypt"));
}

TEST_CASE("the holders of a renamed item keep their stacks through a rollback, and through a second one") {
    Game game{spare_item};
    game.join("ann");
    CHECK(game->console(".give spare 1 ann").ok);
    CHECK(publish(game, {.edits = {text_edit(game, "items/spare.toml", "'spare'", "'extra', renamed_from = 'spare'")}})
              .outcome);
    for (const std::string id : {"spare", "extra"}) {
        CHECK(game->console("@rollback").ok);
        CHECK_THAT(game->console(".inspect ann").text, mentions(id));
        CHECK_THAT(game->console(".dormant").text, !mentions("ann"));
    }
}

TEST_CASE("a sprite that was retouched since its rename goes back to its old name as it is") {
    SourceFiles files = spare_item;
    files["sprites/item.spare.svg"] = "<svg/>";
    Game game{files};
    CHECK(publish(game, {.edits = {text_edit(game, "items/spare.toml", "'spare'", "'extra', renamed_from = 'spare'")}})
              .outcome);
    game->files().at("sprites/item.extra.svg") = "<svg><g/></svg>";
    for (const auto& [now, gone] : {std::pair{"spare", "extra"}, {"extra", "spare"}}) {
        CHECK(game->console("@rollback").ok);
        CHECK(game->files().at(fmt::format("sprites/item.{}.svg", now)) == "<svg><g/></svg>");
        CHECK_FALSE(game->files().contains(fmt::format("sprites/item.{}.svg", gone)));
    }
}

TEST_CASE("a draft cannot change a scenario") {
    Game game;
    const authoring::Draft draft{.edits = {{"scenarios/a.yaml", std::nullopt, std::string{"steps: []"}}}};
    CHECK_THAT(publish(game, draft, Role::admin).outcome.error().message, mentions("is a scenario"));
}

} // namespace wildkeep::test
