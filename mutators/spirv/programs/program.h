// A typed generator of programs that compute something, as front ends write them.
//
// It writes at the builder's cursor, and knows which values and variables are in scope there.
// Unless the style is wild, its programs terminate and have no undefined behaviour.
#pragma once

#include "base/memory.h"
#include "mutators/spirv/builder.h"

enum {
    SCOPE_MAX = 96,
    PALETTE_MAX = 4,
    FUNCTIONS_MAX = 6,
    PARAMETERS_MAX = 10,
    MEMBERS_MAX = 20,
    CHAIN_MAX = 6,
    ARRAYS_MAX = 3
};
#define STAGE_UNKNOWN ((uint32_t)SpvExecutionModelMax)

// Drawn once for each program. Leaving most features out of any one program lets the others recur
// and meet, which a uniform mix would seldom do.
typedef struct {
    uint64_t feature_seed;
    unsigned feature_percent;
    unsigned constant_percent;       // of an expression's operands
    unsigned specialization_percent; // of the constants
    unsigned expression_depth;
    bool uses_phis; // else every change goes through a variable, as in unoptimized code
    bool is_wild;
    bool is_plain; // it has only what every tool translates: see program_make_plain()
    bool has_intrinsics;
    bool is_large; // it has some long lists, such as of members or of parameters
    Shape palette[PALETTE_MAX];
    size_t palette_size;
} Style;

typedef struct {
    Id pointer;
    Id type; // the pointee
    uint32_t storage;
    bool is_writable;
} Place;

// A signed 32-bit value with a known range.
typedef struct {
    Id id;
    int low, high;
} Index;

// The counts, which a block restores at its end.
typedef struct {
    size_t values, locals, indexes;
} ScopeMark;

typedef struct {
    Id values[SCOPE_MAX];
    Place locals[SCOPE_MAX];
    Index indexes[SCOPE_MAX];
    ScopeMark count;
    Id block; // the label of the one that is being written
    Id return_type;
    Id break_target, continue_target; // 0 where there is none, or it is not to be used
    bool may_return;
    unsigned nesting;
    Place arrays[ARRAYS_MAX]; // long enough for a loop to run over
    size_t array_count;
} FunctionScope;

typedef struct {
    Builder *builder;
    Module *module;
    Random *random;
    Style style;
    bool is_kernel;
    uint32_t stage;
    Id entry_point;   // the function, if the stage is known
    Id invocation_id; // the variable, in a tessellation control shader
    int budget;       // of statements

    Id int_type, uint_type, bool_type; // int_type is unsigned in a kernel
    Place globals[SCOPE_MAX];
    size_t global_count;
    const Instruction *functions[FUNCTIONS_MAX];
    size_t function_count;
    Place results; // an array of words, once there is one
    uint32_t result_count;
    FunctionScope scope;
} Program;

// One way to make a value of a type, or 0 if it has none for that type. It adds no block.
typedef Id (*ExpressionForm)(Program *program, Id type, unsigned depth);

// program.c: the style, and what is in scope.

void program_start(Program *program, Builder *builder, uint32_t stage);
// Restricts the style to 32-bit values and the two buffers of a compute shader.
void program_make_plain(Program *program);
// Whether the style has a feature, which any constant text may name.
bool program_has(const Program *program, const char *feature);
// An index below `count` into the table of that name, from the rows that the style has.
size_t program_choose(Program *program, const char *table, size_t count);
// The length of a list: from 1 to `usual`, and in a large program now and then up to `most`.
uint32_t program_count(Program *program, uint32_t usual, uint32_t most);
#define PROGRAM_ITEM(program, table) ((table)[program_choose((program), #table, COUNT_OF(table))])

Id program_emit(Program *program, uint32_t opcode, Id type, Words operands);
Id program_emit_in_set(Program *program, const char *set, uint32_t instruction, Id type,
                       Words operands);
// Of GLSL.std.450 or OpenCL.std, as suits the module.
Id program_emit_extended(Program *program, uint32_t instruction, Id type, Words operands);
void program_label(Program *program, Id label);
void program_branch(Program *program, Id target);

// Returns `value`.
Id program_remember(Program *program, Id value);
void program_remember_index(Program *program, Index index);
void program_remember_place(Program *program, Place place);
// One of the latest values of that type, or of any type for 0. 0 if there is none.
Id program_recall(Program *program, Id type);

// scope.c

// Its scope is what the module has at the cursor. NULL if the module is too large. The caller frees
// it.
Program *program_at_cursor(Builder *builder);

// types.c

Shape program_shape_of(const Program *program, Id type);
// From the palette, and of that kind unless it is SCALAR_NONE.
Shape program_shape(Program *program, ScalarKind scalar);
Id program_simple_type(Program *program);
Id program_type_with_lanes(Program *program, Id type, uint32_t lanes);
Id program_matrix_type(Program *program, Id column, uint32_t columns);
// An array, a struct or a matrix. For a buffer or an interface it has no Booleans and no bytes.
Id program_aggregate_type(Program *program, unsigned depth, bool is_external);
Id program_external_type(Program *program);
// Of 32-bit floats.
Id program_float_type(Program *program, uint32_t lanes);
// The same structure without offsets and strides.
Id program_type_without_layout(Program *program, Id type);
// Between any two scalars or vectors, or aggregates of one structure. 0 if they are too large.
Id program_convert(Program *program, Id value, Id type);

// constants.c

Id program_int(Program *program, int value);
// Of plain data: mostly small, or at a boundary.
Id program_constant(Program *program, Id type);
// Each lane is from `low` to `high`, as an integer or as a float.
Id program_constant_between(Program *program, Id type, int low, int high);

// expressions.c, arithmetic.c, composites.c, intrinsics.c and images.c

Id program_expression(Program *program, Id type, unsigned depth);
// A constant, or else an expression.
Id program_operand(Program *program, Id type, unsigned depth);
// The same computation again, or the value itself if that might give another result.
Id program_repeat(Program *program, Id value);
Id program_condition(Program *program);
Id program_arithmetic(Program *program, Id type, unsigned depth);
Id program_composite(Program *program, Id type, unsigned depth);
Id program_intrinsic(Program *program, Id type, unsigned depth);
Id program_sample(Program *program, Id type, unsigned depth);

// descriptors.c

void program_declare_images(Program *program);
// A variable or a parameter that holds images, or else samplers. False if there is none.
bool program_pick_descriptor(Program *program, bool is_sampler, Place *place);
// The image, sampler or sampled image that the type is, or is an array of.
Id program_descriptor_type(const Program *program, Id type);
// A pointer to one of them, or 0 for a parameter that is no pointer.
Id program_descriptor_pointer(Program *program, Place place);
Id program_load_descriptor(Program *program, Place place);
// For a parameter of a descriptor's type, or of a pointer to it. 0 if no descriptor has that type.
Id program_descriptor_argument(Program *program, Id type);

// memory.c

// The indexes that select a part of a variable.
typedef struct {
    Id indexes[CHAIN_MAX];
    Id types[CHAIN_MAX]; // of what each selects
    size_t count;
} Selector;

typedef struct {
    bool (*suits)(const Program *program, const Place *place);
    size_t global_share, local_share; // how likely each one is, relative to the others
} PlaceChoice;

// One of the variables and parameters in scope. False if none suits.
bool program_pick_place(Program *program, PlaceChoice choice, Place *place);
Index program_index(Program *program, uint32_t length);
// A new variable, with a defined value.
Place program_variable(Program *program, uint32_t storage, Id type);
bool program_pick_variable(Program *program, bool to_write, Place *place);
Selector program_draw_selector(Program *program, Place variable, bool must_be_simple);
Place program_select(Program *program, Place variable, const Selector *selector);
// A variable, or a part of one, that holds plain data. False if there is none.
bool program_place(Program *program, bool to_write, bool must_be_simple, Place *place);
// For a load, a store or a copy.
void program_add_memory_operands(Program *program, Instruction *access, Place place);
Id program_load(Program *program, Place place);
void program_store(Program *program, Place place, Id value);

// results.c

// The array of words that receives what is observed.
Place program_declare_results(Program *program);
// Makes the value part of the program's result.
void program_observe(Program *program, Id value);
// Observes the latest values, and some of each variable.
void program_observe_scope(Program *program);

// assignments.c, atomics.c, statements.c, loops.c and functions.c

// For a local value or variable.
Id program_value_type(Program *program);
// Stores a new value in the place.
void program_assign(Program *program, Place place);
// A statement that adds no block.
void program_simple_statement(Program *program);
// `pointer` is to an integer, or to a float. Returns the old value.
Id program_atomic(Program *program, Id pointer);
void program_atomic_statement(Program *program);
void program_barrier(Program *program);
void program_statements(Program *program, unsigned count);
// In a scope of their own.
void program_block(Program *program, unsigned count);
void program_selection(Program *program);
void program_loop(Program *program);
// Makes the function if need be. `type` is its result's, or 0 for any. Returns 0 for none.
Id program_call(Program *program, Id type, unsigned depth);
void program_return(Program *program);

// resources.c

void program_declare_resources(Program *program);
// A variable with the next free binding.
Place program_declare_binding(Program *program, uint32_t storage, Id type);
// The type, or an array of it.
Id program_descriptor_array(Program *program, Id type);
// A storage buffer that is one array of any length.
Place program_declare_words(Program *program, Id word_type);
