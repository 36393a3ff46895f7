// What one run of a module did, in terms that survive a compiler: no output names an id.
#pragma once

#include "spirv/module.h"

// Why a run has no verdict.
typedef enum {
    CAUSE_NONE,
    CAUSE_UNDEFINED_BEHAVIOUR,
    // Such as a divisor that may be zero. The run took that lane as undefined and
    // went on to its end, since compilers leave such lanes behind where nothing uses them.
    CAUSE_UNDEFINED_ARITHMETIC,
    CAUSE_UNDEFINED_CHOICE, // a branch or an address depends on an undefined value
    CAUSE_INEXACT_CHOICE,   // or on an inexact one
    CAUSE_UNSUPPORTED,
    CAUSE_STEP_LIMIT,
    CAUSE_MEMORY_LIMIT,
    CAUSE_NO_ENTRY_POINT,
    CAUSE_MALFORMED,
    CAUSE_COUNT,
} StopCause;

typedef struct {
    StopCause cause;
    const char *detail;    // a static string, such as "index out of bounds"; may be ""
    const char *operation; // a static string, such as "OpLoad" or "SMax"; may be ""
    Id id;                 // the instruction's result, or 0
} Stop;

// In rising order of doubt.
typedef enum {
    VALUE_EXACT,
    VALUE_EITHER_ZERO, // a float's zero, or its bits: the top bit may have either value
    VALUE_INEXACT,     // implementations may differ; the bits are what one of them could give
    VALUE_UNDEFINED,
} Certainty;

// An opcode names an ordered effect, and 0 stands for none.
typedef enum {
    NUMBER_BOOL,
    NUMBER_UNSIGNED,
    NUMBER_SIGNED,
    NUMBER_FLOAT,
    NUMBER_OPCODE
} NumberKind;

typedef struct {
    uint64_t bits; // zero-extended
    NumberKind kind;
    Certainty certainty;
    uint32_t size; // in bytes
} Number;

typedef enum {
    PORT_BUFFER, // `set`, `index` (the binding), `element` (of an array of descriptors)
    PORT_PUSH_CONSTANTS,
    PORT_PARAMETER, // a kernel's parameter `index`, or the memory that it points to
    PORT_LOCATION,  // `index`, `element` (the vertex), `set` (the Index decoration)
    PORT_BUILTIN,   // `index` (a SpvBuiltIn), `element` (the vertex)
    PORT_IMAGE,     // as a buffer; a kernel's image has the set PORT_NO_SET and its parameter index
    PORT_PRIMITIVE, // the effects of geometry, task and mesh shaders
    PORT_DISCARD,   // 1 after OpKill, OpTerminateInvocation or OpDemoteToHelperInvocation
    PORT_PAYLOAD,   // what a ray's or a mesh's shader is handed; `index` is a SpvStorageClass
    PORT_RAY,       // the effects of ray tracing
} PortKind;

#define PORT_NO_SET UINT32_MAX
enum { EFFECT_LANE_SIZE = 8, EFFECT_OPERAND_SIZE = 1 << 20 };

// A place where a module meets the world.
typedef struct {
    PortKind kind;
    uint32_t set, index, element;
    // Ordered effects count from 1: the writes to one image, and the effects on primitives or rays,
    // with the stage outputs of each emitted vertex. An effect has its opcode at offset 0, and then
    // an operand every EFFECT_OPERAND_SIZE bytes, so that an unused lane of one moves no other.
    uint32_t sequence;
    uint32_t offset; // in bytes; a location has 4 for each component
} Port;

typedef struct {
    Port port;
    Number value;
    Number initial; // what the port holds if it is not written
} PortWrite;

// One instruction's result; pointers, images and samplers are left out. An OpLabel has no lanes,
// and an OpStore has the stored value and the id 0.
typedef struct {
    const Instruction *instruction; // lives as long as the interpreter's module
    const char *operation;          // as in a Stop
    Id id;
    const Number *lanes; // the scalars of the value, depth first
    size_t lane_count;
} TraceStep;

// Zero is ready for interpreter_run(), which reuses the memory.
typedef struct {
    Stop stop; // CAUSE_NONE if the run has a verdict
    size_t steps;
    // The last value of each scalar written, in the order of port_compare(). Empty unless
    // invocation_is_complete().
    PortWrite *writes;
    size_t write_count;
    TraceStep *trace; // in the order of execution, if it was asked for
    size_t trace_count;

    Arena arena;
    size_t write_capacity, trace_capacity;
} Invocation;

// Whether the run came to the end of its entry point.
static inline bool invocation_is_complete(const Invocation *invocation) {
    return invocation->stop.cause == CAUSE_NONE ||
           invocation->stop.cause == CAUSE_UNDEFINED_ARITHMETIC;
}

void invocation_free(Invocation *invocation);

int port_compare(const Port *left, const Port *right);
// Of a float of any size.
double number_real(Number number);
// Sign-extended.
int64_t number_signed(Number number);

// Such as "undefined-behaviour", "inexact" and "buffer".
const char *stop_cause_name(StopCause cause);
const char *certainty_name(Certainty certainty);
const char *port_kind_name(PortKind kind);
// These append text such as "undefined behaviour: index out of bounds, at OpLoad %12",
// "set 0 binding 1 offset 4" and "-7 (0xfffffff9)".
void stop_describe(const Stop *stop, Buffer *text);
void port_describe(const Port *port, Buffer *text);
void number_describe(Number number, Buffer *text);
// "PORT = VALUE", which is a line of `spvhound run`.
void port_write_describe(const Port *port, Number value, Buffer *text);
