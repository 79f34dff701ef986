#pragma once

// The CMake target Loadstone::loadstone defines it, as the folder of the bundled files.
#ifndef LOADSTONE_DATA_DIR
#define LOADSTONE_DATA_DIR ""
#endif

namespace loadstone {

/// The `loadstone` program. Returns its exit status.
int run_command_line(int count, const char* const* arguments, const char* data_folder = LOADSTONE_DATA_DIR);

}  // namespace loadstone
