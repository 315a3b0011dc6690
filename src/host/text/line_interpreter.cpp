#include "host/text/line_interpreter.hpp"

#include "host/auth/credentials.hpp"
#include "wildkeep/catalog/phrases/social.hpp"
#include "wildkeep/catalog/phrases/telnet.hpp"
#include "wildkeep/views/sheet.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep::host {

namespace {

/// A line's first word, and the rest of it.
std::pair<std::string_view, std::string_view> split_first_word(std::string_view line) {
    line = trimmed(line);
    const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
    return {line.substr(0, end), trimmed(line.substr(end))};
}

bool is_word_among(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::count(choices, lower_case(word)) > 0;
}

} // namespace

bool LineInterpreter::is_own(std::string_view line) {
    return is_farewell(line) || is_word_among(split_first_word(line).first, {"", "password", "color", "colour", "links",
                                                                             "width", "brief", "fightback"});
}

bool LineInterpreter::is_farewell(std::string_view line) {
    return is_word_among(trimmed(line), {"quit", "logout"});
}

void LineInterpreter::greet() {
    tell(phrase(catalog_, {telnet_phrases, "text_greeting"}, catalog_.rules.name), Style::title);
    if (session_.peer.in_the_clear) {
        tell(phrase(catalog_, {telnet_phrases, "text_in_the_clear"}), Style::warning);
    }
    explain_ways_in();
}

void LineInterpreter::explain_ways_in() {
    std::string ways = services_.options.passwords
                           ? phrase(catalog_, {telnet_phrases, "text_how_to_log_in"})
                           : phrase(catalog_, {telnet_phrases, "text_how_to_resume"}, "\"resume\"");
    if (may_register()) {
        ways += " " + phrase(catalog_, {telnet_phrases, "text_how_to_register"}, "\"new\"");
    }
    if (services_.options.guests) {
        ways += " " + phrase(catalog_, {telnet_phrases, "text_how_to_visit"}, "\"guest\"");
    }
    tell(ways);
}

std::optional<protocol::Op> LineInterpreter::take(const std::string& line) {
    const Question question = client_.question;
    if (line.empty() && question != Question::name) {
        start_over();
        return std::nullopt;
    }
    switch (question) {
    case Question::name:
        return take_name(line);
    case Question::password:
        client_.question = Question::name;
        return protocol::Login{client_.name, line};
    case Question::new_name:
        return take_new_name(trimmed(line), {});
    case Question::old_password:
        client_.old_password = line;
        client_.question = Question::new_password;
        break;
    case Question::new_password:
        take_new_password(line);
        break;
    case Question::password_again:
        return take_password_again(line);
    case Question::command:
        return take_command(line);
    }
    return std::nullopt;
}

void LineInterpreter::start_over() {
    client_.question = client_.awareness ? Question::command : Question::name;
    client_.password.clear();
    client_.old_password.clear();
}

std::optional<protocol::Op> LineInterpreter::take_name(std::string_view line) {
    const auto [word, rest] = split_first_word(line);
    const auto [name, password] = split_first_word(rest);
    if (is_farewell(line)) {
        return quit();
    }
    if (is_word_among(trimmed(line), {"guest"})) {
        return protocol::Guest{};
    }
    if (is_word_among(word, {"new", "register", "create"})) {
        return take_new_name(name, password);
    }
    if (!name.empty() && is_word_among(word, {"resume"})) {
        return protocol::Resume{std::string{name}};
    }
    // The long form is for a client's script, and for an account whose name is one of these words.
    const bool long_form = !name.empty() && is_word_among(word, {"login", "connect"});
    if (long_form && !password.empty()) {
        return protocol::Login{std::string{name}, std::string{password}};
    }
    if (long_form || (rest.empty() && !is_word_among(word, {"", "help", "?"}))) {
        client_.name = long_form ? name : word;
        client_.question = Question::password;
    } else if (!take_setting(word, rest)) {
        explain_ways_in();
    }
    return std::nullopt;
}

std::optional<protocol::Op> LineInterpreter::take_new_name(std::string_view name, std::string_view password) {
    if (!password.empty() || !may_register()) {
        return protocol::Register{std::string{name}, std::string{password}};
    }
    client_.question = Question::new_name;
    if (name.empty()) {
        return std::nullopt;
    }
    if (const Result<> valid = check_name(name); !valid) {
        tell(valid.error().message, Style::warning);
        return std::nullopt;
    }
    client_.name = name;
    client_.question = Question::new_password;
    return std::nullopt;
}

/// A slip asks again. Going back to the commands would show, or even say, a password that was typed ahead.
void LineInterpreter::take_new_password(const std::string& password) {
    if (const Result<> valid = check_password(password); !valid) {
        tell(valid.error().message, Style::warning);
        return;
    }
    client_.password = password;
    client_.question = Question::password_again;
}

std::optional<protocol::Op> LineInterpreter::take_password_again(const std::string& password) {
    if (password != client_.password) {
        tell(phrase(catalog_, {telnet_phrases, "text_passwords_differ"}), Style::warning);
        client_.question = Question::new_password;
        return std::nullopt;
    }
    protocol::Op request = protocol::Register{client_.name, password};
    if (session_.is_guest) {
        request = protocol::Upgrade{client_.name, password};
    } else if (client_.awareness) {
        request = protocol::ChangePassword{client_.old_password, password};
    }
    start_over();
    return request;
}

std::optional<protocol::Op> LineInterpreter::take_command(const std::string& line) {
    const auto [word, rest] = split_first_word(line);
    if (is_farewell(line)) {
        return quit();
    }
    if (trimmed(line) == "!") {
        tell(phrase(catalog_, {social_phrases, "nothing_to_repeat"}), Style::warning);
        return std::nullopt;
    }
    if (!is_own(line)) {
        client_.last_command = line;
        client_.asked_for_help = is_word_among(trimmed(line), {"help", "?"});
        return protocol::Command{line};
    }
    if (!is_word_among(word, {"password"})) {
        take_setting(word, rest);
    } else if (session_.is_guest && !may_register()) {
        return protocol::Upgrade{}; // For the reason that it is refused.
    } else {
        client_.question = session_.is_guest ? Question::new_name : Question::old_password;
    }
    return std::nullopt;
}

bool LineInterpreter::take_setting(std::string_view word, std::string_view value) {
    if (is_word_among(word, {"width"})) {
        set_width(value);
        return true;
    }
    if (!is_word_among(word, {"color", "colour", "links", "brief", "fightback"})) {
        return false;
    }
    const bool on = is_word_among(value, {"on"});
    const auto confirm = [&](PhraseKey<0> if_on, PhraseKey<0> if_off) { tell(phrase(catalog_, on ? if_on : if_off)); };
    if (!on && !is_word_among(value, {"off"})) {
        tell(fmt::format("Usage: {} on|off", lower_case(word)), Style::warning);
    } else if (is_word_among(word, {"brief"})) {
        client_.brief = on;
        confirm({telnet_phrases, "text_brief_on"}, {telnet_phrases, "text_brief_off"});
    } else if (is_word_among(word, {"fightback"})) {
        client_.fights_back = on;
        confirm({telnet_phrases, "text_fightback_on"}, {telnet_phrases, "text_fightback_off"});
    } else if (is_word_among(word, {"links"})) {
        session_.messages.push_back(protocol::encode(protocol::Preferences{.links = on}));
        confirm({telnet_phrases, "text_links_on"}, {telnet_phrases, "text_links_off"});
    } else {
        session_.messages.push_back(protocol::encode(protocol::Preferences{.color = on}));
        confirm({telnet_phrases, "text_color_on"}, {telnet_phrases, "text_color_off"});
    }
    return true;
}

void LineInterpreter::set_width(std::string_view value) {
    constexpr int narrowest = 20;
    constexpr int widest = 65'535;
    const std::int64_t columns = parse_integer(value).value_or(0);
    if (is_word_among(value, {"auto"})) {
        session_.messages.push_back(protocol::encode(protocol::Preferences{.width = 0}));
        tell(phrase(catalog_, {telnet_phrases, "text_width_auto"}));
    } else if (columns >= narrowest && columns <= widest) {
        session_.messages.push_back(protocol::encode(protocol::Preferences{.width = static_cast<int>(columns)}));
        tell(phrase(catalog_, {telnet_phrases, "text_width_set"}, columns));
    } else {
        tell(fmt::format("Usage: width COLUMNS|auto, with from {} to {} columns", narrowest, widest), Style::warning);
    }
}

std::optional<protocol::Op> LineInterpreter::quit() {
    if (client_.awareness) {
        return protocol::Logout{};
    }
    services_.sessions.end(session_, protocol::Closing::logout, phrase(catalog_, {telnet_phrases, "text_goodbye"}));
    return std::nullopt;
}

void LineInterpreter::show(const Result<protocol::ReplyBody>& answer) {
    if (!answer) {
        tell(answer.error().message, Style::warning);
    } else if (const auto* output = std::get_if<protocol::CommandOutput>(&*answer)) {
        tell(output->spans.empty() ? Prose{}.add(output->text) : Prose{output->spans});
    } else if (const auto* welcome = std::get_if<protocol::Welcome>(&*answer)) {
        tell(phrase(catalog_, {telnet_phrases, "text_entered"}, welcome->name));
        if (session_.is_guest && may_register()) {
            tell(phrase(catalog_, {telnet_phrases, "text_how_to_keep"}, "\"password\""));
        }
        client_.awareness.emplace();
        client_.question = Question::command;
    } else if (std::holds_alternative<protocol::NewToken>(*answer)) {
        tell(phrase(catalog_, {telnet_phrases, "text_password_changed"}));
    }
    if (std::exchange(client_.asked_for_help, false)) {
        tell(phrase(catalog_, {telnet_phrases, "text_help"}));
    }
}

protocol::Prompt LineInterpreter::prompt() const {
    using Kind = protocol::Prompt::Kind;
    switch (client_.question) {
    case Question::name:
        return {phrase(catalog_, {telnet_phrases, "text_ask_name"}), Kind::question};
    case Question::password:
        return {phrase(catalog_, {telnet_phrases, "text_ask_password"}), Kind::secret};
    case Question::new_name:
        return {phrase(catalog_, {telnet_phrases, "text_ask_new_name"}), Kind::question};
    case Question::old_password:
        return {phrase(catalog_, {telnet_phrases, "text_ask_old_password"}), Kind::secret};
    case Question::new_password:
        return {phrase(catalog_, {telnet_phrases, "text_ask_new_password"}), Kind::secret};
    case Question::password_again:
        return {phrase(catalog_, {telnet_phrases, "text_ask_password_again"}), Kind::secret};
    case Question::command:
        break;
    }
    const World& world = services_.world;
    const Character& self = *world.entities.find<Character>(session_.character);
    const auto fight = world.activity.fights.find(self.id);
    const auto* foe = fight != world.activity.fights.end() ? world.entities.find<Npc>(fight->second.target) : nullptr;
    const std::string of_foe =
        foe != nullptr ? fmt::format("[{} {}/{}] ", display_name(world, *foe), foe->health, foe->max_health) : "";
    std::string resources;
    for (const protocol::ResourceState& resource : resource_states(world, self)) {
        resources += fmt::format("{}/{} {} ", static_cast<std::int32_t>(resource.value), resource.max,
                                 lower_case(resource.name));
    }
    return {of_foe + resources + phrase(catalog_, {telnet_phrases, "text_prompt"}, self.health, self.max_health)};
}

void LineInterpreter::tell(std::string_view text, Style style) {
    tell(Prose{}.add(text, style));
}

void LineInterpreter::tell(const Prose& prose) {
    if (!prose.spans.empty()) {
        session_.messages.push_back(protocol::encode_text(protocol::Channel::game, prose));
    }
}

} // namespace wildkeep::host
