#include "script/patterns.hpp"

#include <cctype>
#include <optional>
#include <vector>

namespace wildkeep::script {

namespace {

/// Whether `letter` is one of those that "%" and `name` stand for.
bool in_class(unsigned char name, unsigned char letter) {
    constexpr std::string_view names = "acdglpsuwxz";
    constexpr int (*tests[])(int) = {::isalpha,
                                     ::iscntrl,
                                     ::isdigit,
                                     ::isgraph,
                                     ::islower,
                                     ::ispunct,
                                     ::isspace,
                                     ::isupper,
                                     ::isalnum,
                                     ::isxdigit,
                                     [](int code) { return code == 0 ? 1 : 0; }};
    const std::size_t index = names.find(static_cast<char>(std::tolower(name)));
    if (index == std::string_view::npos) {
        return name == letter;
    }
    return (tests[index](letter) != 0) == (std::islower(name) != 0);
}

/// `set` is what stands between the brackets.
bool in_set(std::string_view set, unsigned char letter) {
    const bool negated = set.starts_with('^');
    for (std::size_t i = negated ? 1 : 0; i < set.size(); ++i) {
        const auto first = static_cast<unsigned char>(set[i]);
        bool found = first == letter;
        if (first == '%') {
            found = ++i < set.size() ? in_class(set[i], letter) : letter == ']';
        } else if (i + 2 < set.size() && set[i + 1] == '-') {
            i += 2;
            found = first <= letter && letter <= static_cast<unsigned char>(set[i]);
        }
        if (found) {
            return !negated;
        }
    }
    return negated;
}

/// The part at the start of `pattern` that stands for one character; empty if it is malformed.
std::string_view leading_atom(std::string_view pattern) {
    std::size_t size = pattern.starts_with('%') ? 2 : 1;
    if (pattern.starts_with('[')) {
        size = pattern.starts_with("[^") ? 2 : 1;
        do {
            size += size < pattern.size() && pattern[size] == '%' ? 2 : 1;
        } while (size < pattern.size() && pattern[size] != ']');
        ++size;
    }
    return size <= pattern.size() ? pattern.substr(0, size) : std::string_view{};
}

bool fits_atom(std::string_view atom, unsigned char letter) {
    switch (atom.front()) {
    case '.':
        return true;
    case '%':
        return in_class(atom[1], letter);
    case '[':
        return in_set(atom.substr(1, atom.size() - 2), letter);
    default:
        return static_cast<unsigned char>(atom.front()) == letter;
    }
}

/// Tries alternatives in the library's order. What is malformed fails here, and is an error there.
class Matcher {
public:
    using End = std::optional<std::size_t>;

    Matcher(std::string_view subject, std::int64_t most_steps) : subject_(subject), most_steps_(most_steps) {}

    [[nodiscard]] std::int64_t steps() const { return steps_; }
    [[nodiscard]] bool gave_up() const { return steps_ > most_steps_; }

    End match(std::size_t at, std::string_view pattern) {
        // The library reports a pattern as too complex at a depth of 200.
        constexpr int deepest = 250;
        ++steps_;
        ++depth_;
        const End end = depth_ > deepest ? End{} : match_rest(at, pattern);
        --depth_;
        return end;
    }

private:
    struct Capture {
        std::size_t start = 0;
        End end;
    };

    End match_rest(std::size_t start, std::string_view pattern) {
        End at = start;
        while (at && !pattern.empty() && !gave_up()) {
            if (pattern.front() == '(' || pattern.front() == ')') {
                return match_capture(*at, pattern);
            }
            if (pattern == "$") {
                return *at == subject_.size() ? at : End{};
            }
            const std::string_view atom = leading_atom(pattern);
            steps_ += std::ssize(atom.empty() ? pattern : atom);
            if (atom.empty()) {
                return {};
            }
            pattern.remove_prefix(atom.size());
            if (atom.front() == '%' && std::string_view{"bf0123456789"}.contains(atom[1])) {
                at = match_special(*at, atom[1], pattern);
                continue;
            }
            const char repeat = pattern.empty() ? ' ' : pattern.front();
            if (!std::string_view{"*+-?"}.contains(repeat)) {
                at = fits(*at, atom) ? End{*at + 1} : End{};
                continue;
            }
            pattern.remove_prefix(1);
            if (!fits(*at, atom)) {
                at = repeat == '+' ? End{} : at;
            } else if (repeat != '?') {
                return match_run(repeat == '+' ? *at + 1 : *at, atom, repeat != '-', pattern);
            } else if (const End end = match(*at + 1, pattern)) {
                return end;
            }
        }
        return gave_up() ? End{} : at;
    }

    End match_run(std::size_t at, std::string_view atom, bool greedy, std::string_view rest) {
        std::size_t end = at;
        while (greedy && fits(end, atom) && !gave_up()) {
            ++end;
        }
        for (; !gave_up(); end = greedy ? end - 1 : end + 1) {
            if (const End found = match(end, rest); found || (greedy ? end == at : !fits(end, atom))) {
                return found;
            }
        }
        return {};
    }

    End match_capture(std::size_t at, std::string_view pattern) {
        if (pattern.front() == '(') {
            // A position capture has no text, so a reference to it never matches.
            const bool position = pattern.starts_with("()");
            captures_.push_back({position ? std::string_view::npos : at, position ? End{at} : End{}});
            const End end = match(at, pattern.substr(position ? 2 : 1));
            captures_.pop_back();
            return end;
        }
        for (std::size_t i = captures_.size(); i-- > 0;) {
            if (!captures_[i].end) {
                captures_[i].end = at;
                const End end = match(at, pattern.substr(1));
                captures_[i].end.reset();
                return end;
            }
        }
        return {};
    }

    /// A balanced pair, a frontier or a reference to a capture. Takes its operands off `pattern`.
    End match_special(std::size_t at, char kind, std::string_view& pattern) {
        if (kind == 'b') {
            const std::string_view pair = pattern.substr(0, 2);
            pattern.remove_prefix(pair.size());
            return pair.size() == 2 ? match_balanced(at, pair[0], pair[1]) : End{};
        }
        if (kind == 'f') {
            const std::string_view set = pattern.starts_with('[') ? leading_atom(pattern) : std::string_view{};
            steps_ += std::ssize(set.empty() ? pattern : set);
            pattern.remove_prefix(set.size());
            const auto holds = [&](std::size_t i) { return fits_atom(set, i < subject_.size() ? subject_[i] : '\0'); };
            return !set.empty() && !holds(at - 1) && holds(at) ? End{at} : End{};
        }
        const auto index = static_cast<std::size_t>(kind - '1');
        if (index >= captures_.size() || !captures_[index].end || captures_[index].start > at) {
            return {};
        }
        const Capture& capture = captures_[index];
        const std::string_view text = subject_.substr(capture.start, *capture.end - capture.start);
        steps_ += std::ssize(text);
        return subject_.substr(at).starts_with(text) ? End{at + text.size()} : End{};
    }

    End match_balanced(std::size_t at, char open, char close) {
        if (!subject_.substr(at).starts_with(open)) {
            return {};
        }
        for (int unclosed = 1; ++at < subject_.size(); ++steps_) {
            if (subject_[at] != close) {
                unclosed += subject_[at] == open ? 1 : 0;
            } else if (--unclosed == 0) {
                return at + 1;
            }
        }
        return {};
    }

    bool fits(std::size_t at, std::string_view atom) {
        steps_ += std::ssize(atom);
        return at < subject_.size() && fits_atom(atom, subject_[at]);
    }

    std::string_view subject_;
    std::int64_t most_steps_;
    std::int64_t steps_ = 0;
    int depth_ = 0;
    std::vector<Capture> captures_;
};

} // namespace

PatternCost estimate_cost(Search search, std::string_view subject, std::size_t start, std::string_view pattern,
                          std::int64_t most_steps) {
    const bool anchored = search != Search::iterate && pattern.starts_with('^');
    pattern.remove_prefix(anchored ? 1 : 0);

    Matcher matcher{subject, most_steps};
    Matcher::End last_end;
    std::int64_t matches = 0;
    for (std::size_t at = start; at <= subject.size() && !matcher.gave_up();) {
        const Matcher::End end = matcher.match(at, pattern);
        const bool is_new = end && end != last_end;
        matches += is_new ? 1 : 0;
        if (anchored || (is_new && search == Search::first)) {
            break;
        }
        last_end = is_new ? end : last_end;
        at = is_new ? *end : at + 1;
    }
    return {matcher.steps(), matches};
}

} // namespace wildkeep::script
