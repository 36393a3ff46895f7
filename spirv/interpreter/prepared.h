// A module as interpreter_load() leaves it: a definition for each id, with types and constants.
#pragma once

#include "spirv/bundle.h"
#include "spirv/interpreter/inputs.h"
#include "spirv/interpreter/lane.h"

typedef struct Decoration Decoration;
struct Decoration {
    const Decoration *next;
    uint32_t member; // or NO_MEMBER
    uint32_t kind;
    Words operands;
};

#define NO_MEMBER UINT32_MAX
#define EVERY_RUN UINT64_MAX

typedef enum { SET_UNKNOWN, SET_GLSL, SET_OPENCL, SET_TRINARY, SET_INEXACT, SET_IGNORED } SetKind;

struct Definition {
    const Instruction *instruction;
    const IdMap *ids; // of its module
    const Decoration *decorations;
    unsigned qualifiers;
    const Stop *failure;  // why it could not be prepared, which matters only if it is used
    Definition *exported; // what an import stands for

    const DataType *declared; // of a type
    Datum value;
    uint64_t run; // in which `value` was last computed, or EVERY_RUN for a constant

    SetKind set;            // of an OpExtInstImport
    bool is_global;         // of a variable
    const DataType *layout; // of a buffer's variable: one block, laid out
    bool shares_binding;
};

typedef struct {
    EntryPoint entry;
    const Instruction *instruction;
    const IdMap *ids;
} PreparedEntry;

typedef struct {
    ShaderResource resource;
    Definition *variable;
} PreparedResource;

struct Interpreter {
    Module modules[BUNDLE_MAX];
    IdMap ids[BUNDLE_MAX];
    size_t module_count;
    Arena arena;
    PreparedEntry *entries;
    size_t entry_count, entry_capacity;
    PreparedResource *resources;
    size_t resource_count, resource_capacity;
    uint32_t pointer_width;
    bool is_physical;
    Stop risk; // that a specialization constant ran
    uint64_t run;
};

// NULL if it has none of that kind.
const Decoration *decoration_find(Machine *machine, const Definition *target, uint32_t member,
                                  uint32_t kind);
// Its first operand, or GRAMMAR_ABSENT.
uint32_t decoration_value(Machine *machine, const Definition *target, uint32_t member,
                          uint32_t kind);
unsigned decoration_qualifier(uint32_t kind);
// Takes note of the machine's instruction if it is an annotation.
void decorations_gather(Machine *machine);

// Takes note of a global variable that a driver would have to bind.
void resource_declare(Machine *machine, Definition *variable);
// NULL if it is none.
const ShaderResource *resource_of(Machine *machine, const Definition *variable);
// Whether it is the buffer for results, which starts as zeros.
bool resource_starts_empty(const ShaderResource *resource, uint32_t element);
