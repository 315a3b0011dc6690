#include "net/telnet/line_editor.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/net/typesetting.hpp"

#include <utility>

namespace wildkeep::net::telnet {

bool LineEditor::take(char key, std::string& echo) {
    constexpr char erase_line_key = 'U' - '@';
    constexpr char erase_word_key = 'W' - '@';
    constexpr char delete_key = 0x7f;
    if (is_in_sequence(key)) {
        return false;
    }
    if (key == '\r' || key == '\n') {
        state_ = key == '\r' ? State::after_return : State::text;
        return true;
    }
    if (key == '\x1b') {
        state_ = State::after_escape;
    } else if (key == '\b' || key == delete_key) {
        erase_character(echo);
    } else if (key == erase_line_key) {
        erase_line(echo);
    } else if (key == erase_word_key) {
        erase_word(echo);
    } else if (key == '\t' || static_cast<unsigned char>(key) >= ' ') {
        insert(key, echo);
    }
    return false;
}

/// Whether the key is the rest of a line's end, or of what an arrow key or the like sends.
bool LineEditor::is_in_sequence(char key) {
    switch (std::exchange(state_, State::text)) {
    case State::after_return:
        return key == '\n';
    case State::after_escape:
        state_ = key == '[' || key == 'O' ? State::in_sequence : State::text;
        return state_ == State::in_sequence;
    case State::in_sequence:
        state_ = key >= ' ' && key < '@' ? State::in_sequence : State::text;
        return key >= ' ' && key <= '~';
    case State::text:
        break;
    }
    return false;
}

void LineEditor::insert(char key, std::string& echo) {
    too_long_ = too_long_ || line_.size() >= longest_;
    if (too_long_) {
        return;
    }
    line_ += key;
    if (const Utf8Character character = last_character(line_); character.is_valid()) {
        echo += plain_text(character.bytes);
    }
}

void LineEditor::erase_character(std::string& echo) {
    // A mark that takes no room goes with the letter that it is on.
    for (int width = 0; width == 0 && !line_.empty();) {
        const auto [character, code] = last_character(line_);
        const bool whole = code >= 0;
        width = whole ? display_width(plain_text(character)) : 1;
        for (int column = 0; whole && column < width; ++column) {
            echo += "\b \b";
        }
        line_.resize(line_.size() - character.size());
    }
}

void LineEditor::erase_word(std::string& echo) {
    while (line_.ends_with(' ')) {
        erase_character(echo);
    }
    while (!line_.empty() && !line_.ends_with(' ')) {
        erase_character(echo);
    }
}

void LineEditor::erase_line(std::string& echo) {
    while (!line_.empty()) {
        erase_character(echo);
    }
    too_long_ = false;
}

void LineEditor::start_again() {
    line_ = std::string{};
    too_long_ = false;
}

} // namespace wildkeep::net::telnet
