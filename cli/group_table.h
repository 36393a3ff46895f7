// Groups of findings as a table for a terminal.
#pragma once

#include "campaign/groups/group.h"

void group_table_print_heading(void);
// One line, and another below it if the group has a mark.
void group_table_print_row(const Group *group);
