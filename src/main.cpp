#include "wildkeep/cli/command_line.hpp"

int main(int argc, char** argv) {
    return wildkeep::cli::run_command_line(argc, argv);
}
