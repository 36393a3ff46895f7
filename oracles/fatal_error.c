#include "oracles/fatal_error.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define NAME_CHARACTERS LETTERS "0123456789_"

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

// The IR's verifier prints a sentence for each fault, and then the values that it concerns.
static void copy_ir_complaint(const char *log, FatalError *error) {
    while (*log && !isupper((unsigned char)*log))
        log = next_line(log);
    const char *end = next_line(log);
    while (*end && !isupper((unsigned char)*end) && !text_starts_with(end, "in function "))
        end = next_line(end);
    TEXT_FORMAT(error->complaint, "%.*s", (int)(end - log), log);
}

// The machine verifier prints a headline, and then lines that start with a dash.
static void copy_machine_complaint(const char *headline, FatalError *error) {
    const char *end = next_line(headline);
    while (*end == '-')
        end = next_line(end);
    TEXT_FORMAT(error->complaint, "%.*s", (int)(end - headline), headline);
}

// Without the suffixes that spell its overloaded types, each of which has a digit or an underscore.
static size_t intrinsic_length(const char *name) {
    size_t length = strlen("llvm.");
    length += strspn(name + length, NAME_CHARACTERS);
    while (name[length] == '.') {
        size_t part = strspn(name + length + 1, NAME_CHARACTERS);
        if (!part || part != strspn(name + length + 1, LETTERS))
            break;
        length += 1 + part;
    }
    return length;
}

// The first intrinsic, or else the opcode of the first instruction that has a result.
static void copy_operation(const char *text, FatalError *error) {
    const char *intrinsic = strstr(text, "llvm."), *opcode = strstr(text, " = ");
    if (intrinsic) {
        TEXT_FORMAT(error->operation, "%.*s", (int)intrinsic_length(intrinsic), intrinsic);
    } else if (opcode) {
        opcode += strlen(" = ");
        TEXT_FORMAT(error->operation, "%.*s", (int)strspn(opcode, NAME_CHARACTERS), opcode);
    }
}

static void read_plain_message(const char *message, FatalError *error) {
    TEXT_COPY(error->sentence, text_first_line(message).text);
    char *function = strstr(error->sentence, " (in function: ");
    if (function)
        *function = '\0';
    copy_operation(error->sentence, error);
    char *colon = strchr(error->sentence, ':');
    if (colon && *error->operation)
        *colon = '\0';
}

FatalError fatal_error_read(const char *message, const char *log) {
    static const char machine_mark[] = "*** Bad machine code: ";
    FatalError error = {0};
    const char *machine = strstr(log, machine_mark);
    if (machine && strstr(message, " machine code errors"))
        copy_machine_complaint(machine + strlen("*** "), &error);
    else if (text_starts_with(message, "Broken ") && strstr(message, " found, compilation aborted"))
        copy_ir_complaint(log, &error);
    if (!*error.complaint) {
        read_plain_message(message, &error);
        return error;
    }
    TEXT_FORMAT(error.sentence, "a pass breaks the IR: %.*s",
                (int)strcspn(error.complaint, ",!*\n"), error.complaint);
    copy_operation(next_line(error.complaint), &error);
    return error;
}
