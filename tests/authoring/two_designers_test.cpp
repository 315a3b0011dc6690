// Two designers make random edits, publish, merge and roll back. Each definition has a tag that no edit changes, and
// whatever names one also notes the tag of the one that its author chose.
#include "support/game.hpp"
#include "support/player.hpp"
#include "wildkeep/authoring/open_draft.hpp"
#include "wildkeep/authoring/rewrite.hpp"
#include "wildkeep/authoring/staging.hpp"
#include "wildkeep/core/random.hpp"

#include <cstdlib>
#include <set>

namespace wildkeep::test {

namespace {

using JsonFiles = std::map<std::string, Json>;

const std::string west_file = "segments/west.yaml";
const std::string east_file = "segments/east.yaml";
constexpr int first_tags = 10;

/// Each of the first tags has a comment, "# about TAG.".
const SourceFiles tagged_world{
    {"world.toml", "map = [{ id = 'isle', width = 400, height = 10 }]\n"},
    {"items/a.toml", "[[item]]\nid = 'gold' # about 1.\nname = '1'\n\n[[item]]\nid = 'ash'\nname = '2' # about 2.\n"},
    {"items/b.yaml", "item:\n  - { id: birch, name: '3' } # about 3.\n"},
    {"loots/a.toml",
     "[[loot]]\nid = 'ash' # about 4.\ncomment = '4'\nentries = [{ item_id = 'ash', comment = '2' }]\n"},
    {"drops/birch.toml", "x-tag = '5' # about 5.\ndrops = ['birch, 3']\n"},
    {"mobiles/a.toml", "[[mobile]]\nid = 'rat' # about 6.\nname = '6'\nloot = ['birch']\npatrol = ['ash']\n"
                       "props = { loot = '5', waypoint = '7' }\n"},
    {west_file, R"(id: west
map: isle
width: 200
height: 10
fill: grass
waypoints:
  - { id: ash, x: 7, y: 1 } # about 7.
rooms:
  - { id: ash, name: '8', x1: 0, y1: 0, x2: 9, y2: 9 } # about 8.
world_item_spawns:
  - { id: ash, label: '9', item_template: ash, room_id: ash, x: 1, y: 1, item_props: { item: '2', room: '8' } } # about 9.
  - { id: elm, label: '10', item_template: birch, x: 2, y: 1, item_props: { item: '3' } } # about 10.
)"},
    {east_file, "id: east\nmap: isle\norigin: { x: 200, y: 0 }\nwidth: 200\nheight: 10\nfill: grass\n"},
    {"sprites/item.ash.svg", "<svg/>"},
    {"scenarios/a.yaml", "steps:\n  - pickup: birch\n"},
};

/// The key of each kind's list, and the key of its tag.
const std::vector<std::pair<std::string, std::string>> tagged_lists{{"item", "name"},   {"loot", "comment"},
                                                                    {"mobile", "name"}, {"waypoints", "x"},
                                                                    {"rooms", "name"},  {"world_item_spawns", "label"}};

struct Tagged {
    std::string kind;
    std::string id;
    std::string tag;
    std::string path;
    std::optional<std::size_t> position; ///< Empty for a drop script.
    Json value;
};

struct Meant {
    std::string kind;
    std::string id;
    std::string tag;
};

Json json_of_node(const document::Node& node) {
    std::string text;
    JsonWriter json{text};
    write_json(json, node);
    return Json::parse(text);
}

document::Node node_of_json(const Json& json) {
    return authoring::parse_or_fail("a.json", json.dump()).value();
}

std::vector<Tagged> tagged_in(const JsonFiles& files) {
    std::vector<Tagged> all;
    for (const auto& [path, tree] : files) {
        if (path.starts_with("drops/")) {
            all.push_back({"loot", std::filesystem::path{path}.stem(), tree["x-tag"], path, std::nullopt, tree});
        }
        for (const auto& [list, key] : tagged_lists) {
            for (std::size_t at = 0; tree.contains(list) && at < tree[list].size(); ++at) {
                const Json& entry = tree[list][at];
                const std::string tag = entry[key].is_string() ? entry[key].get<std::string>() : entry[key].dump();
                all.push_back({list, entry["id"], tag, path, at, entry});
            }
        }
    }
    return all;
}

std::vector<Meant> meant_by(const Tagged& holder) {
    const auto text = [&](const char* pointer) { return holder.value.value(Json::json_pointer{pointer}, ""); };
    const std::string drop = text("/drops/0");
    std::vector<Meant> all{{"item", text("/item_template"), text("/item_props/item")},
                           {"rooms", text("/room_id"), text("/item_props/room")},
                           {"loot", text("/loot/0"), text("/props/loot")},
                           {"waypoints", text("/patrol/0"), text("/props/waypoint")},
                           {"item", text("/entries/0/item_id"), text("/entries/0/comment")},
                           {"item", drop.substr(0, drop.find(',')), drop.substr(drop.rfind(' ') + 1)}};
    std::erase_if(all, [](const Meant& meant) { return meant.id.empty(); });
    return all;
}

JsonFiles trees_now(authoring::Workspace& workspace) {
    REQUIRE(workspace.refresh());
    JsonFiles files;
    for (const std::string& path : workspace.data_files()) {
        files[path] = json_of_node(workspace.tree(path).value());
    }
    return files;
}

/// A draft, as the editor keeps one.
struct Designer {
    JsonFiles base;
    JsonFiles trees;
    std::vector<authoring::SeenFile> seen;
    std::map<std::string, std::string> origins;

    void start_afresh(authoring::Workspace& workspace) {
        *this = {.base = trees_now(workspace)};
        trees = base;
        for (const auto& [path, tree] : base) {
            seen.push_back({path, content::version_of(workspace.files().at(path)), node_of_json(tree)});
        }
    }

    void apply(std::span<const authoring::TreeChange> changes) {
        const std::map<std::string, std::string> earlier = origins;
        for (const auto& [path, tree, from] : changes) {
            trees.erase(path);
            if (tree) {
                trees[path] = json_of_node(*tree);
            }
            if (!from.empty()) {
                origins[path] = earlier.contains(from) ? earlier.at(from) : from;
            }
        }
    }

    [[nodiscard]] std::vector<authoring::FileEdit> edits() const {
        std::vector<authoring::FileEdit> edits;
        JsonFiles both = trees;
        both.insert(base.begin(), base.end());
        for (const auto& [path, tree] : both) {
            if (base.contains(path) && trees.contains(path) && base.at(path) == tree) {
                continue;
            }
            authoring::FileEdit& edit = edits.emplace_back(path);
            if (const auto file = std::ranges::find(seen, path, &authoring::SeenFile::path); file != seen.end()) {
                edit.version = file->version;
                edit.base = file->tree;
            }
            if (trees.contains(path)) {
                edit.wanted = node_of_json(tree);
                edit.from = origins.contains(path) ? origins.at(path) : "";
            }
        }
        return edits;
    }
};

class Collaboration {
public:
    Collaboration(std::uint64_t seed, std::map<std::string, int>& events)
        : random_(Random::for_purpose(seed, "designers")), events_(&events) {
        for (int tag = 1; tag <= first_tags; ++tag) {
            comments_[std::to_string(tag)] = fmt::format("# about {}.", tag);
        }
        std::ranges::for_each(designers_, [&](Designer& designer) { designer.start_afresh(workspace_); });
    }

    void step() {
        using Self = Collaboration;
        const std::vector actions{&Self::add,    &Self::add,  &Self::add,     &Self::add,     &Self::rename,
                                  &Self::rename, &Self::edit, &Self::remove,  &Self::move,    &Self::rename,
                                  &Self::merge,  &Self::edit, &Self::publish, &Self::publish, &Self::roll_back};
        const std::size_t who = random_.below(designers_.size());
        log_ += fmt::format("\n{}: ", who);
        designer_ = &designers_.at(who);
        all_ = tagged_in(designer_->trees);
        (this->*pick(actions))();
    }

private:
    template <typename Entry>
    Entry pick(const std::vector<Entry>& entries) {
        return entries.empty() ? Entry{} : entries[random_.below(entries.size())];
    }

    /// With an empty id if there is none.
    Tagged pick_where(auto wanted) {
        std::vector<Tagged> some;
        std::ranges::copy_if(all_, std::back_inserter(some), wanted);
        return pick(some);
    }

    Tagged pick_of(std::string_view kind) {
        return pick_where([&](const Tagged& one) { return one.kind == kind; });
    }

    /// From few, so that the designers often want the same one.
    std::string free_id(const std::string& kind) {
        std::vector<std::string> ids{"ash", "birch", "cedar", "elm", "fir", "oak", "yew"};
        for (const Tagged& one : all_) {
            const std::vector<std::string> former = content::former_ids_in(node_of_json(one.value));
            std::erase_if(ids, [&](const std::string& id) {
                return one.kind == kind && (id == one.id || std::ranges::count(former, id) > 0);
            });
        }
        std::erase_if(ids, [&](const std::string& id) { return given_up_.contains({kind, id}); });
        return pick(ids);
    }

    void add() {
        const std::string kind = pick(tagged_lists).first;
        const std::string id = free_id(kind);
        const std::string tag = std::to_string(++last_tag_);
        const Tagged item = pick_of("item");
        const Tagged room = pick_of("rooms");
        const Tagged loot = pick_of("loot");
        const Tagged stop = pick_of("waypoints");
        if (id.empty() || room.id.empty() || loot.id.empty() || stop.id.empty()) {
            return;
        }
        log_ += fmt::format("add {} {} as {}", kind, id, tag);
        const auto append = [&](const std::string& path, Json entry) {
            entry["id"] = id;
            designer_->trees[path][kind].push_back(std::move(entry));
        };
        if (kind == "item") {
            append(random_.below(2) == 0 ? "items/a.toml" : "items/b.yaml", {{"name", tag}});
        } else if (kind == "loot" && random_.below(2) == 0) {
            designer_->trees["drops/" + id + ".toml"] = {{"x-tag", tag}, {"drops", {item.id + ", " + item.tag}}};
        } else if (kind == "loot") {
            append("loots/a.toml", {{"comment", tag}, {"entries", {{{"item_id", item.id}, {"comment", item.tag}}}}});
        } else if (kind == "mobile") {
            const Json meant{{"loot", loot.tag}, {"waypoint", stop.tag}};
            append("mobiles/a.toml", {{"name", tag}, {"loot", {loot.id}}, {"patrol", {stop.id}}, {"props", meant}});
        } else if (kind == "waypoints") {
            append(random_.below(2) == 0 ? west_file : east_file, {{"x", last_tag_}, {"y", 1}});
        } else if (kind == "rooms") {
            append(west_file, {{"name", tag}, {"x1", 0}, {"y1", 0}, {"x2", 9}, {"y2", 9}});
        } else {
            Json spawn{{"label", tag}, {"item_template", item.id}, {"room_id", room.id}, {"x", 1}, {"y", 1}};
            spawn["item_props"] = {{"item", item.tag}, {"room", room.tag}};
            append(west_file, spawn);
        }
    }

    authoring::OpenDraft open() {
        return authoring::open_draft(workspace_, designer_->edits(), designer_->seen).value();
    }

    void rename() {
        const Tagged one = pick(all_);
        if (const std::string id = free_id(one.kind); !id.empty()) {
            log_ += fmt::format("rename {} {} ({}) to {}", one.kind, one.id, one.tag, id);
            const document::Pointer pointer =
                one.position ? document::Pointer{one.kind, *one.position} : document::Pointer{};
            designer_->apply(authoring::rename_symbol(open(), {one.path, pointer}, id).value().changes);
        }
    }

    void edit() {
        const std::map<std::string, std::string> keys{
            {"item", "weight"}, {"mobile", "level"}, {"world_item_spawns", "quantity"}};
        const Tagged one = pick_where([&](const Tagged& other) { return keys.contains(other.kind); });
        log_ += "edit " + one.tag;
        designer_->trees[one.path][one.kind][one.position.value()][keys.at(one.kind)] = 1 + random_.below(9);
    }

    void take_out(const Tagged& one) {
        if (one.position) {
            designer_->trees[one.path][one.kind].erase(*one.position);
        } else {
            designer_->trees.erase(one.path);
        }
        has_removed_ = true;
    }

    /// A new definition under a removed one's id counts as an edit of it, so no draft may have that id for another.
    void give_up_id(const Tagged& gone) {
        given_up_.insert({gone.kind, gone.id});
        for (Designer& designer : designers_) {
            if (std::ranges::any_of(tagged_in(designer.trees), [&](const Tagged& one) {
                    return one.kind == gone.kind && one.id == gone.id && one.tag != gone.tag;
                })) {
                designer.start_afresh(workspace_);
            }
        }
    }

    void remove() {
        std::set<std::string> used{"1", "2", "3"};
        for (const Tagged& holder : all_) {
            std::ranges::transform(meant_by(holder), std::inserter(used, used.end()), &Meant::tag);
        }
        if (const Tagged one = pick_where([&](const Tagged& it) { return !used.contains(it.tag); }); !one.id.empty()) {
            give_up_id(one);
            log_ += fmt::format("remove {} {} ({})", one.kind, one.id, one.tag);
            take_out(one);
        }
    }

    void move() {
        const Tagged one = pick_where([](const Tagged& other) { return other.tag == "10"; });
        if (!one.id.empty()) {
            log_ += "move 10";
            take_out(one);
            designer_->trees[one.path == west_file ? east_file : west_file][one.kind].push_back(one.value);
        }
    }

    void merge() {
        const authoring::OpenDraft draft = open();
        const auto merged_with = [&](std::span<const authoring::Choice> choices) {
            return authoring::merge_worlds(*draft.base, *draft.edited, *workspace_.snapshot(), choices).value();
        };
        log_ += "merge";
        std::vector<authoring::Choice> choices;
        for (const auto& [path, clash] : merged_with({}).clashes) {
            using enum authoring::Choice;
            choices.push_back(clash.separable ? both : pick(std::vector{yours, theirs}));
            log_ += fmt::format(", {} at {} {}", name_of(choices.back()), path, document::describe(clash.trail));
            ++(*events_)[clash.separable ? "kept both" : "chose"];
        }
        const authoring::MergedWorld merged = merged_with(choices);
        designer_->start_afresh(workspace_);
        designer_->apply(merged.changes);
    }

    authoring::Staged go_live(authoring::Drafter drafter) {
        authoring::Staged staged = authoring::stage_draft(workspace_, {"ann"}, drafter);
        for (const authoring::Publication::Diff& diff : staged.publication.diffs) {
            log_ += "\n" + diff.text;
        }
        if (!staged.publication.outcome) {
            log_ += staged.publication.outcome.error().message;
        } else if (!staged.revision.files.empty()) {
            REQUIRE(workspace_.folder().write(staged.revision));
        }
        return staged;
    }

    void publish() {
        merge();
        const JsonFiles before = trees_now(workspace_);
        const authoring::Staged staged =
            go_live([&](authoring::Workspace& /*workspace*/) { return authoring::Draft{designer_->edits()}; });
        INFO(log_);
        ++(*events_)[staged.publication.outcome ? "published" : "refused"];
        if (!staged.publication.outcome) {
            // One has removed what the other names, or has kept what a rollback then brought back.
            REQUIRE(has_removed_);
            REQUIRE_THAT(staged.publication.outcome.error().message,
                         mentions("error: unknown") || mentions("which is still defined"));
        } else if (!staged.revision.files.empty()) {
            earlier_comments_ = comments_;
            check(before);
        }
        designer_->start_afresh(workspace_);
    }

    void roll_back() {
        if (earlier_comments_.empty()) {
            return;
        }
        log_ += "roll back";
        const JsonFiles before = trees_now(workspace_);
        const std::string note = fmt::format("# by hand {}.", ++last_tag_);
        files_[pick(std::vector<std::string>{"items/a.toml", west_file, "loots/a.toml"})] += "\n" + note + "\n";
        const authoring::Staged staged =
            go_live([](authoring::Workspace& workspace) { return authoring::draft_rollback(workspace, ""); });
        INFO(log_);
        REQUIRE(staged.publication.outcome);
        ++(*events_)["rolled back"];
        has_removed_ = true;
        std::swap(comments_, earlier_comments_);
        notes_.push_back(note);
        check(before);
    }

    /// Saved stacks go by their item's id, so an item must keep that id or claim it, unless another has taken it.
    static void check_stacks_follow(const std::vector<Tagged>& before, const std::vector<Tagged>& after) {
        for (const Tagged& was : before) {
            const auto now = std::ranges::find(after, was.tag, &Tagged::tag);
            const auto has_its_id = [&](const Tagged& other) { return other.kind == "item" && other.id == was.id; };
            if (was.kind == "item" && now != after.end() && std::ranges::count(before, was.tag, &Tagged::tag) == 1 &&
                std::ranges::none_of(after, has_its_id)) {
                CAPTURE(was.id);
                REQUIRE(std::ranges::count(content::former_ids_in(node_of_json(now->value)), was.id) == 1);
            }
        }
    }

    void check(const JsonFiles& before) {
        const JsonFiles trees = trees_now(workspace_);
        const std::vector<Tagged> all = tagged_in(trees);
        const auto one_with = [&](const std::string& tag) {
            const auto found = std::ranges::find(all, tag, &Tagged::tag);
            return found != all.end() ? *found : Tagged{};
        };
        for (const Tagged& holder : all) {
            for (const Meant& meant : meant_by(holder)) {
                CAPTURE(holder.tag, meant.kind, meant.tag);
                // A tag is there twice if a rollback has brought back what a designer kept, and then both were kept.
                REQUIRE(std::ranges::any_of(
                    all, [&](const Tagged& one) { return one.tag == meant.tag && one.id == meant.id; }));
            }
        }
        REQUIRE(trees.at("world.toml").value("currency", "gold") == one_with("1").id);
        REQUIRE(files_.contains("sprites/item." + one_with("2").id + ".svg"));
        REQUIRE_THAT(files_.at("scenarios/a.yaml"), mentions("pickup: " + one_with("3").id + "\n"));
        check_stacks_follow(tagged_in(before), all);
        for (const Tagged& was : tagged_in(before)) {
            if (one_with(was.tag).id.empty()) {
                give_up_id(was);
            }
        }

        std::erase_if(comments_, [&](const auto& comment) { return one_with(comment.first).id.empty(); });
        for (const auto& [tag, comment] : comments_) {
            REQUIRE_THAT(files_.at(one_with(tag).path), mentions(comment));
        }
        for (const std::string& note : notes_) {
            CAPTURE(note);
            REQUIRE(std::ranges::any_of(files_, [&](const auto& file) { return file.second.contains(note); }));
        }
    }

    Random random_;
    std::map<std::string, int>* events_;
    SourceFiles files_ = tagged_world;
    authoring::Workspace workspace_{content::folder_in_memory(files_)};
    std::array<Designer, 2> designers_;
    Designer* designer_ = nullptr;
    std::vector<Tagged> all_;                             ///< As that designer sees them.
    std::map<std::string, std::string> comments_;         ///< By the tag of the definition that should have it.
    std::map<std::string, std::string> earlier_comments_; ///< Those that a rollback would bring back.
    std::vector<std::string> notes_;
    std::set<std::pair<std::string, std::string>> given_up_; ///< Kinds and ids.
    int last_tag_ = first_tags;
    bool has_removed_ = false;
    std::string log_;
};

} // namespace

TEST_CASE("whatever two designers do, each reference names what its author chose and no comment is lost") {
    constexpr int steps = 60;
    const char* only = std::getenv("WILDKEEP_SEED");
    const char* count = std::getenv("WILDKEEP_SEEDS");
    const std::uint64_t first = only != nullptr ? std::stoull(only) : 1;
    const std::uint64_t last = only != nullptr ? first : count != nullptr ? std::stoull(count) : 20;
    std::map<std::string, int> events;
    for (std::uint64_t seed = first; seed <= last; ++seed) {
        CAPTURE(seed);
        Collaboration collaboration{seed, events};
        for (int step = 0; step < steps; ++step) {
            collaboration.step();
        }
    }
    if (only == nullptr) {
        CHECK(events["published"] > 5 * events["refused"]);
        CHECK(events["kept both"] * events["chose"] * events["rolled back"] > 0);
    }
}

} // namespace wildkeep::test
