// Makes text from an input or a tool safe in JSON, in XML and on a terminal.
#pragma once

#include "base/buffer.h"

// Bytes that are not UTF-8, and control characters but for tabs and line ends, become "\xNN".
void buffer_append_printable(Buffer *buffer, const char *text);
