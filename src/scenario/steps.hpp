// Reading a scenario's steps. All are read before any runs, so one pass reports every mistake in the file.
#pragma once

#include "scenario/play.hpp"

namespace wildkeep::scenario {

struct Step {
    int line = 0;
    std::string_view verb;
    Run run;
    bool is_to_fail = false; ///< It has `fails`, which also accounts for a script's error.
};

std::vector<Step> read_steps(const document::Value& list);

/// Content files by path, each with new text or with none to remove it.
using FileEdits = std::map<std::string, std::optional<std::string>>;

FileEdits read_file_edits(const document::Value& table);
Checked<> apply_edits(const FileEdits& edits, content::SourceFiles& files);

/// `walk`, `fight`, and every op that needs a character.
std::vector<std::string_view> act_names();

PlayerRun read_act(std::string_view name, const document::Value& value, document::Fields& step);

Run read_grant(const document::Value& value, document::Fields& step);
Run read_service_call(const document::Value& value, document::Fields& step);

/// `player` is whose step it is, and may be empty if nothing is asked about one.
Run read_expectations(const document::Value& value, const std::string& player);

} // namespace wildkeep::scenario
