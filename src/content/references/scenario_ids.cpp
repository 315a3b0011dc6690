// The ids in a scenario. They are resolved only when it runs, so this goes by its keys.
#include "content/references/index_builder.hpp"
#include "wildkeep/core/names.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

/// Both are lists of words, with commas between.
struct ScenarioKeys {
    std::string_view keys;
    std::string_view kinds;
};

/// Steps, and the keys within them, whose value is an id.
constexpr auto naming_values = std::to_array<ScenarioKeys>({
    {"equip,unequip,pickup,drop,open,take,put,reclaim,use,harvest,buy,sell,buy_back,deposit,withdraw,open_bag,unstow,"
     "offer,item,bag,template_id",
     "item"},
    {"walk,follow", "item,mobile"},
    {"fight,hire,attack,talk,target", "mobile"},
    {"cast,ability", "ability"},
    {"craft,recipe", "recipe"},
    {"abandon", "quest"},
    {"class", "class"},
    {"clear", "room"},
    {"interact", "object"},
    {"door", "door"},
    {"space", "map,building"},
});

/// Tables whose keys are ids.
constexpr auto naming_tables = std::to_array<ScenarioKeys>({
    {"pack,holds,lost_and_found,worn,ground,items", "item"},
    {"sees", "item,mobile"},
    {"npcs,marks,nearest", "mobile"},
    {"stats", "stat"},
    {"resources", "resource"},
    {"effects", "effect"},
    {"abilities", "ability"},
    {"quests", "quest"},
    {"rooms", "room"},
    {"regions", "region"},
    {"item_spawns", "item spawn"},
    {"nodes", "resource node"},
    {"doors", "door"},
});

/// Commands, files and scripts' data, in which any word may be an id.
constexpr std::string_view free_text_keys = "command,console,files,reload,data,returns,received,stores,emitted,props";

bool lists_word(std::string_view list, std::string_view word) {
    return std::ranges::count(split(list, ","), word) > 0;
}

std::vector<std::string_view> kinds_named(std::span<const ScenarioKeys> table, std::string_view key) {
    const auto row = std::ranges::find_if(table, [&](const ScenarioKeys& one) { return lists_word(one.keys, key); });
    return split(row != table.end() ? row->kinds : "", ",");
}

class ScenarioIndexer {
public:
    ScenarioIndexer(IndexBuilder& builder, const std::string& path) : builder_(&builder), here_{.path = path} {}

    /// `key_kinds` is what the keys of `node` name.
    void visit(const Node& node, const std::vector<std::string_view>& key_kinds = {}) {
        for (std::size_t at = 0; at < node.children.size(); ++at) {
            const Node& child = node.children[at];
            here_.pointer.push_back(node.kind == Node::Kind::table ? Pointer::value_type{child.key} : at);
            here_.line = child.line;
            if (key_kinds.empty()) {
                visit_member(node, child);
            } else {
                builder_->add_anywhere(key_kinds, child.key, {.form = ReferenceForm::key, .where = here_});
                if (node.key == "quests") {
                    builder_->add_stage(child.key, child.text, {.where = here_});
                }
                visit(child);
            }
            here_.pointer.pop_back();
        }
    }

private:
    void visit_member(const Node& table, const Node& member) {
        const bool is_door_action = member.key == "door" && table.key != "door";
        if (lists_word(free_text_keys, member.key)) {
            mention_words(member);
        } else if (!member.is_scalar()) {
            visit(member, kinds_named(naming_tables, table.key == "storages" ? "items" : member.key));
        } else if (!is_door_action) {
            builder_->add_anywhere(kinds_named(naming_values, member.key), member.text, {.where = here_});
        }
    }

    void mention_words(const Node& node) {
        constexpr std::string_view separators = " \t\n\"',=![]{}()";
        for (std::string_view text = node.text; !text.empty();) {
            const std::size_t size = std::min(text.find_first_of(separators), text.size());
            builder_->add_mention(text.substr(0, size), {here_.path, here_.pointer, node.line});
            text.remove_prefix(std::min(size + 1, text.size()));
        }
        for (const Node& child : node.children) {
            mention_words(child);
        }
    }

    IndexBuilder* builder_;
    Location here_;
};

} // namespace

void index_scenario(IndexBuilder& builder, const std::string& path, std::string_view bytes) {
    Diagnostics unused;
    const std::optional<Node> root = parse_document(bytes, Report{path, unused});
    if (!root) {
        return;
    }
    const Node* files = root->find("files");
    const bool is_whole_world =
        root->find("content") == nullptr && files != nullptr && files->find("world.toml") != nullptr;
    const bool is_of_this_world = text_of(*root, "content").find_first_not_of("./") == std::string_view::npos;
    if (is_of_this_world && !is_whole_world) {
        ScenarioIndexer{builder, path}.visit(*root);
    }
}

} // namespace wildkeep::content
