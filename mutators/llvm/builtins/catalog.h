// The tables of builtins and intrinsics, with each name spelled out.
#pragma once

#include "mutators/llvm/builtins/words.h"

enum { SIGNATURE_WORDS_MAX = 16 };

typedef struct {
    const Family *family;
    Word words[SIGNATURE_WORDS_MAX];
    unsigned word_count;
    size_t first_overload; // its names are together
    size_t overload_count;
} Signature;

// One name in one family.
typedef struct {
    char *name;
    const Signature *signature;
    Freedom freedom;
} Overload;

typedef enum {
    CATALOG_BUILTINS,
    CATALOG_INTRINSICS,
    CATALOG_KERNEL_INTRINSICS,
    CATALOG_SHADER_INTRINSICS,
    CATALOG_COUNT,
} CatalogName;

// Now and then one whose name holds a word of the library's. With `previous`, one of its neighbours
// in the table, which are likely to need the same extension.
const Overload *catalog_draw(IrEdit *edit, CatalogName name, const Overload *previous);

typedef struct {
    const Overload *const *items;
    size_t count;
} Overloads;

Overloads builtins_named(Bytes name);
