// One attempt: load and compare on the content queue, look for stranded items if a definition has gone, write an edit's
// files, swap on the tick, and free the catalog that lost on the content queue again.
#include "host/reload/reloader.hpp"

#include "host/log.hpp"
#include "wildkeep/commands/table.hpp"
#include "wildkeep/world/dormant.hpp"
#include "wildkeep/world/queries.hpp"

#include <algorithm>

namespace wildkeep::host {

namespace {

constexpr std::size_t most_diagnostics_shown = 100;

/// One to a line, errors first.
std::string list_diagnostics(document::Diagnostics diagnostics) {
    const std::size_t count = diagnostics.size();
    std::ranges::sort(diagnostics, {}, [](const document::Diagnostic& one) {
        return std::tie(one.severity, one.file, one.line, one.message);
    });
    diagnostics.resize(std::min(count, most_diagnostics_shown));
    std::string lines = count > 0 ? "\n" + document::describe_all(diagnostics) : "";
    if (count > most_diagnostics_shown) {
        lines += fmt::format("\n... and {} more, which are in the log.", count - most_diagnostics_shown);
    }
    return lines;
}

std::vector<Place> occupied_places(const World& world) {
    std::vector<Place> places;
    places.reserve(world.entities.count<Npc>() + world.entities.count<GroundDrop>());
    const auto add = [&](const Body& body) { places.push_back(body.place); };
    world.entities.for_each<Npc>(add);
    world.entities.for_each<GroundDrop>(add);
    return places;
}

/// A grid makes its chunks when they are first read, which would otherwise be on the tick that fits the world to it.
void read_cells_under(const Catalog& catalog, std::span<const Place> places) {
    for (const Place& place : places) {
        if (const SpaceDefinition* space = catalog.spaces.find(catalog.renames.spaces.follow(place.space))) {
            static_cast<void>(space->grid->at(place.cell()));
        }
    }
}

std::vector<std::string> describe_grid_changes(const Catalog& before, const Catalog& after) {
    std::vector<std::string> lines;
    for (const SpaceDefinition& old : before.spaces) {
        const SpaceDefinition* space = after.spaces.find(after.renames.spaces.follow(old.id));
        const GridChange change = space != nullptr ? compare_grids(*old.grid, *space->grid) : GridChange{};
        if (const std::optional<Rect>& area = change.area; area && !change.counted) {
            lines.push_back(fmt::format("The wilderness of {} changed between {}, {} and {}, {}", space->id, area->x1,
                                        area->y1, area->x2, area->y2));
        } else if (area) {
            lines.push_back(
                fmt::format("The cells of {} changed between {}, {} and {}, {}: {} walkable ones added, {} removed",
                            space->id, area->x1, area->y1, area->x2, area->y2, change.added, change.removed));
        }
    }
    return lines;
}

} // namespace

struct Reloader::Attempt {
    std::shared_ptr<Edit> edit;
    bool forced = false;
    std::shared_ptr<const Catalog> proposal;
    std::shared_ptr<const Catalog> before;
    std::shared_ptr<Scripts> scripts_before;

    // The content queue fills these in.
    Result<> readiness;
    ScriptedContent loaded;
    std::string diagnostics;
    std::vector<std::string> grid_changes;
    GoneDefinitions gone;

    bool written = false;
    bool scanning = false;
    std::map<AccountId, Character> away; ///< Those that may carry what has gone, as last seen.

    void take_files(content::LoadResult files) {
        loaded = with_scripts(std::move(files));
        for (const document::Diagnostic& diagnostic : loaded.diagnostics) {
            write_log(diagnostic.severity == document::Severity::error ? Severity::error : Severity::warning,
                      document::describe(diagnostic));
        }
        diagnostics = list_diagnostics(loaded.diagnostics);
        if (!loaded.catalog) {
            log(Severity::error, "The reload failed, and the old content stays live");
            readiness = fail(Code::bad_request, "The content has errors, so nothing was changed.{}", diagnostics);
        }
    }

    void take_edit() {
        if (Result<ScriptedContent> edited = edit->load()) {
            loaded = std::move(*edited);
            forced = edit->forced();
        } else {
            readiness = std::unexpected{edited.error()};
        }
    }

    void compare(std::span<const Place> occupied) {
        if (proposal) {
            gone = {*before, *proposal};
        } else if (loaded.catalog) {
            gone = {*before, *loaded.catalog};
            grid_changes = describe_grid_changes(*before, *loaded.catalog);
            read_cells_under(*loaded.catalog, occupied);
        }
    }
};

void Reloader::reload(Force force, Answer answer) {
    if (waiting_.empty() || waiting_.back().edit || waiting_.back().proposal) {
        waiting_.emplace_back();
    }
    waiting_.back().answers.push_back(std::move(answer));
    waiting_.back().forced = waiting_.back().forced || force == Force::yes;
    if (loading_.empty()) {
        load();
    }
}

void Reloader::reload(std::shared_ptr<Edit> edit, Answer answer) {
    waiting_.emplace_back(std::move(edit)).answers.push_back(std::move(answer));
    if (loading_.empty()) {
        load();
    }
}

void Reloader::check_stranding(std::shared_ptr<const Catalog> proposal, Answer answer) {
    waiting_.push_back({.proposal = std::move(proposal)});
    waiting_.back().answers.push_back(std::move(answer));
    if (loading_.empty()) {
        load();
    }
}

void Reloader::note_departed(const Character& character) {
    if (attempt_ && attempt_->scanning) {
        attempt_->away.insert_or_assign(character.account, character);
    }
}

void Reloader::load() {
    const World& world = services_.world;
    Request request = std::move(waiting_.front());
    waiting_.pop_front();
    loading_ = std::move(request.answers);
    attempt_ = std::make_shared<Attempt>(std::move(request.edit), request.forced, std::move(request.proposal),
                                         world.catalog, world.scripts);
    if (!attempt_->edit && !attempt_->proposal && !services_.options.load_content) {
        finish(fail(Code::unavailable, "This server has no content to load again."));
        return;
    }
    services_.executor.post(JobQueue::content,
                            [this, attempt = attempt_, read = services_.options.load_content,
                             occupied = occupied_places(world)]() -> Completion {
                                if (!attempt->proposal) {
                                    attempt->edit ? attempt->take_edit() : attempt->take_files(read());
                                }
                                attempt->compare(occupied);
                                return [this] { on_loaded(); };
                            });
}

void Reloader::on_loaded() {
    if (!attempt_->readiness) {
        finish(std::unexpected{attempt_->readiness.error()});
    } else if (attempt_->forced || !attempt_->gone.any()) {
        write_then_apply();
    } else if (services_.world.saving_paused) {
        finish(refuse(*services_.world.catalog, Code::unavailable, "cannot_save"));
    } else if (attempt_->gone.items.empty()) {
        judge();
    } else {
        // Whoever has left by now is on disk after the next commit, and whoever leaves later is noted.
        attempt_->scanning = true;
        services_.saver.after_commit(services_.world.now(), [this] { scan_from(EntityId::none); });
    }
}

/// A page to a job, so that commits take their turns in between.
void Reloader::scan_from(EntityId after) {
    services_.with_store(
        [items = attempt_->gone.items, after](Store& store) { return store.find_carriers(items, after); },
        [this](Result<CharacterPage> page) {
            if (!page) {
                log(Severity::error, "The reload failed: {}", page.error().message);
                finish(std::unexpected{page.error()});
                return;
            }
            for (Character& character : page->characters) {
                attempt_->away.try_emplace(character.account, std::move(character));
            }
            page->resume_after ? scan_from(*page->resume_after) : judge();
        });
}

/// Runs just before the tick whose first input would be the new catalog, so nothing can change in between.
void Reloader::judge() {
    const World& world = services_.world;
    DormantCensus census{attempt_->proposal ? *attempt_->proposal : *attempt_->loaded.catalog, attempt_->before.get()};
    for (const auto& [account, id] : world.players) {
        census.add(*world.entities.find<Character>(id));
    }
    for (const auto& [account, character] : attempt_->away) {
        if (!world.players.contains(account)) {
            census.add(character);
        }
    }
    world.entities.for_each<GroundDrop>([&](const GroundDrop& drop) { census.add(drop); });

    std::vector<std::string> stranded;
    for (const DormantGroup& group : census.groups()) {
        if (group.players > 0) {
            stranded.push_back("  " + describe(group, /*in_detail=*/true));
        }
    }
    if (stranded.empty()) {
        write_then_apply();
        return;
    }
    const std::string list = commands::join_lines(std::move(stranded));
    if (!attempt_->proposal) {
        log(Severity::error, "The reload was refused, because it would strand players' items:{}", list);
    }
    finish(fail(Code::forbidden,
                "Nothing was changed, because the new content would strand players' items:\n{}\n"
                "Put the definitions back, give their successors renamed_from, or {} to keep the items dormant.",
                list, attempt_->edit || attempt_->proposal ? "force it" : "use .reload --force"));
}

void Reloader::write_then_apply() {
    if (attempt_->proposal) {
        finish(std::string{});
        return;
    }
    if (!attempt_->edit || attempt_->written) {
        apply();
        return;
    }
    off_tick(
        services_.executor, JobQueue::content, [edit = attempt_->edit] { return edit->write(); },
        [this](const Result<>& written) {
            attempt_->written = written.has_value();
            if (!written) {
                finish(std::unexpected{written.error()});
            } else if (attempt_->forced || !attempt_->gone.any()) {
                apply();
            } else {
                judge(); // Again, as players have gone on playing.
            }
        });
}

void Reloader::apply() {
    attempt_->scanning = false;
    services_.inputs.submit_first(
        order::UseCatalog{attempt_->loaded.catalog, attempt_->loaded.scripts}, [this](const Outcome& outcome) {
            if (!outcome) {
                log(Severity::error, "The reload failed: {}", outcome.error().message);
                finish(std::unexpected{outcome.error()});
                return;
            }
            log(Severity::info, "Reloaded the content");
            for (const std::string& line : attempt_->grid_changes) {
                write_log(Severity::info, line);
            }
            const std::string dormant = describe_dormant(services_.world);
            const std::string text =
                fmt::format("Reloaded: the new content is live.{}{}{}",
                            dormant.empty() ? "" : "\nKept dormant: ", dormant, attempt_->diagnostics);
            services_.saver.after_commit(services_.world.now(), [this, text] { finish(text); });
        });
}

void Reloader::finish(const Result<std::string>& result) {
    if (!result && std::exchange(attempt_->written, false)) {
        off_tick(
            services_.executor, JobQueue::content, [edit = attempt_->edit] { return edit->take_back(); },
            [this, failure = result.error()](const Result<>& undone) {
                finish(undone ? std::unexpected{failure}
                              : fail(Code::unavailable, "{}\nThe edited files could not be put back: {}",
                                     failure.message, undone.error().message));
            });
        return;
    }
    // It holds the last reference to one catalog or the other, and freeing that takes milliseconds.
    services_.executor.post(JobQueue::content, [attempt = std::move(attempt_)]() mutable -> Completion {
        attempt.reset();
        return [] {};
    });
    for (Answer& answer : std::exchange(loading_, {})) {
        answer(result);
    }
    if (loading_.empty() && !waiting_.empty()) {
        load();
    }
}

} // namespace wildkeep::host
