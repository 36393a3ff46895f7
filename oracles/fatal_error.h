// Finds the cause in one of LLVM's fatal errors, whose text may quote instructions and names.
#pragma once

#include "oracles/message.h"

typedef struct {
    char sentence[MESSAGE_LINE_SIZE]; // what went wrong, with nothing of the input in it
    char operation[64];               // the opcode or intrinsic that it went wrong on, or ""
    char complaint[1024];             // a verifier's, if that is what stopped LLVM, or ""
} FatalError;

FatalError fatal_error_read(const char *message, const char *log);
