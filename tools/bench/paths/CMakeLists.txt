# The pathfinder beside Boost.Graph. Build it with `--target bench-paths`.
add_executable(bench-paths EXCLUDE_FROM_ALL boost_peer.cpp courses.cpp main.cpp)
target_link_libraries(bench-paths PRIVATE wildkeep_importers Boost::headers CLI11::CLI11)
