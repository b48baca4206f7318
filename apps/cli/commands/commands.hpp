// The commands. To add one, give it a file here, and list it below and in main.cpp.
#pragma once

#include "parser.hpp"

namespace byway::cli {

void add_bake_command(Parser& parser);
void add_merge_command(Parser& parser);
void add_info_command(Parser& parser);
void add_path_command(Parser& parser);
void add_why_command(Parser& parser);
void add_sim_command(Parser& parser);
void add_draw_command(Parser& parser);
void add_view_command(Parser& parser);
void add_export_command(Parser& parser);

}  // namespace byway::cli
