// Patterns: MLIR text with choices left open.
//
//   `a|b|c`   one of the parts
//   $X        the text of letter X, the same throughout a pattern
//   ~X        the text of letter X, chosen afresh
//   %$X       a value of type $X, to be found or made where the code is inserted
//
// Each dialect defines its letters by further patterns, in a file of its own. These are built in:
//   N  a vector length     k  an index below $N      [ ]  "vector<$Nx" and ">", or both empty
//   d  an integer width    z  an array length        a    an address space
//   n  an integer          s  a new name
#pragma once

#include "mutators/mlir/edit.h"

enum { LETTER_COUNT = 128 };

// The kinds of code that a dialect has patterns for.
typedef enum {
    CODE_BINARY,
    CODE_COMPARE,
    CODE_CAST,
    CODE_CALL,
    CODE_BUILTIN,
    CODE_GLOBAL,
    CODE_ADDRESS,
    CODE_COMPOSITE,
    CODE_MEMORY,
    CODE_BLOCKS,
    CODE_KIND_COUNT,
} CodeKind;

typedef struct {
    const char *operations; // their names, with a space before and after each
    const char *name;
    const char *value; // a pattern
} AttributePattern;

typedef struct {
    const char *letters[LETTER_COUNT];
    const char *const *code[CODE_KIND_COUNT]; // each list ends with NULL
    const AttributePattern *attributes;       // ends with a row of NULLs
    // Code that makes a value of type $T: for integers, floats, vectors of each, and any other.
    const char *integer, *real, *integers, *reals, *other;
    const char *loaded;   // for any type, and no constant
    const char *plainest; // for any type, and with no choices or inputs
    const char *branch;   // the operation's name
    const char *unreachable;
} Dialect;

extern const Dialect llvm_dialect;
extern const Dialect spirv_dialect;

static inline const Dialect *dialect_of(MlirOperation operation) {
    return is_spirv(operation) ? &spirv_dialect : &llvm_dialect;
}

// These use the dialect at the insertion point, and give null if the text does not parse.
MlirType pattern_type(IrEdit *edit, const char *pattern);
MlirAttribute pattern_attribute(IrEdit *edit, const char *pattern);
// A module whose entry block has the pattern's values as arguments. `type`, unless null, is $T.
MlirOperation pattern_code(IrEdit *edit, const char *pattern, MlirType type);
