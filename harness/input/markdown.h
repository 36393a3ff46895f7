// Finds the fenced code blocks of Markdown, as a bug report has them.
#pragma once

#include "base/buffer.h"

// The first line that is a fence, or NULL.
const char *markdown_find_fence(const char *text);
// Finds the next block at or after `*at`, and moves `*at` past it. A fence that is never closed
// runs to the end of the text. False if there is no further fence.
bool markdown_next_block(const char **at, Bytes *block);
