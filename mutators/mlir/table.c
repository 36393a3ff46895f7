// The mutations of MLIR, and their weights.
#include "base/memory.h"
#include "mutators/mlir/mutations.h"

#define INSERTION(function, kind)                                                                  \
    static bool function(IrEdit *edit) {                                                           \
        return insert_code(edit, kind);                                                            \
    }

INSERTION(insert_binary, CODE_BINARY)
INSERTION(insert_compare, CODE_COMPARE)
INSERTION(insert_cast, CODE_CAST)
INSERTION(insert_call, CODE_CALL)
INSERTION(insert_builtin, CODE_BUILTIN)
INSERTION(insert_global, CODE_GLOBAL)
INSERTION(insert_address, CODE_ADDRESS)
INSERTION(insert_composite, CODE_COMPOSITE)
INSERTION(insert_memory, CODE_MEMORY)
INSERTION(insert_blocks, CODE_BLOCKS)
INSERTION(insert_vector, CODE_VECTOR)
INSERTION(insert_declaration, CODE_DECLARATION)

#define PRESERVING(name, function, weight, summary)                                                \
    { {name, summary, weight, .preserving = true}, function }
// These mostly fail the verifier. What it lets through is what translation does not expect.
#define PROBING(name, function, weight, summary)                                                   \
    { {name, summary, weight, .preserving = false}, function }

const IrMutation ir_mutations[] = {
    PRESERVING("insert-binary", insert_binary, 14, "add a binary operation over any number type"),
    PRESERVING("insert-compare", insert_compare, 8, "add a comparison or a select"),
    PRESERVING("insert-cast", insert_cast, 7, "add a cast"),
    PRESERVING("insert-many", insert_many, 16, "add several operations of one kind"),
    PRESERVING("change-operator", change_operator, 2, "change an operation for a similar one"),
    PRESERVING("retype", retype_operation, 5, "do an operation in another width or address space"),
    PROBING("retype-one", retype_one_value, 3, "give one operand or result any type"),

    PRESERVING("insert-call", insert_call, 6, "add a call or an invoke, and its callee"),
    PRESERVING("insert-builtin", insert_builtin, 26, "add an intrinsic or extended instruction"),
    PRESERVING("insert-global", insert_global, 5, "add a global or alias, and take its address"),
    PRESERVING("insert-declaration", insert_declaration, 4,
               "add an entry point, a comdat, a constructor or a module flag"),
    PROBING("callee-missing", symbol_missing, 2, "refer to a symbol that does not exist"),
    PRESERVING("callee-null", callee_null, 1, "call a null pointer"),
    PRESERVING("callee-indirect", callee_indirect, 1, "call through a pointer"),
    PROBING("callee-not-function", symbol_not_function, 2, "refer to a global instead"),
    PROBING("callee-signature", symbol_signature, 2, "refer to another function instead"),
    PRESERVING("callee-builtin-name", symbol_builtin_name, 2, "name a symbol like an intrinsic"),

    PRESERVING("insert-gep", insert_address, 6, "add a getelementptr or an access chain"),
    PRESERVING("insert-composite-access", insert_composite, 6, "extract, insert or shuffle"),
    PRESERVING("insert-memory-access", insert_memory, 6, "add a variable, load, store or atomic"),
    PRESERVING("insert-vector", insert_vector, 10,
               "add an operation on vectors, matrices or images"),
    PROBING("change-index", change_index, 2, "change a constant index, or the indexed type"),

    PRESERVING("delete", delete_operation, 4, "delete an operation"),
    PRESERVING("rewire", rewire_operand, 4, "replace an operand with another value"),
    PRESERVING("change-constant", change_constant, 4, "replace an operand with a constant"),
    PRESERVING("add-blocks", insert_blocks, 5,
               "add a branch, switch or loop, with block arguments"),
    PRESERVING("add-attribute", add_attribute, 14, "add or replace an attribute"),
    PRESERVING("add-symbol-attributes", add_symbol_attributes, 6,
               "add several attributes to a function, a global or the module"),
    PRESERVING("add-parameter-attributes", add_parameter_attributes, 3,
               "describe the parameters or the result of a function or a call"),
    PRESERVING("change-location", change_location, 2, "move an operation to another debug scope"),
    PRESERVING("insert-debug-record", insert_debug_record, 3, "describe a variable or a label"),
    PROBING("change-attribute", change_attribute, 4, "change a number or type in an attribute"),
    {{"splice", "copy operations from another input", 5, .preserving = true, .needs_donor = true},
     splice_operations},
};
const size_t ir_mutation_count = COUNT_OF(ir_mutations);
