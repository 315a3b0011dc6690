#include "document/tree_builder.hpp"

#include <nlohmann/json.hpp>

#include <limits>
#include <sstream>

namespace wildkeep::document {

namespace {

/// The library's events carry no position, so the line comes from how far it has read.
class JsonEvents final : public nlohmann::json::json_sax_t {
public:
    JsonEvents(std::string_view text, std::istream& stream, const Report& report)
        : text_(text), stream_(&stream), tree_(report) {}

    bool null() override { return add({.line = line()}); }
    bool boolean(bool flag) override { return add(boolean_node(flag, line())); }
    bool number_integer(std::int64_t integer) override { return add(integer_node(integer, line())); }
    bool number_float(double number, const std::string& /*text*/) override { return add(number_node(number, line())); }
    bool string(std::string& text) override { return add({.kind = Node::Kind::string, .line = line(), .text = text}); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Node::Kind::table); }
    bool start_array(std::size_t /*size*/) override { return open(Node::Kind::list); }
    bool end_object() override { return add(tree_.close()); }
    bool end_array() override { return add(tree_.close()); }

    bool number_unsigned(std::uint64_t integer) override {
        if (integer > std::numeric_limits<std::int64_t>::max()) {
            return add(number_node(static_cast<double>(integer), line()));
        }
        return number_integer(static_cast<std::int64_t>(integer));
    }

    bool key(std::string& name) override {
        tree_.key(name, line());
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        constexpr std::size_t longest_reason = 200;
        std::string_view reason = error.what();
        const std::size_t preamble = reason.contains(" - ") ? reason.find(" - ") + 3 : reason.find("] ") + 2;
        throw SyntaxError{line(), fmt::format("invalid JSON: {}", reason.substr(preamble, longest_reason))};
    }

    Node take_root() { return tree_.take_root(); }

private:
    bool add(Node node) {
        tree_.add(std::move(node));
        return true;
    }

    bool open(Node::Kind kind) {
        tree_.open(kind, line());
        return true;
    }

    /// The last character read is left out, since a number is known to have ended only by what follows it.
    int line() {
        const std::streamoff read = stream_->rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; counted_ + 1 < static_cast<std::size_t>(read); ++counted_) {
            line_ += text_[counted_] == '\n' ? 1 : 0;
        }
        return line_;
    }

    std::string_view text_;
    std::istream* stream_;
    TreeBuilder tree_;
    std::size_t counted_ = 0;
    int line_ = 1;
};

} // namespace

Node parse_json(std::string_view text, const Report& report) {
    std::istringstream stream{std::string{text}};
    JsonEvents events{text, stream, report};
    nlohmann::json::sax_parse(stream, &events, nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return events.take_root();
}

} // namespace wildkeep::document
