// All that a run reads derives from one list of words, repeated without end. Word 0 is at offset 0
// of binding 0, and every other port starts at a word that depends on the port alone. Only the
// storage buffer at set 0, binding 1, which is for results, starts as zeros.
#pragma once

#include "base/error.h"
#include "spirv/interpreter/interpreter.h"

enum { INPUT_WORDS_MAX = 256, STANDARD_INPUT_COUNT = 6, RUNTIME_ARRAY_LENGTH = 256 };

typedef struct {
    uint32_t words[INPUT_WORDS_MAX];
    size_t count;
} InputWords;

static inline Words input_words(const InputWords *input) {
    return (Words){input->words, input->count};
}

// The likeliest to get a verdict come first. Only the last depends on the module.
void input_standard(const Interpreter *interpreter, size_t index, InputWords *input);
// "W,W,...", where a word is an integer, in decimal or as 0x..., or a float such as 1.5.
bool input_parse(const char *text, InputWords *input, Error *error);
// Appends what input_parse() reads.
void input_describe(Words input, Buffer *text);
// What a shader reads from a port. For a float, a word that is a small integer means that number.
Number input_number(Words input, const Port *port, NumberKind kind, uint32_t size);

// A variable that a real driver must be given.
typedef struct {
    Port port;              // PORT_BUFFER, PORT_PUSH_CONSTANTS, or PORT_IMAGE for any handle
    uint32_t element_count; // 1 unless it is an array of descriptors
    bool is_storage_buffer; // else a buffer is a uniform buffer
    size_t size;            // of one buffer in bytes; 0 if the interpreter cannot lay it out
    const Instruction *variable;
} ShaderResource;

// Every one that the modules declare, used or not.
size_t interpreter_resource_count(const Interpreter *interpreter);
const ShaderResource *interpreter_resource(const Interpreter *interpreter, size_t index);
// Replaces the content of `bytes` by what one element of that resource holds when a run starts.
void interpreter_initial_bytes(const Interpreter *interpreter, size_t index, uint32_t element,
                               Words input, Buffer *bytes);
