#include "host/reload/publisher.hpp"

#include "host/log.hpp"
#include "wildkeep/authoring/staging.hpp"
#include "wildkeep/document/text_file.hpp"
#include "wildkeep/world/queries.hpp"

namespace wildkeep::host {

namespace {

/// Each request counts as at least a mebibyte, so this bounds their number too.
constexpr std::size_t most_waiting_bytes = 256 * document::mebibyte;

authoring::Publication failed_publication(const Failure& failure) {
    return {.verdict = authoring::Publication::Verdict::failed, .outcome = std::unexpected{failure}};
}

void take_refusal(authoring::Publication& publication, const Failure& refusal) {
    if (publication.verdict == authoring::Publication::Verdict::ok) {
        publication.verdict = refusal.code == Code::forbidden ? authoring::Publication::Verdict::strands_items
                                                              : authoring::Publication::Verdict::failed;
    }
    publication.outcome = std::unexpected{refusal};
}

std::string list_changed_files(const authoring::Publication& publication) {
    std::string list;
    for (const authoring::Publication::Diff& diff : publication.diffs) {
        if (!diff.text.empty()) {
            list += fmt::format("{}{}{}", list.empty() ? "" : ", ", diff.path,
                                !diff.version ? " (deleted)"
                                : diff.merged ? " (merged with someone else's edit)"
                                              : "");
        }
    }
    return list;
}

} // namespace

struct Publisher::Underway final : Reloader::Edit {
    std::shared_ptr<authoring::Workspace> workspace;
    authoring::Author author;
    std::size_t bytes = 0;
    authoring::Drafter drafter;
    authoring::PublicationAnswer answer;
    authoring::Staged staged;

    Result<ScriptedContent> load() override {
        if (const Result<> writable = workspace->folder().check_writable(); !writable) {
            staged.publication = failed_publication(writable.error());
        } else {
            staged = stage_draft(*workspace, author, drafter);
        }
        drafter = nullptr;
        if (!staged.publication.outcome) {
            return std::unexpected{staged.publication.outcome.error()};
        }
        return std::exchange(staged.content, {});
    }

    [[nodiscard]] bool forced() const override { return staged.force; }

    Result<> write() override {
        wrote_ = !staged.revision.files.empty();
        Result<> written = wrote_ ? workspace->folder().write(staged.revision) : Result<>{};
        if (!written) {
            staged.publication.verdict = written.error().code == Code::locked
                                             ? authoring::Publication::Verdict::conflict
                                             : authoring::Publication::Verdict::failed;
        }
        return written;
    }

    Result<> take_back() override { return wrote_ ? workspace->folder().take_back() : Result<>{}; }

private:
    bool wrote_ = false;
};

Publisher::Publisher(const Services& services, Reloader& reloader)
    : services_(services),
      reloader_(reloader),
      workspace_(services.options.folder ? std::make_shared<authoring::Workspace>(services.options.folder) : nullptr) {}

Result<> Publisher::admit(std::size_t bytes) {
    if (!workspace_) {
        return fail(Code::unavailable, "This server has no content folder to edit.");
    }
    if (waiting_bytes_ >= most_waiting_bytes) {
        return fail(Code::rate_limited, "Too many edits are waiting. Try again shortly.");
    }
    waiting_bytes_ += std::max(bytes, document::mebibyte);
    return {};
}

void Publisher::release(std::size_t bytes) {
    waiting_bytes_ -= std::max(bytes, document::mebibyte);
}

void Publisher::compute(std::size_t bytes, std::move_only_function<Result<std::string>()> work,
                        std::move_only_function<void(Result<std::string>)> answer) {
    if (const Result<> admitted = admit(bytes); !admitted) {
        answer(std::unexpected{admitted.error()});
        return;
    }
    off_tick(services_.executor, JobQueue::content, std::move(work),
             [this, bytes, answer = std::move(answer)](Result<std::string> found) mutable {
                 release(bytes);
                 answer(std::move(found));
             });
}

void Publisher::consult(std::size_t bytes, std::move_only_function<Result<std::string>(authoring::Workspace&)> look,
                        std::move_only_function<void(Result<std::string>)> answer) {
    auto work = [workspace = workspace_, look = std::move(look)]() mutable -> Result<std::string> {
        TRY(workspace->refresh());
        return look(*workspace);
    };
    compute(bytes, std::move(work), std::move(answer));
}

void Publisher::finish_aside(std::move_only_function<void()> work) {
    services_.executor.post(JobQueue::content, [work = std::move(work)]() mutable -> Completion {
        std::exchange(work, nullptr)();
        return [] {};
    });
}

void Publisher::preview(authoring::Author author, std::size_t bytes, authoring::Drafter drafter,
                        authoring::PublicationAnswer answer) {
    if (const Result<> admitted = admit(bytes); !admitted) {
        answer(failed_publication(admitted.error()));
        return;
    }
    off_tick(
        services_.executor, JobQueue::content,
        [workspace = workspace_, author = std::move(author), drafter = std::move(drafter)]() mutable {
            authoring::Staged staged = stage_draft(*workspace, author, drafter);
            return std::pair{std::move(staged.publication), staged.force ? nullptr : staged.content.catalog};
        },
        [this, bytes, answer = std::move(answer)](auto previewed) mutable {
            auto& [found, proposal] = previewed;
            auto reply = [this, bytes, publication = std::move(found),
                          answer = std::move(answer)](const Result<std::string>& checked) mutable {
                release(bytes);
                if (!checked) {
                    take_refusal(publication, checked.error());
                } else if (publication.outcome) {
                    publication.outcome->insert(0, "The draft has no errors.");
                }
                answer(std::move(publication));
            };
            proposal ? reloader_.check_stranding(std::move(proposal), std::move(reply)) : reply(std::string{});
        });
}

void Publisher::publish(authoring::Author author, std::size_t bytes, authoring::Drafter drafter,
                        authoring::PublicationAnswer answer) {
    if (const Result<> admitted = admit(bytes); !admitted) {
        answer(failed_publication(admitted.error()));
        return;
    }
    const auto underway = std::make_shared<Underway>();
    underway->workspace = workspace_;
    underway->author = std::move(author);
    underway->bytes = bytes;
    underway->drafter = std::move(drafter);
    underway->answer = std::move(answer);
    reloader_.reload(underway, [this, underway](const Result<std::string>& reloaded) {
        if (reloaded) {
            restore_items(underway);
            return;
        }
        take_refusal(underway->staged.publication, reloaded.error());
        conclude(underway);
    });
}

void Publisher::restore_items(const std::shared_ptr<Underway>& underway) {
    std::vector<ContentId> consumed = underway->staged.one_time_spawns;
    std::erase_if(consumed, [&](ContentId spawn) {
        const auto state = services_.world.tables.spawns.find(spawn);
        return state == services_.world.tables.spawns.end() || state->second.phase != SpawnState::Phase::consumed;
    });
    if (consumed.empty()) {
        conclude(underway);
    }
    for (const ContentId spawn : consumed) {
        const bool is_last = spawn == consumed.back();
        services_.inputs.submit(
            order::ResetSpawn{spawn, underway->author.name, /*only_consumed=*/true},
            [this, underway, is_last](const Outcome& outcome) {
                authoring::Publication& publication = underway->staged.publication;
                publication.restored += outcome ? 1 : 0;
                if (is_last && !outcome) {
                    *publication.outcome += "\nSome one-time items stay gone: " + outcome.error().message;
                }
                if (is_last) {
                    services_.saver.after_commit(services_.world.now(), [this, underway] { conclude(underway); });
                }
            });
    }
}

void Publisher::conclude(const std::shared_ptr<Underway>& underway) {
    const authoring::Staged& staged = underway->staged;
    authoring::Publication publication = std::move(underway->staged.publication);
    const std::string who = fmt::format("{} ({})", underway->author.name, name_of(underway->author.role));
    const std::string files = list_changed_files(publication);
    if (publication.outcome) {
        const std::string restored =
            publication.restored > 0 ? fmt::format(" One-time items restored: {}.", publication.restored) : "";
        const std::string dormant = staged.force ? describe_dormant(services_.world) : "";
        const std::string means = staged.revision.what == authoring::Draft{}.what ? "" : " by " + staged.revision.what;
        log(Severity::info, "Staff: {} published {}{}{}.{}", who, files.empty() ? "no change" : files, means,
            staged.force ? ", forced" : "", restored);
        publication.outcome =
            fmt::format("{}{}{}{}{}{}{}", staged.summary, staged.summary.empty() ? "" : " ",
                        files.empty() ? "No file changed." : fmt::format("Published {}.", files), restored,
                        dormant.empty() ? "" : "\nKept dormant: ", dormant, *publication.outcome);
    } else {
        constexpr std::size_t longest_logged = 300;
        log(Severity::info, "Staff: {} could not publish{}{}: {}", who, files.empty() ? "" : " ", files,
            publication.outcome.error().message.substr(0, longest_logged));
    }
    release(underway->bytes);
    underway->answer(std::move(publication));
}

} // namespace wildkeep::host
