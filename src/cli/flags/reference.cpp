// The manual page and the shell's completion, written from the table of subcommands so that they cannot fall behind it.
#include "cli/flags/flags.hpp"

#include "wildkeep/daemon/installation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::cli {

namespace {

struct Spelled {
    std::string words; ///< As typed, from the program's name on.
    const CLI::App* command = nullptr;
};

/// `command` and all below it, each before its own subcommands.
std::vector<Spelled> with_subcommands(const CLI::App& command, const std::string& words) {
    std::vector<Spelled> all{{words, &command}};
    for (const CLI::App* inner : command.get_subcommands({})) {
        std::ranges::move(with_subcommands(*inner, words + " " + inner->get_name()), std::back_inserter(all));
    }
    return all;
}

std::vector<std::string> flags_of(const CLI::Option& option) {
    std::vector<std::string> flags;
    for (const std::string& name : option.get_snames()) {
        flags.push_back("-" + name);
    }
    for (const std::string& name : option.get_lnames()) {
        flags.push_back("--" + name);
    }
    return flags;
}

bool takes_value(const CLI::Option& option) {
    return option.get_items_expected_max() > 0;
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&"; // A line that starts with a dot or a quote would be a request.
    for (const char c : text) {
        switch (c) {
        case '\\':
            escaped += "\\e";
            break;
        case '-':
            escaped += "\\-";
            break;
        case '\'':
            escaped += "\\(aq";
            break;
        case '`':
            escaped += "\\(ga";
            break;
        case '\n':
            escaped += "\n.br\n\\&";
            break;
        default:
            escaped += c;
        }
    }
    return escaped;
}

std::string roff_usage(const CLI::Option& option) {
    if (option.get_positional()) {
        return fmt::format("\\fI{}\\fR{}", roff(option.get_name()), option.get_items_expected_max() > 1 ? "..." : "");
    }
    return fmt::format("\\fB{}\\fR{}", roff(fmt::format("{}", fmt::join(flags_of(option), ", "))),
                       takes_value(option) ? fmt::format(" \\fI{}\\fR", roff(option.get_type_name())) : "");
}

std::string manual_section(const Spelled& spelled) {
    const CLI::App& command = *spelled.command;
    std::string synopsis;
    std::string entries;
    for (const CLI::Option* option : command.get_options()) {
        if (option != command.get_help_ptr()) {
            const std::string usage = roff_usage(*option);
            synopsis += option->get_required() ? " " + usage : " [" + usage + "]";
            entries += fmt::format(".TP\n{}\n{}\n", usage, roff(option->get_description()));
        }
    }
    const std::string footer = command.get_footer();
    return fmt::format(".SS \"{0}\"\n\\fB{0}\\fR{1}\n.PP\n{2}.\n{3}{4}", roff(spelled.words), synopsis,
                       roff(command.get_description()), entries, footer.empty() ? "" : ".PP\n" + roff(footer) + "\n");
}

constexpr std::string_view manual_head = R"(.TH WILDKEEP 1 "" "wildkeep {version}" "User Commands"
.nh
.ad l
.SH NAME
wildkeep \- run a persistent online world that is written as text files
.SH SYNOPSIS
\fBwildkeep\fR \fIcommand\fR [\fIoptions\fR]
.br
\fBwildkeep\fR \fB\-\-help\fR | \fB\-\-version\fR
.SH DESCRIPTION
Wildkeep is the server of a persistent online world, and the tools to write and operate one.
Every command has \fB\-\-help\fR.
Results go to standard output, and logs to standard error.
.SH COMMANDS
)";

constexpr std::string_view manual_tail = R"(.SH EXIT STATUS
0 for success, 1 for a failed check or bad input, and 2 for wrong usage.
.SH FILES
.TP
.I /etc/wildkeep/wildkeep.toml
The service's settings; below the prefix, if that is not /usr.
The user \fB{user}\fR gets them without \fB\-\-config\fR.
.TP
.I /var/lib/wildkeep/content
The service's live content.
.TP
.I /var/lib/wildkeep/data
Its saved world, backups and recording.
.TP
.I /usr/share/wildkeep
The browser client, the schemas, the sample world, alert rules and a dashboard.
.SH EXAMPLES
.nf
wildkeep init myworld
systemctl enable \-\-now wildkeep
sudo \-u {user} wildkeep account add alice \-\-role admin
sudo \-u {user} wildkeep console who
.fi
.SH SEE ALSO
The runbook is
.IR /usr/share/doc/wildkeep/operations.md ,
and the rest of the manual is beside it.
)";

/// What the shell is to offer for a value, as arguments of compgen.
std::string offer_for(const CLI::Option& option) {
    std::string kind = option.get_type_name();
    if (kind.contains('|')) {
        std::ranges::replace(kind, '|', ' ');
        return fmt::format("-W '{}'", kind);
    }
    if (kind == "ROLE") {
        return "-W 'player builder gm admin'";
    }
    if (kind == "DIR" || kind == "WORLD") {
        return "-d";
    }
    return kind == "FILE" || kind == "PATH" || kind == "SRC" ? "-f" : "";
}

std::string completion_case(const Spelled& spelled) {
    std::vector<std::string> subcommands;
    for (const CLI::App* inner : spelled.command->get_subcommands({})) {
        subcommands.push_back(inner->get_name());
    }
    std::vector<std::string> flags;
    std::string values;
    std::string bare = subcommands.empty() ? "" : fmt::format("-W '{}'", fmt::join(subcommands, " "));
    for (const CLI::Option* option : spelled.command->get_options()) {
        const std::vector<std::string> names = flags_of(*option);
        flags.insert(flags.end(), names.begin(), names.end());
        if (names.empty()) {
            bare = bare.empty() ? offer_for(*option) : bare;
        } else if (takes_value(*option)) {
            values += fmt::format("        {}) offer=({}) ;;\n", fmt::join(names, " | "), offer_for(*option));
        }
    }
    return fmt::format("    '{}')\n        flags='{}'\n        case $previous in\n{}        *) offer=({}) ;;\n"
                       "        esac\n        ;;\n",
                       spelled.words, fmt::join(flags, " "), values, bare);
}

constexpr std::string_view completion_script = R"(# Bash completion for wildkeep, as `wildkeep completion` prints it.
_wildkeep() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
    local command=wildkeep word flags offer=()
    # Bash splits --flag=value into three words.
    [[ $current == = ]] && current=
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        case "$command $word" in
        '{commands}') command+=" $word" ;;
        esac
    done
    case $command in
{cases}    esac
    [[ $current == -* ]] && offer=(-W "$flags")
    COMPREPLY=()
    [[ ${{#offer[@]}} -gt 0 ]] || return 0
    [[ ${{offer[0]}} == -W ]] || compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$current")
}}
complete -F _wildkeep wildkeep
)";

} // namespace

std::string manual_page(const CLI::App& program) {
    std::string page = fmt::format(manual_head, fmt::arg("version", WILDKEEP_VERSION));
    for (const Spelled& spelled : with_subcommands(program, program.get_name())) {
        if (spelled.command->get_subcommands({}).empty()) {
            page += manual_section(spelled);
        }
    }
    return page + fmt::format(manual_tail, fmt::arg("user", daemon::service_user));
}

std::string bash_completion(const CLI::App& program) {
    std::vector<std::string> commands;
    std::string cases;
    for (const Spelled& spelled : with_subcommands(program, program.get_name())) {
        commands.push_back(spelled.words);
        cases += completion_case(spelled);
    }
    return fmt::format(completion_script, fmt::arg("commands", fmt::format("{}", fmt::join(commands, "' | '"))),
                       fmt::arg("cases", cases));
}

} // namespace wildkeep::cli
