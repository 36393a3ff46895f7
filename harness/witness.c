#include "harness/witness.h"

#include <ctype.h>
#include <string.h>

void witness_appoint(Witness *witness, const Subject *subject) {
    *witness = (Witness){.subject = *subject};
}

void witness_dismiss(Witness *witness) {
    runner_close(witness->runner);
    library_close(witness->library);
}

const Subject *witness_subject(const Witness *witness) {
    return witness->subject.target ? &witness->subject : NULL;
}

bool witness_start(Witness *witness, Error *error) {
    witness->runner = runner_open(&witness->subject, false, error);
    witness->is_broken = !witness->runner;
    return !witness->is_broken;
}

const Outcome *witness_run(Witness *witness, const ToolRequest *request, Patience patience) {
    Error ignored; // a witness that cannot speak leads to no finding
    if (!witness_subject(witness) || witness->is_broken ||
        (!witness->runner && !witness_start(witness, &ignored)))
        return NULL;
    return runner_run(witness->runner, request, patience);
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
    const char *version = witness->subject.build.version;
    const char *other_version = other->subject.build.version;
    bool is_release = isdigit((unsigned char)version[0]);
    if (is_release && isdigit((unsigned char)other_version[0]))
        return strverscmp(version, other_version) > 0;
    size_t count = extension_count(witness);
    size_t other_count = extension_count(other);
    // With equal grammars, a user's own build is taken for a branch of the release.
    return count == other_count ? !is_release : count > other_count;
}

static bool knows_name(Bytes constants, const char *name) {
    return find_constant(constants, name, strlen(name)) != NULL;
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
        // A set's name may end in a revision, which libraries hold apart.
        char name[128];
        TEXT_COPY(name, instruction_text(instruction, is_import ? 1 : 0));
        if (is_import)
            name[strcspn(name, "0123456789")] = '\0';
        if (knows_name(left_constants, name) != knows_name(right_constants, name))
            return true;
    }
    return false;
}
