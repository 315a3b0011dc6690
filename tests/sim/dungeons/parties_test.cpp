#include "support/crypt.hpp"
#include "wildkeep/world/parties.hpp"

using namespace wildkeep;
using namespace wildkeep::test;

TEST_CASE("a party is made by invitation, and each refusal says why") {
    Game game{with_crypt("party_size = 3")};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    Client& cy = game.join("cy");
    Client& dee = game.join("dee");
    const auto answer = [&](Client& client, std::string_view text) { return describe(game->command(client, text)); };
    CHECK(answer(bob, "join ada") == "not_found: You have no such invitation.");
    CHECK(answer(ada, "invite nobody") == "not_found: There is no such player in the world.");
    CHECK(answer(ada, "invite ada") == "bad_request: You cannot do that to yourself.");
    CHECK(answer(ada, "party leave") == "not_found: You are in no party.");
    CHECK_THAT(answer(ada, "party dance"), mentions("bad_request: VERB must be"));
    for (const char* text : {"invite BOB", "party invite cy", "invite dee"}) {
        game.command(ada, text);
    }
    CHECK(has_heard(bob, "ada invites you"));
    CHECK(answer(ada, "invite bob") == "forbidden: You have invited bob already.");
    CHECK_FALSE(same_party(game.world(), ada.self, bob.self));

    game.command(bob, "join");
    CHECK(same_party(game.world(), ada.self, bob.self));
    CHECK(answer(bob, "invite dee") == "forbidden: Only ada, who leads the party, can do that.");
    CHECK(answer(dee, "invite bob") == "forbidden: bob is in a party already.");
    game.command(cy, "join ada");
    CHECK(answer(dee, "join") == "forbidden: A party has at most 3 members.");
    game.command(dee, "party decline");
    CHECK(has_heard(ada, "dee declines"));
    CHECK_THAT(answer(cy, "party"), mentions("bob: health 50/50, in Field"));

    game.command(ada, "party leave");
    game.command(bob, "party kick cy");
    CHECK(has_heard(cy, "removed from the party"));
    CHECK((game.world().tables.parties.empty() && game.world().parties->memberships.empty()));
}

TEST_CASE("an invitation lapses after two minutes") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    game.command(ada, "invite bob");
    game->run(119s);
    CHECK(inviters_of(game.world(), bob.self).size() == 1);
    game->run(1s);
    CHECK(game->command(bob, "join").code == "not_found");
}

TEST_CASE("a leader's run becomes the party's, and each keeps their own when it breaks up") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    const ContentId hers = enter_crypt(game, ada);
    const ContentId his = enter_crypt(game, bob);
    form_party(game, ada, bob);
    CHECK(game.character(bob).place.space == his);
    CHECK(has_heard(ada, "bob is in another run of this dungeon"));
    CHECK(has_heard(bob, "ada is in another run of this dungeon"));
    CHECK(enter_crypt(game, bob) == hers);

    game.command(ada, "party leave");
    CHECK(ada.space == hers.text());
    CHECK(bob.space == "field");
    game.restart(Headless::Stop::crash);
    CHECK(enter_crypt(game, game.join("bob")) == his);
    CHECK(game.join("ada").space == hers.text());
}

TEST_CASE("swapping parties gets two players no more than an instance each") {
    Game game{with_crypt("linger_minutes = 10")};
    const std::array players{&game.join("ada"), &game.join("bob")};
    for (std::size_t round = 0; round < 6; ++round) {
        Client& host = *players.at(round % 2);
        enter_crypt(game, host);
        form_party(game, host, *players.at(1 - round % 2));
        game.command(host, "party leave");
        enter_crypt(game, host);
        CHECK(game.world().tables.instances.size() <= 2);
    }
}

TEST_CASE("a party outlasts a crash, and one who was removed while away arrives at the door") {
    Game game{with_crypt()};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    form_party(game, ada, bob);
    const ContentId space = enter_crypt(game, bob);
    enter_crypt(game, ada);
    game.restart(Headless::Stop::crash);

    // With the leader away, the next member leads.
    Client& first_back = game.join("bob");
    CHECK(first_back.space == space.text());
    CHECK_THAT(game.command(first_back, "party"), mentions("ada: away"));
    game.command(first_back, "party kick ada");
    const Client& removed = game.join("ada");
    CHECK(removed.space == "field");
    CHECK(has_heard(removed, "no longer in"));
}

TEST_CASE("a party breaks up when none of it has been in the world for an hour") {
    Game game{with_crypt("linger_minutes = 0")};
    Client& ada = game.join("ada");
    Client& bob = game.join("bob");
    form_party(game, ada, bob);
    game->disconnect(ada);
    game->run(1s);
    CHECK(game.world().parties->lapses.empty());
    game->disconnect(bob);
    game->run(1s);
    game.restart(Headless::Stop::clean);
    game->run(59min + 50s);
    CHECK(game.world().tables.parties.size() == 1);
    game->run(10s);
    CHECK(game.world().tables.parties.empty());
}
