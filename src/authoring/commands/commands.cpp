#include "authoring/commands/commands.hpp"

#include "wildkeep/core/text.hpp"

#include <algorithm>

namespace wildkeep::authoring {

void BuilderCommands::edit(std::string_view name, std::string_view usage, commands::Needs needs, std::string_view help,
                           std::function<Result<Drafter>(const commands::Call&)> plan) const {
    auto run = [name, usage, publishing = publishing_,
                plan = std::move(plan)](commands::Call& call) -> Result<commands::Effect> {
        for (std::size_t at = 0; call.arguments.has(at) && !usage.contains("..."); ++at) {
            const std::string_view word = call.arguments.word(at);
            if (word.starts_with("--") && !usage.contains(fmt::format("[{}]", word))) {
                return fail(Code::bad_request, "Usage: {} {}", name, usage);
            }
        }
        Drafter drafter = TRY(plan(call));
        const bool force = usage.contains("--force") && ends_with_option(call.arguments, "--force");
        publishing->publish(
            {call.caller.name, call.caller.role}, 0,
            [name, force, drafter = std::move(drafter)](Workspace& workspace) mutable {
                Result<Draft> draft = drafter(workspace);
                if (draft) {
                    draft->what = name == "@rollback" ? draft->what : name;
                    draft->summary = plain_text(draft->summary);
                    draft->force = force;
                }
                return draft;
            },
            [answer = std::move(call.answer)](Publication publication) mutable {
                answer(std::move(publication.outcome));
            });
        return commands::Later{};
    };
    table_->add({name, usage, Role::builder, needs, help, std::move(run)});
}

void BuilderCommands::look(std::string_view name, commands::Needs needs, std::string_view help,
                           std::function<Look(const commands::Call&)> plan) const {
    auto run = [publishing = publishing_, plan = std::move(plan)](commands::Call& call) -> Result<commands::Effect> {
        publishing->consult(0, plan(call), std::move(call.answer));
        return commands::Later{};
    };
    table_->add({name, "", Role::builder, needs, help, std::move(run)});
}

Result<Rect> corners_argument(const commands::Arguments& arguments, std::size_t first) {
    std::array<std::int32_t, 4> edges{};
    for (std::size_t at = 0; at < edges.size(); ++at) {
        const std::int64_t edge = TRY(arguments.integer(first + at, -max_coordinate, max_coordinate));
        edges.at(at) = static_cast<std::int32_t>(edge);
    }
    const auto [x1, y1, x2, y2] = edges;
    return Rect{std::min(x1, x2), std::min(y1, y2), std::max(x1, x2), std::max(y1, y2)};
}

Result<std::int32_t> storey_argument(const commands::Arguments& arguments, std::size_t index, std::int32_t otherwise) {
    constexpr std::int32_t max_level = 16;
    if (!arguments.has(index) || arguments.word(index).starts_with("--")) {
        return otherwise;
    }
    const std::int64_t level = TRY(arguments.integer(index, -max_level, max_level));
    return static_cast<std::int32_t>(level);
}

std::string text_argument(const commands::Arguments& arguments, std::size_t first) {
    const std::string_view text = trimmed(arguments.rest(first));
    const bool enclosed = text.size() >= 2 && text.starts_with('"') && text.find('"', 1) == text.size() - 1;
    return std::string{enclosed ? text.substr(1, text.size() - 2) : text};
}

Result<std::string> words_argument(const commands::Call& call, std::size_t first) {
    std::string text = text_argument(call.arguments, first);
    if (trimmed(text).empty()) {
        return fail(Code::bad_request, "The text is empty.");
    }
    return text;
}

bool ends_with_option(const commands::Arguments& arguments, std::string_view option) {
    std::size_t last = 0;
    while (arguments.has(last + 1)) {
        ++last;
    }
    return arguments.word(last) == option;
}

void add_builder_commands(commands::Table& table, Publishing& publishing) {
    const BuilderCommands add{table, publishing};
    add_grid_edits(add);
    add_grid_transfers(add);
    add_room_edits(add);
    add_landmark_edits(add);
    add.edit("@rollback", "[--force]", commands::Needs::nothing, "Undoes the last publish, whoever made it.",
             [](const commands::Call& call) -> Result<Drafter> {
                 if (call.arguments.has(0) && call.arguments.word(0) != "--force") {
                     return fail(Code::bad_request, "Usage: @rollback [--force]");
                 }
                 return [](Workspace& workspace) { return draft_rollback(workspace, ""); };
             });
}

} // namespace wildkeep::authoring
