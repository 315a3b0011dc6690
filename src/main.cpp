#include "wildkeep/app/command_line.hpp"

int main(int argc, char** argv) {
    return wildkeep::app::run_command_line(argc, argv);
}
