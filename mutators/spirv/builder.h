// What every SPIR-V mutation works with: a module, and ways to find or make what it lacks.
//
// Each function works on any module, however broken, and keeps a valid module valid as long as it
// is asked for something that the module's flavour and environment allow. Operand lists never
// include the result type or the result id.
#pragma once

#include "mutators/mutator.h"
#include "spirv/layout.h"
#include "spirv/operands.h"
#include "spirv/types.h"

typedef struct Knowledge Knowledge;
typedef struct Sweep Sweep;

typedef struct {
    Module *module;
    Module *donor; // NULL unless the mutation needs one; free to change
    Random *random;
    const MutationMix *mix;
    char *environment; // of ENVIRONMENT_NAME_MAX bytes; change it only if the mix allows that

    // Code goes before this instruction. NULL until it is set, by hand or by build_cursor().
    Instruction *cursor;
    // If set, declarations go before this one and not at the end of the globals. One that exists
    // further down is moved up.
    Instruction *global_cursor;

    // What the validator said about the input, if that is known.
    const char *diagnostic; // "" if it is unknown or the input was accepted
    Instruction *focus;     // the instruction that it blamed, or NULL
    Knowledge *knowledge;
    Sweep *sweep;
} Builder;

typedef bool (*InstructionFilter)(const Module *module, const Instruction *instruction);
typedef bool (*TypeFilter)(const Module *module, Id type);

// A random instruction that passes the filter (any, for NULL), often the focus. NULL if none does.
Instruction *builder_pick(Builder *builder, InstructionFilter filter);
Instruction *builder_pick_opcode(Builder *builder, uint32_t opcode);
// By the module's memory model, or by the mix if it has none.
bool builder_is_kernel(const Builder *builder);
// The newest SPIR-V 1.N that both the tool and the environment read.
unsigned builder_newest_minor(const Builder *builder);

// Requirements (build_requirements.c). They return false if the module's flavour or the newest
// allowed version rules the feature out, but still declare what they can.

bool build_version(Builder *builder, unsigned minor_version); // raises it, never lowers it
void build_extension(Builder *builder, const char *name);
bool build_capability(Builder *builder, uint32_t capability);
// The capability, extension and version for an opcode or an enumerant. False for NULL.
bool build_support(Builder *builder, const GrammarEntry *entry);
// The same for an instruction's opcode and all of its enumerants.
bool build_support_for(Builder *builder, const Instruction *instruction);
// For the width of OpTypeInt or OpTypeFloat, or the lanes of OpTypeVector.
void build_support_for_size(Builder *builder, uint32_t opcode, uint32_t size);
// For all that the module holds.
void build_support_for_module(Builder *builder);
Id build_import(Builder *builder, const char *set_name);

// Declarations (builder.c).

// The instruction before which new declarations go.
Instruction *builder_globals_end(const Builder *builder);
// Adds an instruction at the end of its section. Here the operands are all of its words.
Instruction *build_in_section(Builder *builder, uint32_t opcode, Words operands);
// A new instruction that is not yet in the module, with a new result id if the opcode has one.
Instruction *build_detached(Builder *builder, uint32_t opcode, Id type, Words operands);
// Always a new declaration, such as a struct to decorate. `type` is ignored if there is none.
Id build_new_global(Builder *builder, uint32_t opcode, Id type, Words operands);
// An equal declaration, or else a new one.
Id build_global(Builder *builder, uint32_t opcode, Id type, Words operands);
// `decoration` is the enumerant and its parameters.
void build_decoration(Builder *builder, Id target, Words decoration);
void build_member_decoration(Builder *builder, Id structure, uint32_t member, Words decoration);

// Types and constants (build_types.c).

Id build_void_type(Builder *builder);
Id build_bool_type(Builder *builder);
// Kernels have no signed types, so there `is_signed` is ignored.
Id build_int_type(Builder *builder, uint32_t width, bool is_signed);
Id build_float_type(Builder *builder, uint32_t width);
Id build_vector_type(Builder *builder, Id component, uint32_t lanes); // one lane is the component
Id build_shape_type(Builder *builder, Shape shape);
Id build_array_type(Builder *builder, Id element, uint32_t length);
Id build_pointer_type(Builder *builder, uint32_t storage, Id pointee);
// A shape that suits the module, of any scalar kind for SCALAR_NONE.
Shape builder_random_shape(Builder *builder, ScalarKind scalar);
// Plain data: a scalar, vector, matrix, array or struct, nested at most `depth` deep.
Id build_random_type(Builder *builder, unsigned depth);

// A scalar with these bits, cut to its width, or a vector of them. Other types get their null.
Id build_constant(Builder *builder, Id type, uint64_t bits);
Id build_uint(Builder *builder, uint32_t value);
Id build_null(Builder *builder, Id type);
Id build_undef(Builder *builder, Id type);
// Of plain data, with small and boundary values.
Id build_random_constant(Builder *builder, Id type);

// Functions, code and values (build_code.c). What needs the cursor sets it if it is NULL.

// A function with one block that only returns. Returns its OpFunction.
Instruction *build_function(Builder *builder, Id return_type, Words parameter_types);
// An entry point with the memory model, capability and execution modes that it needs. Returns the
// OpFunction.
Instruction *build_entry_point(Builder *builder, uint32_t execution_model);
void build_required_modes(Builder *builder, Id function, uint32_t model);
// Moves the cursor to a random place in a block where ordinary code may go, after making a
// function if there is none.
void build_cursor(Builder *builder);
// Inserts an instruction at the cursor. `type` is ignored if the opcode has none.
Instruction *build_code(Builder *builder, uint32_t opcode, Id type, Words operands);
// The same, but returns the result id.
Id build_operation(Builder *builder, uint32_t opcode, Id type, Words operands);

// A new variable: in the cursor's function, or global with the bindings, location and place in the
// interfaces that it needs. In a shader's buffer storage classes the pointee must be a Block.
Id build_variable(Builder *builder, uint32_t storage, Id pointee);
// Its two steps, for a variable made by hand, which may be untyped or have an initializer.
void build_place_variable(Builder *builder, Instruction *variable);
void build_variable_decorations(Builder *builder, Id variable);
// Lists a global variable in each entry point that does not, if the version asks for that.
void build_interface(Builder *builder, Id variable);
// A usable pointer in any storage class: a new variable, a member of a new Block, or a cast.
Id build_pointer(Builder *builder, uint32_t storage, Id pointee);

// A value that dominates the cursor and whose type passes the filter (any but void, for NULL).
// 0 if there is none.
Id builder_pick_value(Builder *builder, TypeFilter filter);
Id builder_pick_value_of(Builder *builder, Id type);
// A value of any type that dominates the cursor: mostly an existing one, or else a new one.
Id build_value(Builder *builder, Id type);
