// The test world with scripts in it, and a player who can run any Lua as a command.
#pragma once

#include "support/game.hpp"

namespace wildkeep::test {

/// Adds the mobile "imp" and the item "charm", whose scripts have those names and do nothing unless `files` say so.
SourceFiles with_imps(SourceFiles files);

/// A rule with the command "try", whose body starts on line 2 and has `me` and `text`.
SourceFiles::value_type trial(std::string_view body);

class Stage {
public:
    explicit Stage(SourceFiles files = {});

    /// What `body` returns, or the error code and its text, or else the report of its failure.
    std::string run(std::string_view body);

    /// The same for values, as `tostring` gives them and with spaces between.
    std::string show(std::string_view values, std::string_view preparation = {});

    void restart(Headless::Stop stop);
    Client& player() { return *player_; }

    Game game;
    std::vector<std::string> failures;

private:
    Client* player_;
};

} // namespace wildkeep::test
