// Takes each publish through the reloader, in its turn among the plain reloads.
#pragma once

#include "host/reload/reloader.hpp"
#include "wildkeep/authoring/publishing.hpp"
#include "wildkeep/commands/table.hpp"

namespace wildkeep::host {

class Publisher final : public authoring::Publishing {
public:
    Publisher(const Services& services, Reloader& reloader);

    void publish(authoring::Author author, std::size_t bytes, authoring::Drafter drafter,
                 authoring::PublicationAnswer answer) override;
    void preview(authoring::Author author, std::size_t bytes, authoring::Drafter drafter,
                 authoring::PublicationAnswer answer) override;
    void compute(std::size_t bytes, std::move_only_function<Result<std::string>()> work,
                 std::move_only_function<void(Result<std::string>)> answer) override;
    void finish_aside(std::move_only_function<void()> work) override;
    void consult(std::size_t bytes, std::move_only_function<Result<std::string>(authoring::Workspace&)> look,
                 std::move_only_function<void(Result<std::string>)> answer) override;

private:
    struct Underway;

    Result<> admit(std::size_t bytes);
    void release(std::size_t bytes);
    void restore_items(const std::shared_ptr<Underway>& underway);
    void conclude(const std::shared_ptr<Underway>& underway);

    const Services& services_;
    Reloader& reloader_;
    std::shared_ptr<authoring::Workspace> workspace_; ///< Null if the server has no folder.
    std::size_t waiting_bytes_ = 0;
};

} // namespace wildkeep::host
