#include "fuzz/targets.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace wildkeep::fuzz {
namespace {

TEST_CASE("every fuzz target keeps its promises on its kept inputs, and accepts the sound ones") {
    for (const Target& target : targets) {
        int sound = 0;
        for (const auto& file :
             std::filesystem::directory_iterator{test::source_dir() / "tests/fuzz/corpus" / target.name}) {
            CAPTURE(file.path());
            bool accepted = false;
            CHECK_NOTHROW(accepted = target.run(test::read_bytes(file.path())));
            // A seed that is refused at its first line would lead the fuzzer nowhere.
            if (file.path().filename().string().starts_with("sound-")) {
                CHECK(accepted);
                ++sound;
            }
        }
        CAPTURE(target.name);
        CHECK(sound > 0);
        CHECK_FALSE(target.run("\xff{[("));
    }
}

} // namespace
} // namespace wildkeep::fuzz
