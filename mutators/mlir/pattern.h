// Patterns: MLIR text with choices left open.
//
//   `a|b|c`   one of the parts
//   $X        the text of letter X, the same throughout a pattern
//   ~X        the text of letter X, chosen afresh
//   ~{name}   the text of one of the dialect's rules of that name, chosen afresh
//   %$X       a value of type $X, to be found or made where the code is inserted
//
// Each dialect defines its letters by further patterns, in a file of its own. These are built in:
//   N  a vector length     k  an index below $N      [ ]  "vector<$Nx" and ">", or both empty
//   d  an integer width    z  an array length        a    an address space
//   n  an integer          s  a new name            v    a literal of $T, if that is given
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
    CODE_VECTOR,
    CODE_DECLARATION,
    CODE_KIND_COUNT,
} CodeKind;

typedef struct {
    const char *operations; // names between spaces; NULL for all that compute one value
    const char *names;      // one space between them
    const char *value;      // a pattern
} AttributePattern;

typedef struct {
    const char *name;
    const char *pattern;
} Rule;

typedef struct {
    const char *letters[LETTER_COUNT];
    bool prefers_short_vectors;               // of two to four lanes
    const Rule *rules;                        // ends with a row of NULLs
    const char *const *code[CODE_KIND_COUNT]; // each list ends with NULL, or is NULL
    const AttributePattern *attributes;       // ends with a row of NULLs
    // Code that makes a value of type $T: a number or a vector of numbers, and any other.
    const char *constant, *other;
    const char *loaded; // for any type, and no constant; NULL to add a parameter instead
    const char *stored; // optional: uses one value of type $T, so that its code is not dead
    // Optional. Code for the types whose values have one proper origin; NULL for the others.
    const char *(*origin)(const char *type);
    const char *plainest; // for any type, and with no choices or inputs
    const char *branch;   // the operation's name
    const char *unreachable;
} Dialect;

extern const Dialect llvm_dialect;
extern const Dialect spirv_dialect;
extern const Dialect standard_dialects;

// Code has the dialect of its function, and a builtin module that of its first function.
const Dialect *dialect_of(MlirOperation operation);
// One of a list, and the more often the more choices it has.
const char *pattern_pick(Random *random, const char *const *patterns);

// These use the dialect at the insertion point, and give null if the text does not parse.
MlirType pattern_type(IrEdit *edit, const char *pattern);
MlirAttribute pattern_attribute(IrEdit *edit, const char *pattern);
// A module whose entry block has the pattern's values as arguments. `type`, unless null, is $T.
MlirOperation pattern_code(IrEdit *edit, const char *pattern, MlirType type);
