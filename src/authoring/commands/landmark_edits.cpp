#include "authoring/commands/commands.hpp"
#include "wildkeep/catalog/wilds.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>

namespace wildkeep::authoring {

namespace {

using commands::Call;

constexpr std::string_view landmark_list = "landmark";

/// The first file with a landmark whose `key` is `value`.
Result<std::optional<Site>> landmark_file(Workspace& workspace, std::string_view key, std::string_view value) {
    for (const std::string& path : workspace.data_files("landmarks/")) {
        const Result<Node>& tree = workspace.tree(path);
        if (!tree) {
            return fail(Code::bad_request, "Nothing was changed, because the content has errors:\n{}",
                        tree.error().message);
        }
        if (std::ranges::any_of(children_of(*tree, landmark_list),
                                [&](const Node& entry) { return text_of(entry, key) == value; })) {
            return Site{path, content::version_of(workspace.files().at(path)), *tree};
        }
    }
    return std::nullopt;
}

Result<Drafter> add_landmark(const Call& call) {
    constexpr std::int64_t widest = 256;
    const bool has_radius = parse_number(call.arguments.word(1)).has_value();
    const std::int64_t radius = TRY(has_radius ? call.arguments.integer(1, 0, widest) : 0);
    const Place& here = call.character().place;
    if (wild_at(*call.world.catalog, here.space, here.cell()).biome == nullptr) {
        return fail(Code::bad_request, "A landmark stands in open wilderness, and you do not.");
    }
    Node landmark = table_node({{"id", text_node(call.arguments.word(0))}});
    if (const std::string name = text_argument(call.arguments, has_radius ? 2 : 1); !name.empty()) {
        set_member(landmark, "name", text_node(name));
    }
    set_member(landmark, "map", text_node(here.space.text()));
    set_member(landmark, "x", integer_node(here.cell().x));
    set_member(landmark, "y", integer_node(here.cell().y));
    set_member(landmark, "radius", integer_node(radius));
    return [landmark = std::move(landmark)](Workspace& workspace) -> Result<Draft> {
        const std::string_view map = text_of(landmark, "map");
        std::optional<Site> file = TRY(landmark_file(workspace, "map", map));
        Site site = file.value_or(Site{.path = free_path(workspace, "landmarks/", map, ".toml"), .tree = table_node()});
        site.add(landmark_list, landmark);
        return site.saved(fmt::format("Added the landmark {} at {}, {}.", text_of(landmark, "id"),
                                      text_of(landmark, "x"), text_of(landmark, "y")));
    };
}

Result<Drafter> describe_landmark(const Call& call) {
    const std::string words = TRY(words_argument(call, 1));
    return [id = std::string{call.arguments.word(0)}, text = words](Workspace& workspace) -> Result<Draft> {
        Site site = TRY(file_of_landmark(workspace, id));
        Node& landmark = landmark_in(site, id);
        Node* description = find_member(landmark, "description");
        const bool is_table = description != nullptr && description->kind == Node::Kind::table;
        set_member(is_table ? *description : landmark, is_table ? "base" : "description", text_node(text));
        return site.saved(fmt::format("Described the landmark {}.", id));
    };
}

Result<Drafter> remove_landmark(const Call& call) {
    return [id = std::string{call.arguments.word(0)}](Workspace& workspace) -> Result<Draft> {
        Site site = TRY(file_of_landmark(workspace, id));
        site.remove(landmark_list, [&](const Node& entry) { return text_of(entry, "id") == id; });
        const std::string summary = fmt::format("Removed the landmark {}.", id);
        const bool is_spent = site.tree.children.empty() && !workspace.files().at(site.path).contains('#');
        return is_spent ? site.deleted(summary) : site.saved(summary);
    };
}

BuilderCommands::Look list_landmarks(const Call& call) {
    return [catalog = call.world.catalog](Workspace& /*workspace*/) {
        std::vector<std::string> lines{fmt::format("Landmarks: {}", catalog->wilds->landmarks.size())};
        for (const Landmark& landmark : catalog->wilds->landmarks) {
            lines.push_back(fmt::format("{} [{}] at {}, {} in {}, radius {}", landmark.name, landmark.id,
                                        landmark.centre.x, landmark.centre.y, landmark.map, landmark.radius));
        }
        return commands::join_lines(std::move(lines));
    };
}

} // namespace

Result<Site> file_of_landmark(Workspace& workspace, std::string_view id) {
    std::optional<Site> file = TRY(landmark_file(workspace, "id", id));
    if (!file) {
        return fail(Code::not_found, "There is no landmark \"{}\". @landmark.list lists them.", id);
    }
    return std::move(*file);
}

Node& landmark_in(Site& file, std::string_view id) {
    return *std::ranges::find(find_member(file.tree, landmark_list)->children, id,
                              [](const Node& entry) { return text_of(entry, "id"); });
}

void add_landmark_edits(const BuilderCommands& add) {
    using commands::Needs;
    add.look("@landmark.list", Needs::nothing, "Lists the landmarks.", list_landmarks);
    add.edit("@landmark.add", "ID [RADIUS] [NAME...]", Needs::character, "Puts a landmark where you stand.",
             add_landmark);
    add.edit("@landmark.desc", "ID TEXT...", Needs::nothing, "Describes a landmark.", describe_landmark);
    add.edit("@landmark.remove", "ID", Needs::nothing, "Gives a landmark back to the wilderness.", remove_landmark);
}

} // namespace wildkeep::authoring
