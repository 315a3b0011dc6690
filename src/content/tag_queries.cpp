#include "content/tag_queries.hpp"

#include <algorithm>

namespace wildkeep::content {

namespace {

bool is_dotted_tag(std::string_view tag) {
    const auto fits = [](unsigned char letter) {
        return letter > ' ' && !std::string_view{"&|!(),*\"\x7f"}.contains(static_cast<char>(letter));
    };
    return !tag.empty() && tag.size() <= max_id_size && !tag.starts_with('.') && !tag.ends_with('.') &&
           !tag.contains("..") && std::ranges::all_of(tag, fits);
}

} // namespace

std::vector<std::string> read_tag_list(const Value& value) {
    std::vector<std::string> tags;
    for (const Value& element : value.is(Node::Kind::list) ? value.list() : std::vector{value}) {
        std::optional<std::string> tag = element.text();
        if (tag && is_dotted_tag(*tag)) {
            tags.push_back(std::move(*tag));
        } else if (tag) {
            element.error("{} is not a tag: write words joined by dots, as in Enemy.Role.Melee", in_quotes(*tag));
        }
    }
    return tags;
}

TagQuery read_tag_query(const Value& value) {
    if (!value.is(Node::Kind::table)) {
        return {.all = read_tag_list(value)};
    }
    Fields fields{value};
    TagQuery query{read_tag_list(fields["all"]), read_tag_list(fields["any"]), read_tag_list(fields["none"])};
    fields.finish();
    const auto barred = [&](const std::string& tag) {
        return std::ranges::any_of(query.none, [&](const std::string& family) { return falls_under(tag, family); });
    };
    if (const auto clash = std::ranges::find_if(query.all, barred); clash != query.all.end()) {
        value.error("nothing can match this query: \"none\" rules out {}, which \"all\" asks for", in_quotes(*clash));
    } else if (!query.any.empty() && std::ranges::all_of(query.any, barred)) {
        value.error(R"(nothing can match this query: "none" rules out every tag of "any")");
    }
    return query;
}

} // namespace wildkeep::content
