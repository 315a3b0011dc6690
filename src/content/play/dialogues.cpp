// The files of dialogues/.
#include "content/play/play.hpp"

namespace wildkeep::content {

namespace {

constexpr std::size_t most_choices = 32;

/// Marks the nodes that `links` leads to from those in `open`, and those themselves.
std::vector<bool> nodes_reached(const std::vector<std::vector<std::size_t>>& links, std::vector<std::size_t> open) {
    std::vector<bool> reached(links.size());
    while (!open.empty()) {
        const std::size_t node = open.back();
        open.pop_back();
        if (!reached[node]) {
            reached[node] = true;
            open.insert(open.end(), links[node].begin(), links[node].end());
        }
    }
    return reached;
}

bool is_unconditional(const Prerequisites& prerequisites) {
    return !prerequisites.when && !prerequisites.unless;
}

class DialogueReader {
public:
    DialogueReader(PlayLoading& play, ContentId id) : play_(play), made_{.id = id} {}

    DialogueDefinition read(const Value& table) {
        Fields fields{table};
        fields.require("id");
        if (const Value script = fields["script_id"]) {
            made_.script = read_script_id(play_.loading, script);
        }
        read_speakers(fields.require("npcs"));
        const Value nodes = fields.require("nodes");
        for (const Value& node : nodes.list()) {
            tables_.push_back({.id = names_.declare(node), .table = node});
        }
        put_nameless_last(tables_);
        for (const Definition& node : tables_) {
            made_.nodes.push_back(read_node(node));
        }
        for (const Value& id : one_or_many(fields["start"])) {
            if (const std::optional<std::size_t> start = read_link(id)) {
                made_.starts.push_back(*start);
            }
        }
        if (made_.starts.empty() && !tables_.empty()) {
            made_.starts.push_back(0);
        }
        if (nodes.is(Node::Kind::list) && tables_.empty()) {
            nodes.error("a dialogue needs at least one node");
        }
        if (fields.finish() && links_are_sound_) {
            check_paths();
        }
        return std::move(made_);
    }

private:
    void read_speakers(const Value& list) {
        for (const Value& entry : one_or_many(list)) {
            const ContentId mobile = play_.loading.mobiles.resolve(entry);
            if (!mobile) {
                continue;
            }
            mobiles_.push_back(mobile);
            if (const ContentId other =
                    std::exchange(play_.loading.catalog.story->speakers[mobile].dialogue, made_.id)) {
                entry.error("{} already has the dialogue {}", in_quotes(mobile.text()), in_quotes(other.text()));
            }
        }
    }

    std::optional<std::size_t> read_link(const Value& value) {
        const ContentId node = names_.resolve(value);
        links_are_sound_ = links_are_sound_ && (node || !value);
        return node ? std::optional{names_.index_of(node)} : std::nullopt;
    }

    std::optional<Service> read_service(const Value& value) const {
        const std::optional<std::size_t> chosen = value.choice({"shop", "bank"});
        if (!chosen) {
            return std::nullopt;
        }
        const auto service = static_cast<Service>(*chosen);
        const Catalog& catalog = play_.loading.catalog;
        for (const ContentId mobile : mobiles_) {
            if (service == Service::shop && catalog.economy->shop_of(mobile) == nullptr) {
                value.error(R"(no shop has {} among its "npcs")", in_quotes(mobile.text()));
            } else if (service == Service::bank && !catalog.mobiles.find(mobile)->banker) {
                value.error("the mobile {} is no banker; give it banker = true", in_quotes(mobile.text()));
            }
        }
        return service;
    }

    DialogueChoice read_choice(const Value& table) {
        Fields fields{table};
        Fields actions{fields["actions"]};
        DialogueChoice choice{.id = fields["id"].id().value_or(""),
                              .text = read_shown_text(fields.require("text")),
                              .prerequisites = read_prerequisites(play_, fields, "when"),
                              .actions = read_story_actions(play_, actions),
                              .opens = read_service(actions["open"]),
                              .next = read_link(fields["next"])};
        choice.actions.take = read_item_amounts(play_.loading, actions["take"]);
        choice.actions.finish_quest = play_.loading.quests.resolve(actions["finish_quest"]);
        actions.finish();
        links_are_sound_ = fields.finish() && links_are_sound_;
        return choice;
    }

    DialogueNode read_node(const Definition& definition) {
        Fields fields{definition.table};
        fields.require("id");
        DialogueNode node{.id = definition.id,
                          .text = read_shown_text(fields.require("text")),
                          .prerequisites = read_prerequisites(play_, fields, "when")};
        for (const Value& choice : fields["choices"].list()) {
            node.choices.push_back(read_choice(choice));
        }
        if (node.choices.size() > most_choices) {
            fields["choices"].error("a node has at most {} choices, not {}", most_choices, node.choices.size());
        }
        may_end_.push_back(fields["end"].flag().value_or(false));
        links_are_sound_ = fields.finish() && links_are_sound_ && definition.id;
        return node;
    }

    static bool is_always_offered(const DialogueChoice& choice) {
        return is_unconditional(choice.prerequisites) && !choice.actions.start_quest && !choice.actions.finish_quest;
    }

    void check_paths() const {
        const std::vector<DialogueNode>& nodes = made_.nodes;
        std::vector<std::vector<std::size_t>> forwards(nodes.size());
        std::vector<std::vector<std::size_t>> backwards(nodes.size());
        std::vector<std::size_t> ends;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (may_end_[i] || nodes[i].choices.empty()) {
                ends.push_back(i);
            }
            for (const DialogueChoice& choice : nodes[i].choices) {
                if (choice.next) {
                    forwards[i].push_back(*choice.next);
                    backwards[*choice.next].push_back(i);
                } else {
                    ends.push_back(i);
                }
            }
        }
        // No start is tried after one that always holds.
        const auto last_start = std::ranges::find_if(
            made_.starts, [&](std::size_t start) { return is_unconditional(nodes[start].prerequisites); });
        const std::vector<bool> reached = nodes_reached(
            forwards, {made_.starts.begin(), last_start == made_.starts.end() ? last_start : last_start + 1});
        const std::vector<bool> leads_out = nodes_reached(backwards, ends);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const std::string name = in_quotes(nodes[i].id.text());
            const Value& where = tables_[i].table;
            const bool is_start = std::ranges::count(made_.starts, i) > 0;
            if (!is_start && !is_unconditional(nodes[i].prerequisites)) {
                where.error(
                    R"(the node {} has a condition, but is not in "start"; put that on the choice that leads here)",
                    name);
            } else if (!reached[i]) {
                where.warning("the node {} is unreachable: {}", name,
                              is_start ? "an earlier start has no condition"
                                       : "no choice that players get leads to it");
            } else if (!leads_out[i]) {
                where.warning("the node {} is a dead end: no choices lead from it to the end of the talk", name);
            } else if (!may_end_[i] && !is_start && std::ranges::none_of(nodes[i].choices, is_always_offered)) {
                where.warning("the node {} is a dead end: {}; add one, or set end = true if the talk ends here", name,
                              nodes[i].choices.empty() ? "it has no choice" : "it has no choice without a condition");
            }
        }
    }

    PlayLoading& play_;
    DialogueDefinition made_;
    Names names_{"node", play_.loading.references, IdScope::owner};
    std::vector<Definition> tables_;
    std::vector<ContentId> mobiles_;
    std::vector<bool> may_end_;
    bool links_are_sound_ = true;
};

} // namespace

void read_dialogues(PlayLoading& play) {
    Names names{"dialogue", play.loading.references};
    for (const Definition& definition : declare_all(play.loading, FileKind::dialogue, "dialogue", names)) {
        play.loading.catalog.story->dialogues.add(DialogueReader{play, definition.id}.read(definition.table));
    }
}

} // namespace wildkeep::content
