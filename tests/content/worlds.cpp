#include "content/worlds.hpp"

#include "support/test.hpp"

namespace wildkeep::test {

content::SourceFiles small_world(const content::SourceFiles& changes) {
    content::SourceFiles files = changes;
    files.emplace("world.toml", "[[map]]\nid = 'town'\nwidth = 64\nheight = 64\n");
    files.emplace("items/base.toml", "item = [{ id = 'gold', stackable = true }, { id = 'bone' }, { id = 'key' }]");
    files.emplace("mobiles/base.toml", "mobile = [{ id = 'rat' }, { id = 'wolf' }]");
    return files;
}

std::shared_ptr<const Catalog> load_sound(const content::SourceFiles& changes) {
    const content::LoadResult result = content::load_world(small_world(changes));
    INFO(describe_all(result.diagnostics));
    REQUIRE(result.diagnostics.empty());
    REQUIRE(result.catalog);
    return result.catalog;
}

void check_mistakes(const std::string& path, const std::vector<Mistake>& mistakes, const content::SourceFiles& others) {
    for (const Mistake& mistake : mistakes) {
        INFO(mistake.text.substr(0, 600));
        content::SourceFiles files = others;
        files[path] = mistake.text;
        const content::LoadResult result = content::load_world(small_world(files));
        CHECK(!result.catalog);
        check_only(result.diagnostics, fmt::format("{}:{}: error", path, mistake.line), mistake.part);
    }
}

} // namespace wildkeep::test
