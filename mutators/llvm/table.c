// The mutations of LLVM IR, and their weights.
#include "base/memory.h"
#include "mutators/llvm/mutations.h"

// Only valid IR reaches a tool, so each of them aims to keep it valid.
#define MUTATION(name, function, weight, summary)                                                  \
    { {name, summary, weight, .preserving = true, .uses_tokens = true}, function }

const IrMutation ir_mutations[] = {
    MUTATION("insert-binary", insert_binary, 10, "add a binary operation over any number type"),
    MUTATION("insert-compare", insert_compare, 6, "add a comparison of numbers or pointers"),
    MUTATION("insert-cast", insert_cast, 8, "add a cast between any two types"),
    MUTATION("insert-select", insert_select, 4, "add a select, a freeze or a negation"),
    MUTATION("change-operator", change_operator, 3, "change an opcode or a predicate"),
    MUTATION("retype", retype_operation, 6, "do an operation in another type"),

    MUTATION("insert-call", insert_call, 3, "call a function, old or new"),
    MUTATION("insert-builtin", insert_builtin, 30, "call an OpenCL or SPIR-V builtin"),
    MUTATION("insert-intrinsic", insert_intrinsic, 10, "call an LLVM intrinsic"),
    MUTATION("callee-missing", callee_missing, 1, "call a function that nothing defines"),
    MUTATION("callee-null", callee_null, 1, "call a null or undefined pointer"),
    MUTATION("callee-indirect", callee_indirect, 2, "call through a pointer"),
    MUTATION("callee-not-function", callee_not_function, 1, "call a variable, alias or assembly"),
    MUTATION("callee-signature", callee_signature, 1, "call a function of another signature"),
    MUTATION("callee-builtin-name", callee_builtin_name, 1,
             "overload a builtin's name for a struct"),
    MUTATION("refer-to-symbol", refer_to_symbol, 2,
             "use a symbol as a value, alias or initializer"),

    MUTATION("insert-gep", insert_gep, 8, "add a getelementptr with odd indexes"),
    MUTATION("insert-vector-access", insert_vector_access, 6, "extract, insert or shuffle lanes"),
    MUTATION("insert-aggregate-access", insert_aggregate_access, 5, "extract or insert a member"),
    MUTATION("insert-memory-access", insert_memory_access, 6, "add a load, store or atomic"),
    MUTATION("change-index", change_index, 3, "give an index another type and value"),
    MUTATION("change-address-space", change_address_space, 2, "access through another space"),

    MUTATION("delete", delete_instruction, 4, "delete an instruction"),
    MUTATION("rewire", rewire_operand, 5, "replace an operand with another value"),
    MUTATION("change-constant", change_constant, 5, "replace an operand with a constant"),
    MUTATION("add-branch", add_branch, 4, "add a branch or a switch, and a phi"),
    MUTATION("add-loop", add_loop, 2, "add a loop with phis"),
    MUTATION("add-function", add_function, 3, "define and call a function of any signature"),
    MUTATION("change-attribute", change_attribute, 3, "add or remove an attribute"),
    MUTATION("change-linkage", change_linkage, 2, "change a linkage, convention or alignment"),
    {{"splice", "copy instructions from another input", 6, .preserving = true, .needs_donor = true},
     splice_instructions},

    MUTATION("change-metadata", add_metadata, 10,
             "give a function, variable or instruction metadata"),
    MUTATION("module-metadata", add_module_metadata, 2, "add named metadata or an execution mode"),
    MUTATION("add-attribute", add_attribute, 4, "add an attribute with an argument, or a string"),
    MUTATION("add-flags", add_flags, 2, "add fast-math, wrapping or exactness flags"),
    MUTATION("debug-function", add_debug_function, 5, "give a function debug information"),
    MUTATION("debug-variable", add_debug_variable, 4, "describe a value as a source variable"),
    MUTATION("debug-entity", add_debug_entity, 6, "describe a type, global, import or macro"),
    MUTATION("insert-annotation", insert_annotation, 4, "annotate a variable, field or value"),
    MUTATION("insert-idiom", insert_idiom, 10, "add a few lines that a front end writes together"),
    MUTATION("add-control-flow", add_control_flow, 3,
             "call a function of nested loops, choices and jumps"),
    MUTATION("add-hinted-loop", add_hinted_loop, 3, "call a function with hints on its loop"),
    MUTATION("insert-cxx-call", insert_cxx_call, 3, "call a function that has a name from C++"),
    MUTATION("insert-atomic", insert_atomic, 2, "add an atomic access or a fence, with a scope"),
    MUTATION("insert-constant-expression", insert_constant_expression, 2,
             "compute a constant from an address"),
    MUTATION("insert-resource", insert_resource, 10, "bind and use a shader's buffer or constants"),
};
const size_t ir_mutation_count = COUNT_OF(ir_mutations);
