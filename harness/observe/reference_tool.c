#include "harness/observe/reference_tool.h"

#include "base/hash.h"
#include "oracles/message.h"

#include <string.h>

enum { WORDING_UNKNOWN, WORDING_KEPT, WORDING_DROPPED };

void witness_appoint(Witness *witness, const Subject *subject) {
    *witness = (Witness){.subject = *subject};
}

void witness_dismiss(Witness *witness) {
    runner_close(witness->runner);
    library_close(witness->library);
    key_map_free(&witness->wordings);
}

const Subject *witness_subject(const Witness *witness) {
    return witness->subject.target ? &witness->subject : NULL;
}

bool witness_start(Witness *witness, Error *error) {
    witness->runner = runner_open(&witness->subject, false, error);
    witness->is_broken = !witness->runner;
    return !witness->is_broken;
}

const Outcome *witness_run(Witness *witness, const ToolRequest *request, RunMode mode) {
    Error ignored; // a witness that cannot speak leads to no finding
    if (!witness_subject(witness) || witness->is_broken ||
        (!witness->runner && !witness_start(witness, &ignored)))
        return NULL;
    return runner_run(witness->runner, request, mode);
}

// Empty if the library cannot be read.
static Bytes constants_of(Witness *witness) {
    Error ignored;
    uint64_t address;
    if (!witness->library && witness_subject(witness))
        witness->library = library_open(witness->subject.build.library, &ignored);
    return witness->library ? library_section(witness->library, ".rodata", &address) : (Bytes){0};
}

static const char *find_constant(Bytes constants, const char *text, size_t size) {
    return constants.size ? memmem(constants.data, constants.size, text, size) : NULL;
}

// Its grammar dates a build: each release knows more extensions than the last.
static size_t extension_count(Witness *witness) {
    static const char prefix[] = "SPV_";
    Bytes rest = constants_of(witness);
    size_t count = 0;
    for (const char *found; (found = find_constant(rest, prefix, strlen(prefix))); count++) {
        size_t used = (size_t)(found - (const char *)rest.data) + strlen(prefix);
        rest = (Bytes){rest.data + used, rest.size - used};
    }
    return count;
}

bool witness_is_newer(Witness *witness, Witness *other) {
    bool is_release = catalog_is_release(witness->subject.build.version);
    if (is_release && catalog_is_release(other->subject.build.version))
        return strverscmp(witness->subject.build.version, other->subject.build.version) > 0;
    size_t count = extension_count(witness);
    size_t other_count = extension_count(other);
    // With equal grammars, a user's own build is taken for a branch of the release.
    return count == other_count ? !is_release : count > other_count;
}

// A library that takes every revision of an instruction set holds its name without the number.
static bool knows_name(Bytes constants, const char *name) {
    char stem[128];
    TEXT_COPY(stem, name);
    char *dot = strrchr(stem, '.');
    if (dot)
        dot[1] = '\0';
    return find_constant(constants, name, strlen(name)) ||
           (dot && find_constant(constants, stem, strlen(stem) + 1));
}

bool witnesses_differ_in_features(Witness *left, Witness *right, const Module *module) {
    Bytes left_constants = constants_of(left);
    Bytes right_constants = constants_of(right);
    if (!left_constants.size || !right_constants.size)
        return false;
    FOR_EACH_INSTRUCTION (instruction, module) {
        bool is_import = instruction->opcode == SpvOpExtInstImport;
        if (!is_import && instruction->opcode != SpvOpExtension)
            continue;
        const char *name = instruction_text(instruction, is_import ? 1 : 0);
        if (knows_name(left_constants, name) != knows_name(right_constants, name))
            return true;
    }
    return false;
}

// The longest string of the library that is part of the message.
static Bytes wording_of(Bytes constants, const char *message) {
    enum { WORDING_MIN = 16 };
    Bytes wording = {0};
    size_t message_size = strlen(message);
    for (size_t at = 0, size; at < constants.size; at += size + 1) {
        size = strnlen((const char *)constants.data + at, constants.size - at);
        if (size >= WORDING_MIN && size > wording.size && memchr(constants.data + at, ' ', size) &&
            memmem(message, message_size, constants.data + at, size))
            wording = (Bytes){constants.data + at, size};
    }
    return wording;
}

bool witness_dropped_wording(Witness *witness, Witness *older, const char *message) {
    // Once a campaign has met a lifted rule it meets it often, and the search takes a millisecond.
    char headline[MESSAGE_LINE_SIZE];
    uint64_t *answer = key_map_at(&witness->wordings,
                                  hash_bytes(bytes_of_text(message_headline(message, headline))));
    if (*answer == WORDING_UNKNOWN) {
        Bytes wording = wording_of(constants_of(older), message);
        bool is_kept = !wording.size || find_constant(constants_of(witness),
                                                      (const char *)wording.data, wording.size);
        *answer = is_kept ? WORDING_KEPT : WORDING_DROPPED;
    }
    return *answer == WORDING_DROPPED;
}
