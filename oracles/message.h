// Takes out of a tool's message what differs from one input to the next.
#pragma once

#include <stdbool.h>

enum { MESSAGE_LINE_SIZE = 400 };

// The first line without ids, names and rule tags: for titles. Returns `headline`.
const char *message_headline(const char *message, char headline[MESSAGE_LINE_SIZE]);
// The plain words of its first sentence, without numbers, quotations or the names of opcodes,
// operands and enumerants, since one check in a tool serves many of those: for signatures.
// Returns `gist`.
const char *message_gist(const char *message, char gist[MESSAGE_LINE_SIZE]);

bool message_calls_input_malformed(const char *message);
// Whether its first line says that the tool lacks a feature.
bool message_declares_gap(const char *message);
