// The questions that a text client is asked, and the commands that concern only its connection.
#pragma once

#include "host/services.hpp"
#include "wildkeep/protocol/text.hpp"

namespace wildkeep::host {

/// Whatever is to be shown at once goes to the session's messages.
class LineInterpreter {
public:
    LineInterpreter(const Services& services, Session& session)
        : services_(services), catalog_(*services.world.catalog), session_(session), client_(*session.text) {}

    /// Whether a command is the connection's own, and not for the table.
    static bool is_own(std::string_view line);
    static bool is_farewell(std::string_view line);

    void greet();

    /// Gives the request that the line completes, if any.
    std::optional<protocol::Op> take(const std::string& line);

    void show(const Result<protocol::ReplyBody>& answer);
    [[nodiscard]] protocol::Prompt prompt() const;
    std::optional<protocol::Op> quit();

private:
    [[nodiscard]] bool may_register() const { return services_.options.registration && services_.options.passwords; }

    std::optional<protocol::Op> take_name(std::string_view line);
    std::optional<protocol::Op> take_new_name(std::string_view name, std::string_view password);
    void take_new_password(const std::string& password);
    std::optional<protocol::Op> take_password_again(const std::string& password);
    std::optional<protocol::Op> take_command(const std::string& line);
    bool take_setting(std::string_view word, std::string_view value);
    void set_width(std::string_view value);
    void start_over();
    void explain_ways_in();
    void tell(std::string_view text, Style style = Style::plain);
    void tell(const Prose& prose);

    const Services& services_;
    const Catalog& catalog_;
    Session& session_;
    TextClient& client_;
};

} // namespace wildkeep::host
