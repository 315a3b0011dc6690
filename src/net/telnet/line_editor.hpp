// Gathers keystrokes into a line, for clients that send each key as well as those that send whole lines.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wildkeep::net::telnet {

class LineEditor {
public:
    explicit LineEditor(std::size_t longest) : longest_(longest) {}

    /// Says whether the line is complete. `echo` gets what would show the change on a screen.
    bool take(char key, std::string& echo);

    void erase_character(std::string& echo);
    void erase_line(std::string& echo);

    /// Of a line that is too long, its start.
    [[nodiscard]] std::string_view line() const { return line_; }
    [[nodiscard]] bool is_too_long() const { return too_long_; }

    void start_again();

private:
    enum class State : std::uint8_t { text, after_return, after_escape, in_sequence };

    bool is_in_sequence(char key);
    void insert(char key, std::string& echo);
    void erase_word(std::string& echo);

    std::size_t longest_;
    std::string line_;
    State state_ = State::text;
    bool too_long_ = false;
};

} // namespace wildkeep::net::telnet
