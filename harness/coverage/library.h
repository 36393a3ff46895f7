// A shared library on disk: its functions, symbols, code and line tables.
#pragma once

#include "base/key_map.h"
#include "harness/target.h"

typedef struct Library Library;

Library *library_open(const char *path, Error *error);
void library_close(Library *library);

bool library_exports(const Library *library, const char *symbol);
bool library_imports_prefix(const Library *library, const char *prefix);
// The first dependency whose name contains `part`, or NULL.
const char *library_needs(const Library *library, const char *part);

// Empty if there is no such section.
Bytes library_section(const Library *library, const char *name, uint64_t *address);
// Fills `slots` with the addresses that the loader points at the function, and returns how many.
size_t library_slots_of(const Library *library, const LibraryFunction *function, uint64_t *slots,
                        size_t capacity);
// From each address that the loader points at a symbol to the number of that symbol.
KeyMap library_slot_symbols(const Library *library);

typedef struct {
    const char *name;
    uint64_t address; // 0 if another library defines it
} LibrarySymbol;

LibrarySymbol library_dynamic_symbol(const Library *library, size_t number);

// Sorted by address. They come from the unwind tables, so stripped libraries have them too.
const LibraryFunction *library_functions(Library *library, size_t *count);
const LibraryFunction *library_function_at(Library *library, uint64_t offset);
// As reports spell it: its short name, or else its offset. The caller frees it.
char *library_function_name(const LibraryFunction *function);
// The source file's path, or NULL without debug information.
const char *library_source_line(Library *library, uint64_t offset, unsigned *line);
