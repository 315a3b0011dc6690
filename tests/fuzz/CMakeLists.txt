# The libFuzzer program, which tools/fuzz builds. The same targets are in test_fuzz, which runs the kept corpus.

# Of net, only the parsers: the rest is slow to compile.
set(net_parsers address.cpp forwarding.cpp http.cpp numeric_address.cpp pages.cpp telnet/line_editor.cpp
    telnet/options.cpp telnet/parser.cpp telnet/terminal.cpp telnet/typesetting.cpp)
list(TRANSFORM net_parsers PREPEND ${PROJECT_SOURCE_DIR}/src/net/)

add_executable(fuzz entry.cpp folder_targets.cpp game_targets.cpp rewrite_targets.cpp telnet_targets.cpp
    wire_targets.cpp ../support/files.cpp ${net_parsers})
target_include_directories(fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz PRIVATE wildkeep_authoring wildkeep_importers wildkeep_protocol)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
