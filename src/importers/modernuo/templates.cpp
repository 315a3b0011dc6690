#include "importers/modernuo/templates.hpp"

#include <algorithm>
#include <cctype>

namespace wildkeep::importers::modernuo {

namespace {

bool is_one_of(std::string_view name, std::string_view names) {
    return std::ranges::count(split(names, " "), name) > 0;
}

/// The files do not say which names are items, so this goes by the ones that ModernUO has.
bool is_item(std::string_view bare) {
    return bare.starts_with("farmable") || bare.starts_with("treasurelevel") ||
           is_one_of(bare, "blackpearl bloodmoss garlic ginseng mandrakeroot nightshade spiderssilk sulfurousash "
                           "batwing daemonblood gravedust noxcrystal pigiron pumpkin mushroomtrap");
}

std::string_view movement_of(std::string_view bare) {
    if (is_one_of(bare, "dolphin seahorse seaserpent deepseaserpent kraken leviathan")) {
        return "movement = \"water\"\n";
    }
    return is_one_of(bare, "alligator walrus waterelemental") ? "movement = \"both\"\n" : "";
}

std::string_view stacking_of(std::string_view bare) {
    return bare.starts_with("treasurelevel") || bare.ends_with("trap") ? "movable = false\n" : "stackable = true\n";
}

/// "DireWolf" gives "dire wolf".
std::string words_in(std::string_view name) {
    std::string words;
    for (const char letter : name) {
        const bool follows_lower = !words.empty() && std::islower(static_cast<unsigned char>(words.back())) != 0;
        words += follows_lower && std::isupper(static_cast<unsigned char>(letter)) != 0 ? " " : "";
        words += letter;
    }
    return lower_case(words);
}

std::string without_article(std::string_view name) {
    const std::size_t space = name.find(' ');
    const bool has_article =
        space != std::string_view::npos && is_one_of(lower_case(name.substr(0, space)), "a an the");
    return bare_name(name.substr(has_article ? space : 0));
}

bool is_template_file(std::string_view path) {
    const std::string top = lower_case(path.substr(0, path.find('/')));
    return is_one_of(top, "items mobiles ents loots drops scripts sprites") || top.starts_with("terrain.");
}

} // namespace

document::Diagnostics TemplateResolver::borrow_from(const std::filesystem::path& world) {
    content::LoadResult loaded;
    const std::optional<content::SourceFiles> files = content::read_world_files(world, loaded.diagnostics);
    if (files) {
        loaded = content::load_world(*files);
    }
    if (!loaded.catalog) {
        for (document::Diagnostic& diagnostic : loaded.diagnostics) {
            diagnostic.file = (world / diagnostic.file).string();
        }
        return loaded.diagnostics;
    }
    borrowed_ = loaded.catalog;
    conversion_->currency = borrowed_->rules.currency.text();
    for (const auto& file : *files) {
        if (is_template_file(file.first) && !file.second.empty()) {
            conversion_->files.insert(file);
        }
    }
    // The first to claim a name keeps it: ids before names, and creatures before items.
    for (const bool by_id : {true, false}) {
        const auto claim = [&](Template::Kind kind, const auto& definition) {
            const std::string id{definition.id.text()};
            by_name_.emplace(by_id ? bare_name(id) : without_article(definition.name), Template{kind, id});
        };
        for (const MobileTemplate& mobile : borrowed_->mobiles) {
            // A name drawn from a list is a person's, and says nothing of what they are.
            if (by_id || !mobile.props.contains("name_list")) {
                claim(Template::Kind::creature, mobile);
            }
        }
        for (const ItemTemplate& item : borrowed_->items) {
            if (by_id || is_item(without_article(item.name))) {
                claim(Template::Kind::item, item);
            }
        }
    }
    return {};
}

Template TemplateResolver::placeholder_for(const Entry& entry) {
    const std::string bare = bare_name(entry.name);
    const std::string name = words_in(entry.name);
    Template made{is_item(bare) ? Template::Kind::item : Template::Kind::creature, id_from_name(name)};
    const bool is_creature = made.kind == Template::Kind::creature;
    std::string& file = is_creature ? placeholder_mobiles_ : placeholder_items_;
    if (file.empty()) {
        file = conversion_->unused_file(is_creature ? "mobiles/placeholders" : "items/placeholders");
    }
    const std::string_view kind = is_creature ? "mobile" : "item";
    const std::string_view traits = is_creature ? movement_of(bare) : stacking_of(bare);
    conversion_->append(
        file, fmt::format("[[{}]]\nid = {}\nname = {}\n{}", kind, quoted_text(made.id), quoted_text(name), traits));
    conversion_->warn(entry.origin, R"("{}" has no template, so it gets the placeholder {} "{}")", entry.name, kind,
                      made.id);
    ++placeholders_;
    return made;
}

const Template& TemplateResolver::template_for(const Entry& entry) {
    constexpr std::string_view chest = "treasurechestlevel";
    const std::string bare = bare_name(entry.name);
    if (bare.starts_with(chest) && is_one_of(std::string_view{bare}.substr(chest.size()), "1 2 3 4")) {
        return by_name_[bare] = {Template::Kind::chest, fmt::format("treasure_chest_level_{}", bare.back())};
    }
    const auto found = by_name_.find(bare);
    return found != by_name_.end() ? found->second : by_name_[bare] = placeholder_for(entry);
}

void TemplateResolver::finish() {
    if (borrowed_->items.find(conversion_->currency) == nullptr) {
        conversion_->add_currency();
    }
    const auto is_given = [&](const std::string& id) {
        const auto found = by_name_.find(bare_name(id));
        const bool is_placeholder =
            found != by_name_.end() && found->second.id == id && found->second.kind == Template::Kind::item;
        return is_placeholder || borrowed_->items.find(id) != nullptr;
    };
    write_chests(*conversion_, is_given, borrowed_->loot_tables);
    if (placeholders_ > 0) {
        conversion_->notes.push_back(fmt::format(
            "{} names have no template, and get placeholders. --templates WORLD takes a world's own.", placeholders_));
    }
}

} // namespace wildkeep::importers::modernuo
