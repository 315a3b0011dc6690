#include "wildkeep/document/reader.hpp"

#include "wildkeep/core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wildkeep::document {

namespace {

using namespace std::string_view_literals;
using Kind = Node::Kind;

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<std::int64_t> whole_number(const Node& node) {
    constexpr double largest_exact = 9'007'199'254'740'992.0;
    if (node.kind == Kind::integer) {
        return node.integer;
    }
    if (node.kind == Kind::number && std::abs(node.number) <= largest_exact && std::floor(node.number) == node.number) {
        return static_cast<std::int64_t>(node.number);
    }
    return std::nullopt;
}

std::string description_of(const Node& node) {
    switch (node.kind) {
    case Kind::null:
        return "empty";
    case Kind::list:
        return "a list";
    case Kind::table:
        return "a table";
    case Kind::string:
        return fmt::format("the text {}", in_quotes(node.text));
    default:
        return node.text.substr(0, max_id_size);
    }
}

/// Advice for text that was meant as a number.
std::string_view number_advice(const Node& node) {
    if (node.kind != Kind::string) {
        return {};
    }
    if (parse_number(node.text)) {
        return "; write it without quotes";
    }
    std::string without_commas = node.text;
    std::erase(without_commas, ',');
    return parse_number(without_commas) ? "; write numbers with a decimal point and no comma" : "";
}

void report_wrong(const Value& value, std::string_view expected, std::string_view advice) {
    const bool in_list = value.node() != nullptr && value.node()->key != value.key();
    const std::string subject = value.key().empty() ? "the file" : in_quotes(value.key());
    value.error("{}{} must be {}, not {}{}", in_list ? "each entry of " : "", subject, expected,
                value.node() != nullptr ? description_of(*value.node()) : "absent", advice);
}

} // namespace

std::string id_problem(std::string_view text) {
    if (trimmed(text).empty()) {
        return "must not be empty";
    }
    if (text.size() > max_id_size) {
        return fmt::format("is longer than the limit of {} bytes", max_id_size);
    }
    if (trimmed(text) != text) {
        return "must not start or end with a space";
    }
    if (plain_text(text) != text) {
        return "must be UTF-8 with no control characters";
    }
    return {};
}

std::string in_quotes(std::string_view text) {
    const std::string_view shown = text.substr(0, max_id_size);
    std::string plain = plain_text(shown);
    // These make a wrong name look exactly like the right one.
    for (const auto& [unseen, label] :
         {std::pair{"\u00a0"sv, "<no-break space>"sv}, std::pair{"\u200b"sv, "<zero-width space>"sv},
          std::pair{"\ufeff"sv, "<byte order mark>"sv}}) {
        while (plain.contains(unseen)) {
            plain.replace(plain.find(unseen), unseen.size(), label);
        }
    }
    return fmt::format("\"{}{}\"", plain, shown.size() < text.size() ? "..." : "");
}

void Value::add(Severity severity, std::string message) const {
    report_->add(severity, line_, subject_.empty() ? std::move(message) : fmt::format("{}: {}", subject_, message));
}

void Value::must_be(std::string_view expected) const {
    report_wrong(*this, expected, {});
}

std::optional<bool> Value::flag() const {
    if (!*this) {
        return std::nullopt;
    }
    const std::string word = lower_case(node_->text);
    if (word == "true" || word == "yes" || word == "on") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off") {
        return false;
    }
    must_be("true or false");
    return std::nullopt;
}

std::optional<std::int64_t> Value::integer(std::int64_t min, std::int64_t max) const {
    if (!*this) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> whole = whole_number(*node_);
    if (whole && *whole >= min && *whole <= max) {
        return whole;
    }
    report_wrong(*this, fmt::format("a whole number from {} to {}", min, max), number_advice(*node_));
    return std::nullopt;
}

std::optional<std::int32_t> Value::int32(std::int32_t min, std::int32_t max) const {
    const std::optional<std::int64_t> whole = integer(min, max);
    return whole ? std::optional{static_cast<std::int32_t>(*whole)} : std::nullopt;
}

std::optional<double> Value::number(double min, double max) const {
    if (!*this) {
        return std::nullopt;
    }
    if ((is(Kind::integer) || is(Kind::number)) && node_->number >= min && node_->number <= max) {
        return node_->number;
    }
    report_wrong(*this, fmt::format("a number from {} to {}", min, max), number_advice(*node_));
    return std::nullopt;
}

std::optional<std::string> Value::text() const {
    if (!*this) {
        return std::nullopt;
    }
    if (!node_->is_scalar()) {
        must_be("text");
        return std::nullopt;
    }
    return node_->text;
}

std::optional<std::string> Value::id() const {
    if (!*this) {
        return std::nullopt;
    }
    if (!node_->is_scalar()) {
        must_be("an id");
        return std::nullopt;
    }
    if (const auto whole = whole_number(*node_); whole && node_->text.contains('.')) {
        return std::to_string(*whole);
    }
    if (const std::string problem = id_problem(node_->text); !problem.empty()) {
        error("{} {}", in_quotes(key_), problem);
        return std::nullopt;
    }
    return node_->text;
}

std::optional<std::size_t> Value::choice(std::initializer_list<std::string_view> names) const {
    if (!*this) {
        return std::nullopt;
    }
    const auto* found = std::ranges::find(names, lower_case(node_->text));
    if (found == names.end()) {
        report_wrong(*this, fmt::format("one of {}", fmt::join(names, ", ")), did_you_mean(node_->text, names));
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::optional<PropValue> Value::scalar() const {
    if (!*this) {
        return std::nullopt;
    }
    if (const std::optional<std::int64_t> whole = whole_number(*node_)) {
        return *whole;
    }
    if (is(Kind::boolean)) {
        return node_->integer != 0;
    }
    if (is(Kind::string)) {
        return node_->text;
    }
    if (is(Kind::number) && std::isfinite(node_->number)) {
        return node_->number;
    }
    must_be("text, a finite number, true or false");
    return std::nullopt;
}

std::vector<Value> Value::list() const {
    std::vector<Value> elements;
    if (!is(Kind::list)) {
        if (*this) {
            const bool one_bracket = is(Kind::table) && format_of(report_->file()) == Format::toml;
            report_wrong(*this, "a list", one_bracket ? "; a list of tables has [[double brackets]]" : "");
        }
        return elements;
    }
    elements.reserve(node_->children.size());
    for (const Node& child : node_->children) {
        if (child.kind == Kind::null) {
            report_->error(child.line, "an entry of {} is empty; text that starts with # or ~ needs quotes",
                           in_quotes(key_));
        } else {
            elements.push_back(Value{&child, *report_, child.line, key_, subject_});
        }
    }
    return elements;
}

std::vector<Value> Value::members() const {
    std::vector<Value> all;
    if (is(Kind::table)) {
        all.reserve(node_->children.size());
        for (const Node& child : node_->children) {
            all.push_back(Value{&child, *report_, child.line, child.key, subject_});
        }
    } else if (*this) {
        must_be("a table");
    }
    return all;
}

Value Value::peek(std::string_view name) const {
    const Node* member = node_ != nullptr ? node_->find(name) : nullptr;
    return member != nullptr ? Value{member, *report_, member->line, member->key, subject_}
                             : Value{nullptr, *report_, line_, name, subject_};
}

Fields::Fields(const Value& table, Severity unknown_keys) : table_(table), unknown_keys_(unknown_keys) {
    if (table && !table.is(Kind::table)) {
        table.must_be("a table of keys and values");
    }
}

Value Fields::operator[](std::string_view key) {
    if (std::ranges::find(known_, key) == known_.end()) {
        known_.push_back(key);
    }
    return table_.peek(key);
}

Value Fields::require(std::string_view key) {
    const Value value = (*this)[key];
    if (!value) {
        missing_.push_back(key);
    }
    return value;
}

bool Fields::finish() {
    if (!table_.is(Kind::table)) {
        return false;
    }
    bool sound = missing_.empty();
    for (const Node& member : table_.node()->children) {
        if (std::ranges::find(known_, member.key) == known_.end()) {
            report_unknown(member);
            sound = false;
        }
    }
    const std::string where = table_.key().empty() ? "" : fmt::format(" in {}", in_quotes(table_.key()));
    for (const std::string_view key : missing_) {
        table_.peek(key).error("missing \"{}\"{}", key, where);
    }
    missing_.clear();
    return sound;
}

void Fields::report_unknown(const Node& member) {
    const Report& report = table_.report();
    if (member.kind == Kind::null && is_digits(member.key)) {
        // YAML reads { x: 1,5 } as x = 1 and a key called 5.
        report.error(member.line, "stray {} after a comma; write numbers with a decimal point and no comma",
                     in_quotes(member.key));
        return;
    }
    Severity severity = unknown_keys_;
    std::string advice = did_you_mean(member.key, known_);
    const auto is_advised = [&](std::string_view key) { return advice.contains(in_quotes(key)); };
    if (std::erase_if(missing_, is_advised) > 0) {
        severity = Severity::error;
    }
    if (advice.empty() && !known_.empty()) {
        advice = fmt::format("; the keys here are {}", fmt::join(known_, ", "));
    }
    report.add(severity, member.line, fmt::format("unknown key {}{}", in_quotes(member.key), advice));
}

} // namespace wildkeep::document
