#include "harness/targets/val/build_knowledge.h"

#include "base/hash.h"
#include "base/key_map.h"
#include "base/text.h"
#include "oracles/message.h"

enum { WORDING_UNKNOWN, WORDING_KEPT, WORDING_DROPPED };

static const char *find_constant(Bytes constants, const char *text, size_t size) {
    return constants.size ? memmem(constants.data, constants.size, text, size) : NULL;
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

bool builds_differ_in_features(ReferenceTool *left, ReferenceTool *right, const Module *module) {
    Bytes left_constants = left->constants(left);
    Bytes right_constants = right->constants(right);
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

bool build_dropped_wording(ReferenceTool *newer, ReferenceTool *older, const char *message) {
    // Once a campaign has met a lifted rule it meets it often, and the search takes a millisecond.
    static KeyMap answers;
    char headline[MESSAGE_LINE_SIZE], key[2 * MESSAGE_LINE_SIZE];
    TEXT_FORMAT(key, "%s %s %s", newer->build, older->build, message_headline(message, headline));
    uint64_t *answer = key_map_at(&answers, hash_bytes(bytes_of_text(key)));
    if (*answer == WORDING_UNKNOWN) {
        Bytes wording = wording_of(older->constants(older), message);
        bool is_kept = !wording.size || find_constant(newer->constants(newer),
                                                      (const char *)wording.data, wording.size);
        *answer = is_kept ? WORDING_KEPT : WORDING_DROPPED;
    }
    return *answer == WORDING_DROPPED;
}
