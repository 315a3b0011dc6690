// What a client can ask: the ops that the host answers itself, and the actions that it passes to the simulation.
#pragma once

#include "wildkeep/core/failure.hpp"
#include "wildkeep/protocol/actions.hpp"

#include <boost/mp11/algorithm.hpp>

namespace wildkeep::protocol {

/// What a client may ask for with any op that enters the world.
struct EntryOptions {
    bool motion = false;
    bool parts = false;

    static void fields(auto& self, auto&& visit) {
        visit("motion", self.motion, {"Asks for `motion` in frames, to [predict](prediction.md) from.", true});
        visit("parts", self.parts, {"Asks for [long messages in parts](#long-messages) of at most 60 kB.", true});
    }
};

struct Register {
    static constexpr Declaration about{
        "register", "Makes an account and enters. A name is 1 to 32 ASCII letters, digits, `_` or `-`, and its case is "
                    "ignored. It needs a letter, and cannot be `all`, `console`, `me`, `self`, `server`, `system` or "
                    "`you`. A password is 8 to 1024 bytes."};
    using Reply = Welcome;

    std::string name;
    std::string password;
    EntryOptions options;

    static void fields(auto& self, auto&& visit) {
        visit("name", self.name, {.pattern = "^[A-Za-z0-9_-]{1,32}$"});
        visit("password", self.password);
        EntryOptions::fields(self.options, visit);
    }
};

struct Login {
    static constexpr Declaration about{"login", "Enters with an account's password."};
    using Reply = Welcome;

    std::string name;
    std::string password;
    EntryOptions options;

    static void fields(auto& self, auto&& visit) {
        visit("name", self.name);
        visit("password", self.password);
        EntryOptions::fields(self.options, visit);
    }
};

struct Guest {
    static constexpr Declaration about{
        "guest",
        "Makes an account called `guest-N` and enters, if guests are on. Its token is the only way back to it."};
    using Reply = Welcome;

    EntryOptions options;

    static void fields(auto& self, auto&& visit) { EntryOptions::fields(self.options, visit); }
};

struct Resume {
    static constexpr Declaration about{"resume", "Enters with the token of an earlier reply, also after a restart."};
    using Reply = Welcome;

    std::string token;
    EntryOptions options;

    static void fields(auto& self, auto&& visit) {
        visit("token", self.token);
        EntryOptions::fields(self.options, visit);
    }
};

struct ChangePassword {
    static constexpr Declaration about{"change_password",
                                       "Ends all the account's tokens and gives a new one. The session goes on. A "
                                       "wrong old password is `unauthorized`, and counts as a failed login."};
    using Reply = NewToken;

    std::string old_password;
    std::string new_password;

    static void fields(auto& self, auto&& visit) {
        visit("old_password", self.old_password);
        visit("new_password", self.new_password);
    }
};

struct Upgrade {
    static constexpr Declaration about{"upgrade",
                                       "Makes a guest a full account, with a name and a password as for `register`. "
                                       "The character and the session go on, with a new token."};
    using Reply = NewToken;

    std::string name;
    std::string password;

    static void fields(auto& self, auto&& visit) {
        visit("name", self.name, {.pattern = "^[A-Za-z0-9_-]{1,32}$"});
        visit("password", self.password);
    }
};

struct Logout {
    static constexpr Declaration about{"logout", "Ends the token, leaves the world and closes the connection."};
};

struct Ping {
    static constexpr Declaration about{"ping", "Asks for the current tick. It works before entering too."};
    using Reply = Pong;
};

struct Inventory {
    static constexpr Declaration about{"inventory", "Lists the [stacks](#stacks) in your pack."};
    using Reply = PackListing;
};

struct Command {
    static constexpr Declaration about{"command",
                                       "Runs a [typed command](commands.md) of up to 1000 bytes. The reply has its "
                                       "output, for some commands also as [styled text](#styled-text)."};
    using Reply = CommandOutput;

    std::string text;

    static void fields(auto& self, auto&& visit) { visit("text", self.text); }
};

using SessionOp =
    std::variant<Register, Login, Guest, Resume, ChangePassword, Upgrade, Logout, Ping, Inventory, Command>;
using ClientOp = boost::mp11::mp_append<SessionOp, action::FromClient>;

/// A message that is no op. It is answered with `bad_request`, in its turn.
struct Malformed {
    std::string reason;
};

using Op = boost::mp11::mp_push_front<ClientOp, Malformed>;

struct Request {
    std::optional<RequestId> id;
    Op op;
};

/// Never throws, whatever `json` holds.
Request decode_request(std::string_view json);

/// For JSON that someone has typed. It comes back without spaces, and with its keys in order.
Result<JsonText> parse_json(std::string_view text);

template <typename T>
using DeclaredReply = typename T::Reply;

template <typename T>
using ReplyTo = boost::mp11::mp_eval_or<NoReply, DeclaredReply, T>;

using ReplyBody = boost::mp11::mp_unique<boost::mp11::mp_transform<ReplyTo, Op>>;

template <>
struct Declared<Failure> {
    static void fields(auto& self, auto&& visit) {
        visit("code", self.code);
        visit("message", self.message, {"A sentence for the player."});
    }
};

/// A reply that is `ok` has the fields of its body too.
struct ReplyHeader {
    static constexpr Declaration about{"reply", "The answer to one request.", "ReplyHeader"};

    std::optional<RequestId> id;
    bool ok = false;
    std::optional<Failure> error;

    static void fields(auto& self, auto&& visit) {
        visit("id", self.id);
        visit("ok", self.ok);
        visit("error", self.error);
    }
};

std::string encode_reply(std::optional<RequestId> id, const Result<ReplyBody>& result);

} // namespace wildkeep::protocol
