// The ids in a script. Only running it would tell which strings are ids, so each that is spelt like one counts.
#include "content/references/index_builder.hpp"
#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <cctype>

namespace wildkeep::content {

namespace {

/// Of the [[...]] or [==[...]==] that `text` starts with; 0 if there is none.
std::size_t long_bracket_size(std::string_view text) {
    const std::size_t second = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') {
        return 0;
    }
    const std::string closing = fmt::format("]{}]", text.substr(1, second - 1));
    return std::min(text.find(closing), text.size() - closing.size()) + closing.size();
}

std::size_t quoted_size(std::string_view text) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text.front() && text[at] != '\n') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return std::min(at + 1, text.size());
}

std::size_t name_size(std::string_view text) {
    const auto in_name = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
    };
    return std::ranges::find_if_not(text, in_name) - text.begin();
}

} // namespace

void index_script(IndexBuilder& builder, const std::string& path, std::string_view text) {
    Location here{.path = path};
    char previous = ' ';
    while (!text.empty()) {
        std::size_t size = std::max<std::size_t>(long_bracket_size(text), 1);
        if (text.starts_with("--")) {
            const std::size_t block = long_bracket_size(text.substr(2));
            size = block > 0 ? block + 2 : std::min(text.find('\n'), text.size());
        } else if (text.starts_with('"') || text.starts_with('\'')) {
            size = quoted_size(text);
            builder.add_mention(text.substr(1, std::max<std::size_t>(size, 2) - 2), here);
        } else if (name_size(text) > 0) {
            size = name_size(text);
            const std::string_view rest = text.substr(std::min(text.find_first_not_of(' ', size), text.size()));
            if ((previous == '{' || previous == ',') && rest.starts_with('=') && !rest.starts_with("==")) {
                builder.add_mention(text.substr(0, size), here);
            }
        }
        if (!text.starts_with("--") && std::isspace(static_cast<unsigned char>(text.front())) == 0) {
            previous = text.front();
        }
        here.line += static_cast<int>(std::ranges::count(text.substr(0, size), '\n'));
        text.remove_prefix(size);
    }
}

} // namespace wildkeep::content
