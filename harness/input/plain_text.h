// Undoes what editors, terminals and web pages do to a text, and names what cannot be undone.
#pragma once

#include "base/error.h"
#include "mutators/mutator.h"

// Converts UTF-16 with a byte order mark to UTF-8. False if the text is not that.
bool plain_text_from_utf16(Buffer *text);
// Drops a byte order mark and terminal colours, and makes each line end a line feed.
void plain_text_normalize(Buffer *text);
// Drops a shell prompt in the first line. Outside strings, it turns no-break spaces into spaces
// and drops those of no width.
void plain_text_clean_code(Buffer *text);

// Fails if the text would run as other than it reads: if a settings comment would be ignored, or if
// LLVM IR or MLIR has marks of pasting that its parser would report as merely invalid input.
bool plain_text_check(Language language, const Buffer *text, Error *error);
// Fails at a NUL, where a reader of C strings would stop and lose the rest.
bool plain_text_check_no_nul(Bytes text, Error *error);

size_t plain_text_line_number(const char *text, const char *at);
