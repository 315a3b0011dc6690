// The server's end of a telnet conversation, with no socket: bytes become lines, and the host's messages become bytes.
#pragma once

#include "wildkeep/net/typesetting.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace wildkeep::net {

/// Whatever takes `out` appends to it what must be sent to the client.
class Terminal {
public:
    struct Input {
        enum class Kind : std::uint8_t {
            line,
            too_long,
            foreign, ///< The client speaks HTTP or the like, perhaps for a web page. Nothing more is read.
        };

        Kind kind = Kind::line;
        std::string text;

        bool operator==(const Input&) const = default;
    };

    /// As the client last told it. 0 is unknown.
    struct Window {
        int columns = 0;
        int rows = 0;

        bool operator==(const Window&) const = default;
    };

    Terminal(std::size_t longest_line, std::string& out);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    /// Takes from the front of `bytes` until it has an input, or they are used up.
    std::optional<Input> read(std::string_view& bytes, std::string& out);

    void show(const protocol::TerminalMessage& message, std::string& out);

    /// Leaves the client's terminal as it was found.
    void close(std::string& out);

    [[nodiscard]] Window window() const;
    [[nodiscard]] Screen screen() const;

private:
    class State;

    std::unique_ptr<State> state_;
};

} // namespace wildkeep::net
