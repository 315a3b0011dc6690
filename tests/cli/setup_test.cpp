// `wildkeep init`.
#include "support/process.hpp"
#include "support/test.hpp"

namespace wildkeep::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("a new world passes the strict check and its scenarios, and each file names a schema that is there") {
    const ScratchDir home;
    const auto in_home = [&](Words words) { return run({.arguments = std::move(words), .folder = home.path()}); };
    const bool sample = GENERATE(false, true);
    const Outcome made = in_home(sample ? Words{"init", "--sample", "our/new world/"} : Words{"init", "our/new world"});
    REQUIRE(made.status == 0);
    CHECK_THAT(made.out, mentions("wildkeep check 'our/new world"));
    CHECK(in_home({"check", "--strict", "our/new world"}).status == 0);
    if (!sample) {
        CHECK_THAT(in_home({"test", "our/new world"}).out, mentions("1 passed") && !mentions("FAIL"));
    }

    int hinted = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{home.path()}) {
        const fs::path& file = entry.path();
        if (file.extension() == ".toml" || file.extension() == ".yaml") {
            const std::string text = read_bytes(file);
            const std::string_view lead =
                file.extension() == ".toml" ? "#:schema " : "# yaml-language-server: $schema=";
            CAPTURE(file);
            REQUIRE(text.starts_with(lead));
            CHECK(fs::is_regular_file(file.parent_path() / text.substr(lead.size(), text.find('\n') - lead.size())));
            ++hinted;
        }
    }
    CHECK(hinted >= 6);
}

TEST_CASE("init takes an empty folder or a new repository, and overwrites nothing") {
    const ScratchDir home;
    const auto init = [&](const char* folder) { return run({.arguments = {"init", folder}, .folder = home.path()}); };
    home.write(".git/HEAD", "ref");
    CHECK(init(".").status == 0);

    home.write("world.toml", "ours");
    home.write("other/notes.txt", "ours");
    for (const char* folder : {".", "other", "world.toml", "world.toml/below"}) {
        const Outcome outcome = init(folder);
        CHECK(outcome.status == 1);
        CHECK_THAT(outcome.err, mentions(folder));
    }
    CHECK(read_bytes(home.path() / "world.toml") == "ours");
    CHECK_FALSE(fs::exists(home.path() / "other/world.toml"));
}

} // namespace
} // namespace wildkeep::test
