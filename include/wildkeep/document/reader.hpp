// Typed reading of a document. A mistake is reported and reading goes on, so that one run finds them all:
//
//     Fields fields{Value{*root, report}};
//     config.port = fields["port"].integer(0, 65535).value_or(config.port);
//     config.name = fields.require("name").text().value_or("");
//     fields.finish(); // reports unknown and missing keys
#pragma once

#include "wildkeep/core/props.hpp"
#include "wildkeep/document/document.hpp"

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wildkeep::document {

inline constexpr std::size_t max_id_size = 128;

/// Why `text` cannot be an id, as the end of a sentence; empty if it can.
std::string id_problem(std::string_view text);

/// `text` in quotes for a message, cut short if it is long.
std::string in_quotes(std::string_view text);

/// A place in a document that may hold a value. The document and the report must outlive it.
///
/// Each getter gives nothing, silently, when the value is absent or null, and nothing with an error when it is wrong.
class Value {
public:
    Value(const Node& node, const Report& report) : Value(&node, report, node.line, node.key, {}) {}

    /// Whether there is a value other than null.
    explicit operator bool() const { return node_ != nullptr && node_->kind != Node::Kind::null; }

    [[nodiscard]] bool is(Node::Kind kind) const { return node_ != nullptr && node_->kind == kind; }
    [[nodiscard]] const Node* node() const { return node_; }
    [[nodiscard]] const Report& report() const { return *report_; }

    /// The line of the value, or of its table when it is absent.
    [[nodiscard]] int line() const { return line_; }

    /// Its key, or its list's key.
    [[nodiscard]] std::string_view key() const { return key_; }

    /// true or false; also yes, no, on and off.
    [[nodiscard]] std::optional<bool> flag() const;

    /// A whole number within the bounds, which may be written as 1.0.
    [[nodiscard]] std::optional<std::int64_t> integer(std::int64_t min, std::int64_t max) const;
    [[nodiscard]] std::optional<std::int32_t> int32(std::int32_t min, std::int32_t max) const;

    [[nodiscard]] std::optional<double> number(double min, double max) const;

    /// Any scalar, as text.
    [[nodiscard]] std::optional<std::string> text() const;

    /// Text that passes id_problem. A whole number is its decimal string.
    [[nodiscard]] std::optional<std::string> id() const;

    /// The position in `names` of the text, in any case.
    [[nodiscard]] std::optional<std::size_t> choice(std::initializer_list<std::string_view> names) const;

    /// Any scalar, with its own type.
    [[nodiscard]] std::optional<PropValue> scalar() const;

    /// The elements of a list. An empty element is an error, and is left out.
    [[nodiscard]] std::vector<Value> list() const;

    /// The members of a table whose keys are free.
    [[nodiscard]] std::vector<Value> members() const;

    /// A member, for a look ahead: it reports nothing, and Fields does not count the key as read.
    [[nodiscard]] Value peek(std::string_view name) const;

    /// Reports `"key" must be <expected>, not <what it is>`.
    void must_be(std::string_view expected) const;

    template <typename... Args>
    void error(fmt::format_string<Args...> format, Args&&... args) const {
        add(Severity::error, fmt::format(format, std::forward<Args>(args)...));
    }

    template <typename... Args>
    void warning(fmt::format_string<Args...> format, Args&&... args) const {
        add(Severity::warning, fmt::format(format, std::forward<Args>(args)...));
    }

private:
    Value(const Node* node, const Report& report, int line, std::string_view key, std::string_view subject)
        : node_(node),
          report_(&report),
          line_(line),
          key_(key),
          subject_(is(Node::Kind::table) && !node->text.empty() ? std::string_view{node->text} : subject) {}

    void add(Severity severity, std::string message) const;

    const Node* node_;
    const Report* report_;
    int line_;
    std::string_view key_;
    std::string_view subject_; ///< The text of the nearest table round it that has one.
};

/// A table with a fixed set of keys, which are those that are asked for. Keys are kept as views, so pass literals.
class Fields {
public:
    /// A value that is absent reads as a table that lacks nothing. So does one of another type, after an error.
    explicit Fields(const Value& table, Severity unknown_keys = Severity::error);

    Value operator[](std::string_view key);

    /// The same, and `finish` reports it if it is absent.
    Value require(std::string_view key);

    /// Reports the keys that nobody asked for and those that are missing; a misspelt key is one mistake, not both.
    /// False if it found either, or the value was not a table.
    bool finish();

    [[nodiscard]] const Value& table() const { return table_; }

    /// How this table treats unknown keys, for the tables inside it.
    [[nodiscard]] Severity unknown_keys() const { return unknown_keys_; }

private:
    void report_unknown(const Node& member);

    Value table_;
    Severity unknown_keys_;
    std::vector<std::string_view> known_;
    std::vector<std::string_view> missing_;
};

} // namespace wildkeep::document
