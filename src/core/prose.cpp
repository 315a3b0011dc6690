#include "wildkeep/core/prose.hpp"

#include "wildkeep/core/text.hpp"

#include <algorithm>
#include <utility>

namespace wildkeep {

Prose& Prose::add(std::string_view text, Style style, std::string_view command, std::string_view color) {
    if (!spans.empty() && spans.back().style == style && spans.back().command == command &&
        spans.back().color == color) {
        spans.back().text += text;
    } else if (!text.empty()) {
        spans.push_back({std::string{text}, style, std::string{command}, std::string{color}});
    }
    return *this;
}

Prose& Prose::add(const Prose& more) {
    for (const Span& span : more.spans) {
        add(span.text, span.style, span.command, span.color);
    }
    return *this;
}

std::string Prose::text() const {
    std::string all;
    for (const Span& span : spans) {
        all += span.text;
    }
    return all;
}

bool Prose::is_one_plain_line() const {
    return std::ranges::all_of(spans,
                               [](const Span& span) { return span == Span{span.text} && !span.text.contains('\n'); });
}

bool is_color(std::string_view text) {
    return text.size() == 7 && text.starts_with('#') &&
           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

Prose plain_prose(Prose prose) {
    for (Span& span : prose.spans) {
        std::string_view rest = span.text;
        std::string plain;
        for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
            plain += plain_text(rest.substr(0, end));
            plain += '\n';
            rest.remove_prefix(end + 1);
        }
        plain += plain_text(rest);
        span.text = std::move(plain);
        span.command = plain_text(span.command);
    }
    return prose;
}

} // namespace wildkeep
