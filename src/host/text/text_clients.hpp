// The sessions of clients that send lines and show text. They get no frames.
#pragma once

#include "host/requests.hpp"

namespace wildkeep::host {

struct TextViewer;

class TextClients {
public:
    TextClients(const Services& services, const Authenticator& authenticator, Requests& requests,
                const commands::Table& table)
        : services_(services), authenticator_(authenticator), requests_(requests), table_(table) {}

    /// Before the step, in place of `Requests::serve`: takes the next line, if the last has had its answer.
    void serve(Session& session);

    /// Before the deliveries: leaves in each session's messages its answers, then its news, then a prompt.
    void speak();

private:
    bool may_take_line(Session& session);
    void start(Session& session, std::optional<protocol::Op> op);
    void follow(Session& session, TextViewer& viewer, std::vector<std::string> notices) const;
    void release(Session& session) const;

    const Services& services_;
    const Authenticator& authenticator_;
    Requests& requests_;
    const commands::Table& table_;
};

} // namespace wildkeep::host
