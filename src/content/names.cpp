#include "content/names.hpp"

#include "content/folder/sources.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <cctype>

namespace wildkeep::content {

namespace {

/// Each suggestion compares against every id, and a world with this many unknown ids has a bigger problem.
constexpr std::size_t max_suggestions = 200;

bool has_word(std::string_view text, std::string_view word) {
    const auto continues_word = [&](std::size_t at) {
        return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        if ((at == 0 || !continues_word(at - 1)) && !continues_word(at + word.size())) {
            return true;
        }
    }
    return false;
}

} // namespace

ContentId Names::add(std::string_view id, const Value& where) {
    if (const std::string problem = id_problem(id); !problem.empty()) {
        where.error("the {} id {} {}", noun_, in_quotes(id), problem);
        return {};
    }
    const ContentId declared{id};
    if (!indices_.emplace(declared, ids_.size()).second) {
        where.error("duplicate {} id {}; it is also defined at {}", noun_, in_quotes(id), place_of(declared));
        return {};
    }
    ids_.push_back(declared.text());
    places_.push_back(content::place_of(where));
    return declared;
}

ContentId Names::declare(std::string_view id, const Value& table) {
    log_->declare({noun_, std::string{id}, table.node(), scope_});
    const Value key = table.peek("id");
    const ContentId declared = add(id, key && key.node()->text == id ? key : table);
    for (std::string& former : former_ids_in(*table.node())) {
        by_former_id_.emplace(std::move(former), declared);
    }
    return declared;
}

ContentId Names::declare_file(const Value& root) {
    const std::string_view id = stem_of(root.report().file());
    log_->declare({noun_, std::string{id}, root.node(), scope_, /*named_by_file=*/true});
    return add(id, root);
}

ContentId Names::declare(const Value& table) {
    const Value id = table.peek("id");
    if (const std::optional<std::string> text = id.id()) {
        return declare(*text, table);
    }
    // The id may be there under a misspelt key.
    for (const Node& member : table.node()->children) {
        doubt(member.text);
    }
    return {};
}

void Names::declare_at(ContentId id, std::string place) {
    if (indices_.emplace(id, ids_.size()).second) {
        ids_.push_back(id.text());
        places_.push_back(std::move(place));
    }
}

ContentId Names::look_up(std::string_view id, const Value& where) {
    if (const ContentId known = ContentId::find(id); contains(known)) {
        return known;
    }
    if (const auto renamed = by_former_id_.find(id);
        renamed != by_former_id_.end() && renamed->second && !format_of(where.report().file())) {
        where.warning("the {} {} is now called {}", noun_, in_quotes(id), in_quotes(renamed->second.text()));
        return renamed->second;
    }
    auto complaint = complaints_.find(id);
    if (complaint == complaints_.end()) {
        const std::string advice = complaints_.size() < max_suggestions ? suggestion(id) : "";
        const std::string message = in_doubt(id) ? "" : fmt::format("unknown {} {}{}", noun_, in_quotes(id), advice);
        complaint = complaints_.emplace(id, message).first;
    }
    if (!complaint->second.empty()) {
        where.error("{}", complaint->second);
    }
    return {};
}

ContentId Names::resolve(std::string_view id, const Value& where) {
    const ContentId found = look_up(id, where);
    if (found) {
        log_->refer(noun_, found.text(), where);
    }
    return found;
}

ContentId Names::resolve_key(const Value& member) {
    log_->refer(noun_, member.key(), member, ReferenceForm::key);
    return look_up(member.key(), member);
}

ContentId Names::resolve(const Value& reference) {
    const std::optional<std::string> id = reference.id();
    return id ? resolve(*id, reference) : ContentId{};
}

std::vector<ContentId> Names::resolve_all(const Value& list) {
    std::vector<ContentId> ids;
    for (const Value& reference : list.list()) {
        if (const ContentId id = resolve(reference)) {
            ids.push_back(id);
        }
    }
    return ids;
}

bool Names::in_doubt(std::string_view id) const {
    return all_in_doubt_ || std::ranges::any_of(doubts_, [&](const std::string& text) { return has_word(text, id); });
}

std::string Names::suggestion(std::string_view id) const {
    return did_you_mean(id, ids_);
}

std::string place_of(const Value& value) {
    return fmt::format("{}:{}", value.report().file(), value.line());
}

void put_nameless_last(std::vector<Definition>& definitions) {
    std::vector<Definition> nameless;
    const auto is_nameless = [](const Definition& definition) { return !definition.id; };
    std::ranges::copy_if(definitions, std::back_inserter(nameless), is_nameless);
    std::erase_if(definitions, is_nameless);
    definitions.insert(definitions.end(), nameless.begin(), nameless.end());
}

} // namespace wildkeep::content
