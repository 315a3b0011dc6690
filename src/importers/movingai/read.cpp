// Reads .map and .scen files.
#include "wildkeep/importers/movingai.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"
#include "wildkeep/document/text_file.hpp"

#include <algorithm>
#include <array>

namespace wildkeep::importers::movingai {

namespace {

constexpr std::string_view blanks = " \t";

/// The lines of a file that are not blank, with a place to report on them.
class Lines {
public:
    Lines(std::string_view text, const document::Report& report) : rest_(text), report_(&report) {}

    /// Moves on. False at the end, or once so much is wrong that more errors would not help.
    bool next() {
        while (!rest_.empty() && !gave_up()) {
            text_ = trimmed(take_until(rest_, "\n"));
            ++passed_;
            if (!text_.empty()) {
                number_ = passed_;
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool failed() const { return errors_ > 0; }
    [[nodiscard]] bool gave_up() const { return errors_ >= most_errors; }

    /// After an error that every later line would repeat.
    void give_up() { errors_ = most_errors; }

    template <typename... Args>
    void error(fmt::format_string<Args...> format, Args&&... args) {
        report_->error(number_, format, std::forward<Args>(args)...);
        if (++errors_ == most_errors) {
            report_->error(number_, "stopped reading after {} errors", most_errors);
        }
    }

private:
    static constexpr int most_errors = 20;

    std::string_view rest_;
    std::string_view text_;
    const document::Report* report_;
    int passed_ = 0;
    int number_ = 1;
    int errors_ = 0;
};

/// Removes the last word of `text`, which is trimmed, and returns it.
std::string_view take_last_word(std::string_view& text) {
    const std::size_t start = text.find_last_of(blanks) + 1;
    const std::string_view word = text.substr(start);
    text = trimmed(text.substr(0, start));
    return word;
}

/// The first word of a line in lower case, and the rest of it.
std::pair<std::string, std::string_view> key_and_value(std::string_view line) {
    const std::size_t end = std::min(line.find_first_of(blanks), line.size());
    return {lower_case(line.substr(0, end)), trimmed(line.substr(end))};
}

void read_side(Lines& lines, std::string_view name, std::string_view value, std::int32_t& side) {
    const std::optional<std::int64_t> number = parse_integer(value);
    if (side != 0) {
        lines.error("the {} is given twice", name);
    } else if (!number || *number < 1 || *number > max_side) {
        lines.error("the {} must be a whole number from 1 to {}, not {}", name, max_side, document::in_quotes(value));
    } else {
        side = static_cast<std::int32_t>(*number);
    }
}

void check_size(Lines& lines, const Map& map) {
    if (map.width == 0 || map.height == 0) {
        lines.error("the header gives no {}", map.width == 0 ? "width" : "height");
    } else if (std::int64_t{map.width} * map.height > max_cells) {
        lines.error("a map may have at most {} cells, and this one is {} x {}", max_cells, map.width, map.height);
    }
}

void read_header(Lines& lines, Map& map) {
    while (!lines.failed() && lines.next()) {
        const auto [key, value] = key_and_value(lines.text());
        if (key == "map" && value.empty()) {
            check_size(lines, map);
            return;
        }
        if (key == "width" || key == "height") {
            read_side(lines, key, value, key == "width" ? map.width : map.height);
        } else if (key != "type") {
            lines.error("expected \"type\", \"height\", \"width\" or \"map\" in a .map file's header, not {}",
                        document::in_quotes(lines.text()));
        } else if (lower_case(value) != "octile") {
            lines.error("only maps of type \"octile\" can be read, not {}", document::in_quotes(value));
        }
    }
    if (!lines.failed()) {
        lines.error("the file ends before the line \"map\" and the rows that follow it");
    }
}

void read_rows(Lines& lines, Map& map) {
    while (lines.next()) {
        const std::string_view row = lines.text();
        if (std::ssize(map.row_lines) == map.height) {
            lines.error("the header gives a height of {}, but there are more rows", map.height);
            return;
        }
        if (const std::size_t column = row.find_first_not_of(".GS@OTW"); column != std::string_view::npos) {
            lines.error("unknown tile {} at x = {}; the tiles are . G S @ O T W",
                        document::in_quotes(first_character(row.substr(column)).bytes), column);
        } else if (std::ssize(row) != map.width) {
            lines.error("this row has {} tiles, but the header gives a width of {}", row.size(), map.width);
        }
        map.tiles += row;
        map.row_lines.push_back(lines.number());
    }
    if (!lines.gave_up() && std::ssize(map.row_lines) < map.height) {
        lines.error("the header gives a height of {}, but the file ends after {} of the rows", map.height,
                    map.row_lines.size());
    }
}

/// Reads from the right, because the map's name in the second column may hold spaces.
std::optional<Problem> read_problem(Lines& lines, const Map& map) {
    constexpr std::array names{"map width", "map height", "start x", "start y", "goal x", "goal y"};
    std::string_view rest = lines.text();
    const std::string_view length_word = take_last_word(rest);
    std::array<std::string_view, names.size()> words;
    std::generate(words.rbegin(), words.rend(), [&] { return take_last_word(rest); });
    if (rest.find_first_of(blanks) == std::string_view::npos) {
        lines.error("expected 9 columns: bucket, map, width, height, start x, start y, goal x, goal y and length");
        return std::nullopt;
    }
    std::array<std::int64_t, names.size()> numbers{};
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::optional<std::int64_t> number = parse_integer(words[index]);
        if (!number) {
            lines.error("the {} must be a whole number, not {}", names[index], document::in_quotes(words[index]));
            return std::nullopt;
        }
        numbers[index] = *number;
    }
    const auto [width, height, from_x, from_y, to_x, to_y] = numbers;
    const std::optional<double> length = parse_number(length_word);
    if (!length) {
        lines.error("the length must be a number, not {}", document::in_quotes(length_word));
    } else if (width != map.width || height != map.height) {
        lines.error("this problem is for a map of {} x {}, but the map is {} x {}", width, height, map.width,
                    map.height);
        lines.give_up();
    } else if (std::min({from_x, from_y, to_x, to_y}) < 0 || std::max(from_x, to_x) >= width ||
               std::max(from_y, to_y) >= height) {
        lines.error("({}, {}) to ({}, {}) goes outside the map, which is {} x {}", from_x, from_y, to_x, to_y, width,
                    height);
    } else {
        return Problem{.from = {static_cast<std::int32_t>(from_x), static_cast<std::int32_t>(from_y)},
                       .to = {static_cast<std::int32_t>(to_x), static_cast<std::int32_t>(to_y)},
                       .optimal_length = *length,
                       .line = lines.number()};
    }
    return std::nullopt;
}

} // namespace

std::optional<Map> read_map(const std::filesystem::path& file, const document::Report& report,
                            const std::string& encoding) {
    const std::optional<std::string> text = document::read_text_file(file, report, max_source_size, encoding);
    if (!text) {
        return std::nullopt;
    }
    Lines lines{*text, report};
    Map map;
    read_header(lines, map);
    if (!lines.failed()) {
        read_rows(lines, map);
    }
    return lines.failed() ? std::nullopt : std::optional{std::move(map)};
}

std::optional<std::vector<Problem>> read_problems(const std::filesystem::path& file, const Map& map,
                                                  const document::Report& report) {
    const std::optional<std::string> text = document::read_text_file(file, report, max_source_size);
    if (!text) {
        return std::nullopt;
    }
    Lines lines{*text, report};
    const auto [key, version] = key_and_value(lines.next() ? lines.text() : "");
    if (key != "version" || parse_number(version) != 1.0) {
        lines.error("a .scen file starts with \"version 1\", not {}", document::in_quotes(lines.text()));
        return std::nullopt;
    }
    std::vector<Problem> problems;
    while (lines.next()) {
        if (const std::optional<Problem> problem = read_problem(lines, map)) {
            problems.push_back(*problem);
        }
    }
    return lines.failed() ? std::nullopt : std::optional{std::move(problems)};
}

} // namespace wildkeep::importers::movingai
