// A merge of whole worlds. First each definition is followed through both edits and given its final id. Then all three
// worlds are renamed to agree, each by its own index, so that a reference stays with what its author saw. What is left
// is a merge of each file's trees.
#include "authoring/references/id_changes.hpp"
#include "authoring/references/successors.hpp"
#include "wildkeep/authoring/open_draft.hpp"

namespace wildkeep::authoring {

namespace {

constexpr std::size_t in_base = 0;
constexpr std::size_t in_yours = 1;
constexpr std::size_t in_theirs = 2;

/// One definition, through the three worlds.
struct Lineage {
    std::array<const content::Symbol*, 3> symbols{}; ///< Null in a world that lacks it.
    const Lineage* owner = nullptr;
    std::string id;
    bool is_displaced = false; ///< It gave up its id to another.
    bool is_dropped = false;   ///< By a choice.

    [[nodiscard]] const content::Symbol& any() const {
        return **std::ranges::find_if(symbols, [](const content::Symbol* symbol) { return symbol != nullptr; });
    }
    [[nodiscard]] bool is_new() const { return symbols[in_base] == nullptr; }
    [[nodiscard]] bool is_removed() const {
        return !is_new() && (symbols[in_yours] == nullptr || symbols[in_theirs] == nullptr);
    }
    [[nodiscard]] bool has_their_id() const { return symbols[in_theirs] != nullptr && symbols[in_theirs]->id == id; }
};

/// They are measured from the origin of the file that holds them.
std::string coordinates_in(const Node* table) {
    std::string all;
    for (const std::string_view key : {"x", "y", "x1", "y1", "x2", "y2"}) {
        all += fmt::format("{} ", table != nullptr ? number_of(*table, key) : 0);
    }
    return all;
}

/// Those under which its state may be saved.
std::vector<std::string> ids_with_state(const content::Symbol* symbol) {
    std::vector<std::string> ids;
    if (symbol != nullptr && symbol->takes_former_ids) {
        ids = symbol->former_ids;
        ids.push_back(symbol->id);
    }
    return ids;
}

class WorldMerge {
public:
    WorldMerge(std::array<const Snapshot*, 3> worlds, std::span<const Choice> choices)
        : worlds_(worlds), choices_(choices) {}

    Result<MergedWorld> run() {
        trace_lineages();
        std::ranges::for_each(lineages_, [&](Lineage& lineage) { choose_id(lineage); });
        settle_collisions();
        std::array<ChangedFiles, 3> files;
        for (std::size_t world = 0; world < files.size(); ++world) {
            files.at(world) = TRY(renamed(world));
        }
        for (const std::string& path : paths_to_merge(files)) {
            merge_file(path, files);
        }
        merged_.moves = files[in_yours].sprite_moves();
        return std::move(merged_);
    }

private:
    using IdKey = std::tuple<std::string_view, const Lineage*, std::string>;

    static IdKey key_of(const Lineage& lineage, const std::string& id) {
        return {lineage.any().kind, lineage.owner, id};
    }

    [[nodiscard]] const std::vector<content::Symbol>& symbols_in(std::size_t world) const {
        return worlds_.at(world)->index().symbols;
    }

    void trace_lineages() {
        for (std::size_t world = 0; world < worlds_.size(); ++world) {
            const std::vector<content::Symbol>& symbols = symbols_in(world);
            const Origins origins =
                world == in_base ? Origins(symbols.size())
                                 : inverse_of(find_successors(*worlds_[in_base], *worlds_.at(world)), symbols.size());
            std::vector<Lineage*> by_symbol;
            by_symbol.reserve(symbols.size());
            for (std::size_t at = 0; at < symbols.size(); ++at) {
                const std::optional<std::size_t> origin = origins[at];
                const std::optional<std::size_t> owner = symbols[at].owner;
                Lineage& lineage = origin ? lineages_[*origin] : lineages_.emplace_back();
                lineage.symbols.at(world) = &symbols[at];
                lineage.owner = owner ? by_symbol[*owner] : nullptr;
                by_symbol.push_back(&lineage);
            }
        }
    }

    Choice clash_over(const content::Symbol& symbol, Clash clash) {
        clash.pointer = symbol.table.pointer;
        clash.trail.insert(clash.trail.begin(), {symbol.kind, symbol.id});
        const Choice usual = clash.separable ? Choice::both : Choice::yours;
        merged_.clashes.push_back({symbol.table.path, std::move(clash)});
        return merged_.clashes.size() <= choices_.size() ? choices_[merged_.clashes.size() - 1] : usual;
    }

    void choose_id(Lineage& lineage) {
        const auto [base, yours, theirs] = lineage.symbols;
        lineage.id = lineage.any().id;
        const bool you_renamed = base != nullptr && yours != nullptr && yours->id != base->id;
        const bool they_renamed = base != nullptr && theirs != nullptr && theirs->id != base->id;
        if (you_renamed && they_renamed && yours->id != theirs->id) {
            const Choice choice =
                clash_over(*base, {.trail = {"id"}, .yours = text_node(yours->id), .theirs = text_node(theirs->id)});
            lineage.id = choice == Choice::theirs ? theirs->id : yours->id;
        } else if (you_renamed || they_renamed) {
            lineage.id = you_renamed ? yours->id : theirs->id;
        }
    }

    /// The suffix comes from the files, so that it is no id under which anything was ever saved.
    void displace(Lineage& lineage) {
        constexpr std::size_t suffix_size = 5;
        const content::Symbol& symbol = lineage.any();
        std::string seed = symbol.id;
        for (const Snapshot* world : worlds_) {
            const std::string* bytes = world->bytes(symbol.table.path);
            seed += bytes != nullptr ? *bytes : "";
        }
        const std::string wanted = lineage.id;
        lineage.id += "_" + content::version_of(seed).substr(0, suffix_size);
        lineage.is_displaced = true;
        if (!lineage.is_removed()) {
            merged_.notes.push_back(fmt::format("Someone else has used the id {}, so your {} is now {}.",
                                                in_quotes(wanted), symbol.kind, in_quotes(lineage.id)));
        }
    }

    void settle_collision(Lineage& yours, Lineage& theirs) {
        if (yours.is_removed() || theirs.is_removed()) {
            displace(yours.is_removed() ? yours : theirs);
            return;
        }
        const Node* your_table = yours.is_new() ? worlds_[in_yours]->table_of(yours.any()) : nullptr;
        const Node* their_table = theirs.is_new() ? worlds_[in_theirs]->table_of(theirs.any()) : nullptr;
        Choice choice = Choice::both;
        if (your_table != nullptr && their_table != nullptr) {
            choice = same_value(*your_table, *their_table) && yours.any().table.path == theirs.any().table.path
                         ? Choice::theirs
                         : clash_over(yours.any(), {.yours = *your_table, .theirs = *their_table, .separable = true});
        }
        if (choice == Choice::both) {
            displace(yours);
        } else {
            (choice == Choice::yours ? theirs : yours).is_dropped = true;
        }
    }

    /// A published id stays with its holder, and so does any other under which they have newly put its state.
    void settle_collisions() {
        std::map<IdKey, Lineage*> holders;
        std::set<IdKey> claimed;
        for (Lineage& lineage : lineages_) {
            const auto [base, yours, theirs] = lineage.symbols;
            if (lineage.has_their_id()) {
                holders.emplace(key_of(lineage, lineage.id), &lineage);
            }
            for (const std::string& id : ids_with_state(theirs)) {
                if (id != lineage.id && !lineage.is_removed() && std::ranges::count(ids_with_state(base), id) == 0) {
                    claimed.insert(key_of(lineage, id));
                }
            }
        }
        for (Lineage& lineage : lineages_) {
            if (lineage.has_their_id() || lineage.is_displaced) {
                continue;
            }
            if (const auto holder = holders.find(key_of(lineage, lineage.id)); holder != holders.end()) {
                settle_collision(lineage, *holder->second);
            } else if (!lineage.is_removed() && claimed.contains(key_of(lineage, lineage.id))) {
                displace(lineage);
            }
        }
        for (const Lineage& lineage : lineages_) {
            if (!lineage.is_removed()) {
                in_use_.insert(key_of(lineage, lineage.id));
            }
        }
    }

    /// Of a definition whose id changes on either side: every id under which its state may be saved.
    [[nodiscard]] std::optional<std::vector<std::string>> former_ids_of(const Lineage& lineage) const {
        const auto [base, yours, theirs] = lineage.symbols;
        if (!lineage.any().takes_former_ids || yours == nullptr || theirs == nullptr ||
            (yours->id == lineage.id && theirs->id == lineage.id)) {
            return std::nullopt;
        }
        std::vector<std::string> all = ids_with_state(theirs);
        all.insert(all.begin(), yours->former_ids.begin(), yours->former_ids.end());
        std::vector<std::string> ids;
        for (std::string& id : all) {
            if (!in_use_.contains(key_of(lineage, id)) && std::ranges::count(ids, id) == 0) {
                ids.push_back(std::move(id));
            }
        }
        return ids;
    }

    [[nodiscard]] Result<ChangedFiles> renamed(std::size_t world) const {
        IdChanges changes;
        for (const Lineage& lineage : lineages_) {
            const content::Symbol* symbol = lineage.symbols.at(world);
            IdChange change{lineage.id, former_ids_of(lineage)};
            if (symbol != nullptr && (symbol->id != lineage.id || change.former_ids)) {
                changes.emplace(symbol - symbols_in(world).data(), std::move(change));
            }
        }
        ChangedFiles files = TRY(change_ids(*worlds_.at(world), changes));
        std::vector<content::Location> leaving;
        for (const Lineage& lineage : lineages_) {
            const content::Symbol* symbol = lineage.symbols.at(world);
            if (symbol == nullptr) {
                continue;
            }
            const content::Location& table = symbol->table;
            const content::Location* home = new_home_of(lineage);
            if (lineage.is_dropped || (home != nullptr && home->path != table.path && files.copy_entry(table, *home))) {
                leaving.push_back(table);
            } else if (lineage.is_displaced && lineage.is_new() && table.pointer.empty() &&
                       worlds_[in_theirs]->bytes(table.path) != nullptr) {
                files.moves[table.path] = with_stem(table.path, lineage.id);
            }
        }
        files.remove(std::move(leaving));
        return files;
    }

    /// Where one side has moved an entry to another file, unless the other has given it a place of its own. It moves
    /// there in every world, so that the other's edits go along.
    [[nodiscard]] const content::Location* new_home_of(const Lineage& lineage) const {
        const content::Symbol* base = lineage.symbols[in_base];
        const content::Location* home = nullptr;
        for (const std::size_t world : {in_yours, in_theirs}) {
            const content::Symbol* symbol = lineage.symbols.at(world);
            if (base != nullptr && symbol != nullptr && symbol->table.path != base->table.path) {
                if (home != nullptr && home->path != symbol->table.path) {
                    return nullptr;
                }
                home = &symbol->table;
            }
        }
        const auto has_own_place = [&](std::size_t world) {
            const content::Symbol* symbol = lineage.symbols.at(world);
            return symbol != nullptr && symbol->table.path != home->path &&
                   coordinates_in(worlds_.at(world)->table_of(*symbol)) !=
                       coordinates_in(worlds_[in_base]->table_of(*base));
        };
        const auto has_file = [&](const Snapshot* world) { return world->tree(home->path) != nullptr; };
        const bool can_move = home != nullptr && std::ranges::all_of(worlds_, has_file) && !has_own_place(in_yours) &&
                              !has_own_place(in_theirs);
        return can_move ? home : nullptr;
    }

    /// Sprites and scenarios follow their ids when the result is published.
    [[nodiscard]] std::set<std::string> paths_to_merge(std::span<const ChangedFiles> files) const {
        std::set<std::string> paths;
        for (const ChangedFiles& changed : files) {
            paths.merge(changed.touched_paths());
        }
        std::erase_if(paths, [](const std::string& path) {
            return path.starts_with("sprites/") || path.starts_with(content::scenarios_folder);
        });
        for (const auto& [one, other] : {std::pair{in_base, in_yours}, std::pair{in_yours, in_base}}) {
            for (const auto& [path, bytes] : worlds_.at(one)->files()) {
                const std::string* others = worlds_.at(other)->bytes(path);
                if (format_of(path) && (others == nullptr || *others != bytes)) {
                    paths.insert(path);
                }
            }
        }
        return paths;
    }

    void merge_file(const std::string& path, std::span<const ChangedFiles> files) {
        Merged file =
            merge_trees(files[in_base].tree_at(path), files[in_yours].tree_at(path), files[in_theirs].tree_at(path),
                        choices_.subspan(std::min(merged_.clashes.size(), choices_.size())));
        for (Clash& clash : file.clashes) {
            merged_.clashes.push_back({path, std::move(clash)});
        }
        const Node* published = worlds_[in_theirs]->tree(path);
        if (file.tree ? published == nullptr || !same_value(*file.tree, *published) : published != nullptr) {
            const std::string source = files[in_theirs].source_of(path);
            merged_.changes.push_back({path, std::move(file.tree), source != path ? source : ""});
        }
    }

    std::array<const Snapshot*, 3> worlds_;
    std::span<const Choice> choices_;
    std::deque<Lineage> lineages_; ///< Those of the base come first, in the order of its symbols.
    std::set<IdKey> in_use_;
    MergedWorld merged_;
};

} // namespace

Result<MergedWorld> merge_worlds(const Snapshot& base, const Snapshot& yours, const Snapshot& theirs,
                                 std::span<const Choice> choices) {
    return WorldMerge{{&base, &yours, &theirs}, choices}.run();
}

} // namespace wildkeep::authoring
