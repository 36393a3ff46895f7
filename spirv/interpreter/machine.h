// The state of one run, and what every instruction needs of it.
//
// A run stops by longjmp(), so all that it allocates is in an arena. Nothing trusts the module:
// lanes are read by datum_lane() or after a check, and all work is charged to the step limit.
#pragma once

#include "spirv/interpreter/prepared.h"

#include <setjmp.h>

enum { CALL_DEPTH_MAX = 64 };

typedef struct MemoryObject MemoryObject;
typedef struct Reference Reference;

typedef struct {
    const Definition *function;
    const Instruction *call; // NULL for the entry point
    Id block;
    MemoryObject *locals;
    size_t pure_depth; // of the innermost call that promises to have no side effects, or 0
} CallFrame;

struct Machine {
    Interpreter *interpreter;
    const PreparedEntry *entry; // NULL while a module is prepared
    Invocation *invocation;     // likewise
    RunOptions options;
    Arena *arena;
    size_t steps, bytes_left;
    jmp_buf exit;
    Stop stop;
    Stop risk; // the first undefined arithmetic

    const IdMap *ids;
    const Instruction *instruction, *next;
    uint32_t opcode; // for OpSpecConstantOp and OpExtInst, that of the operation
    Words arguments; // the operands of the operation, without its result
    Definition *result;

    CallFrame *frames;
    size_t depth;
    bool is_discarded;
    uint32_t pipeline_effects;
    MemoryObject *ports; // the objects that the world can see
    Reference *references;
    size_t reference_count, reference_capacity;
};

_Noreturn void machine_stop(Machine *machine, StopCause cause, const char *detail);
// The run goes on, but has no verdict of its own. Returns an undefined lane.
Lane machine_risk(Machine *machine, const char *detail);
// Stops unless control or an address may depend on the lane.
uint64_t machine_choose(Machine *machine, Lane lane, const char *what);

static inline void machine_require(Machine *machine, bool is_well_formed) {
    if (!is_well_formed)
        machine_stop(machine, CAUSE_MALFORMED, "");
}

// Stops if a function that promises none has an effect on what the call at `depth` owns.
static inline void machine_allow_side_effect(Machine *machine, size_t depth) {
    if (depth < machine->frames[machine->depth].pure_depth)
        machine_stop(machine, CAUSE_UNDEFINED_BEHAVIOUR,
                     "a side effect in a Pure or Const function");
}

static inline void machine_charge(Machine *machine, size_t steps) {
    machine->steps += steps;
    if (machine->steps > machine->options.step_limit)
        machine_stop(machine, CAUSE_STEP_LIMIT, "");
}

// For work on many small things, such as lanes.
static inline void machine_charge_items(Machine *machine, size_t count) {
    enum { ITEMS_PER_STEP = 8 };
    machine_charge(machine, count / ITEMS_PER_STEP);
}

// Counts memory that is allocated elsewhere against the limit.
void machine_reserve(Machine *machine, size_t size);
void *machine_allocate(Machine *machine, size_t size) __attribute__((returns_nonnull));
#define MACHINE_ARRAY(machine, Type, count)                                                        \
    ((Type *)machine_allocate((machine), sizeof(Type) * (count)))

// Makes `instruction` the current one.
void machine_decode(Machine *machine, const Instruction *instruction);
// Takes the operation from the first argument, as OpSpecConstantOp and OpExtInst have it.
void machine_shift_opcode(Machine *machine);

// These stop if the id is not what they are asked for.
Definition *machine_definition(Machine *machine, Id id);
const DataType *machine_declared(Machine *machine, const Definition *type);
const DataType *machine_type(Machine *machine, Id id);
Datum machine_value(Machine *machine, Id id);
uint32_t machine_literal(Machine *machine, size_t index);
Datum machine_argument(Machine *machine, size_t index);

// The lanes to fill for a definition.
Datum machine_define(Machine *machine, Definition *definition);
Datum machine_result(Machine *machine);
// Zeros, in new lanes.
Datum machine_temporary(Machine *machine, const DataType *type);
// The two must have as many lanes.
void machine_copy(Machine *machine, Datum target, Datum source);
// Applies RelaxedPrecision to the definition's new value, and traces it.
void machine_finish(Machine *machine, const Definition *definition);
void machine_trace(Machine *machine, Id id, const Datum *value);

// Each runs the current instruction and returns true, if it is one of its own.
bool execute_atomic(Machine *machine);
bool execute_composite(Machine *machine);
bool execute_constant(Machine *machine);
bool execute_control(Machine *machine);
bool execute_conversion(Machine *machine);
bool execute_float(Machine *machine);
bool execute_group(Machine *machine);
bool execute_image(Machine *machine);
bool execute_integer(Machine *machine);
bool execute_memory(Machine *machine);
bool execute_pipeline(Machine *machine);
// The same for the extended instructions of `set`.
bool execute_float_function(Machine *machine, SetKind set);
bool execute_geometric_function(Machine *machine, SetKind set);
bool execute_integer_function(Machine *machine, SetKind set);
bool execute_transfer_function(Machine *machine, SetKind set);
// Runs the current instruction, or stops.
void machine_execute(Machine *machine);

// Starts the entry point's function, whose parameters come from the input.
void control_enter(Machine *machine, const Definition *function);
