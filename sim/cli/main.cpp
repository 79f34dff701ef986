#include "sim/cli/cli.hpp"

// With no folder of its own, so that an installed program never falls back on the checkout that it was built from.
int main(int count, char** arguments) { return loadstone::run_command_line(count, arguments, ""); }
