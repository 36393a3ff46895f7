// Puts text into Markdown so that it stays text.
#pragma once

#include "base/buffer.h"

// On one line, with nothing that is read as markup or HTML.
void markup_plain(Buffer *text, const char *plain);
void markup_block(Buffer *text, const char *language, const char *contents);
// `cells` ends with NULL.
void markup_row(Buffer *text, const char *const *cells);
#define MARKUP_ROW(text, ...) markup_row((text), (const char *const[]){__VA_ARGS__, NULL})
