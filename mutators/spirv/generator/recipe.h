// The little language in which typing rules are written. docs/generator.md describes it.
#pragma once

#include "spirv/arena.h"
#include "spirv/grammar.h"

typedef enum {
    TERM_NUMBER,     // 4
    TERM_TEXT,       // 'main'
    TERM_ENUMERANT,  // Workgroup, or Lod+Offset
    TERM_VARIABLE,   // T
    TERM_BINDING,    // T=term
    TERM_DEFAULT,    // _
    TERM_END,        // .
    TERM_CHOICE,     // term|term
    TERM_REPEAT,     // count*term
    TERM_ITSELF,     // @type
    TERM_BEFORE,     // !term
    TERM_AFTER,      // >term
    TERM_OPCODE,     // OpLoad(terms)
    TERM_EXTENDED,   // %DebugSource(terms)
    TERM_PRIMITIVE,  // vec(terms)
    TERM_DEFINITION, // ints, or array(terms)
} TermKind;

typedef struct Term Term;
typedef struct Definition Definition;

struct Term {
    TermKind kind;
    uint32_t number; // the value, variable, opcode or primitive
    const char *text;
    const Definition *definition;
    bool has_arguments; // parentheses follow, even if they are empty
    bool absent;        // it needs something that this grammar lacks
    size_t child_count;
    Term *children;
    Term *next;
};

struct Definition {
    const char *name;
    const char *parameters; // a letter for each; without any, the body shares its user's variables
    const Term *body;
    const Definition *earlier;
};

typedef struct {
    Arena *arena;
    const Definition *definitions;
    // Returns the number of a function written in C, or GRAMMAR_ABSENT.
    uint32_t (*find_primitive)(const char *name);
} RecipeContext;

// Returns a term whose children are the terms of `text`. Recipes are part of the program, so a
// syntax error aborts.
const Term *recipe_parse(RecipeContext *context, const char *text);
// `head` is "name" or "name(A,B)".
const Term *recipe_define(RecipeContext *context, const char *head, const char *body);
