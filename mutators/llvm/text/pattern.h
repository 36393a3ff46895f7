// Writes IR as text, from the patterns of a grammar. The C API lacks much of what text can say, and
// text reads the same in every LLVM. Patterns use typed pointers, which newer ones make opaque.
//
//   a|b            one of them. In a rule that leads back to itself, the first must not
//   $(a|b)         the same, within a pattern. Other brackets than ( ) do not shield a |
//   $name          a rule, or what $let bound. Rules of one name are alternatives
//   $name(a|b)     a function: see pattern_functions.c
//   ~              a suffix that makes the names in this expansion unique
#pragma once

#include "mutators/llvm/edit.h"

enum { PATTERN_VARIABLES_MAX = 48, PATTERN_ARGUMENTS_MAX = 40 };

// A grammar is a list of them that ends with an empty one.
typedef struct {
    const char *name;
    const char *pattern;
} Rule;

// Numbers, types and names, which every grammar has besides its own rules.
extern const Rule common_rules[];

typedef struct {
    IrEdit *edit;
    const Rule *rules;
    Buffer module;    // as text, once it is printed
    Buffer additions; // lines for the end of the module
    const char *word; // of the library's; an alternative that holds it is preferred
    struct {
        Bytes name;
        Buffer value;
    } variables[PATTERN_VARIABLES_MAX];
    size_t variable_count;
    unsigned depth;
    unsigned suffix;
    unsigned made_count; // of names, nodes and strings
    bool failed;
} Expansion;

Expansion expansion_start(IrEdit *edit, const Rule *rules);
// Prints the module, unless it is printed already. Changes through the C API must come first.
const char *expansion_print(Expansion *expansion);
// `start` points into the printed module, and every such pointer goes stale.
void expansion_replace(Expansion *expansion, const char *start, size_t length, const char *text);
// Makes the text and the additions the edit's module, in which no earlier value is valid. False if
// the expansion failed, or this LLVM cannot read it.
bool expansion_finish(Expansion *expansion);

void pattern_expand(Expansion *expansion, Bytes pattern, Buffer *text);
// Until the end of the rule that is being expanded.
void pattern_bind(Expansion *expansion, Bytes name, Bytes value);
// Whether the expansion is so large that it should take the shortest way out.
bool pattern_must_end(const Expansion *expansion);

// The arguments are patterns.
typedef struct {
    Bytes items[PATTERN_ARGUMENTS_MAX];
    size_t count;
} Arguments;

typedef struct {
    const char *name;
    void (*expand)(Expansion *expansion, const Arguments *arguments, Buffer *text);
} PatternFunction;

// NULL if there is none.
const PatternFunction *pattern_function_named(Bytes name);
