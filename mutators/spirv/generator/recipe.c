#include "mutators/spirv/generator/recipe.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    RecipeContext *context;
    const char *text;
    const char *next;
} Parser;

static void require(const Parser *parser, bool condition) {
    if (condition)
        return;
    fprintf(stderr, "spvhound: bad typing rule \"%s\" before \"%s\"\n", parser->text, parser->next);
    abort();
}

static bool accept(Parser *parser, char character) {
    bool found = *parser->next == character;
    parser->next += found;
    return found;
}

static char *copy_text(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_allocate(arena, length + 1), text, length);
}

static const char *take_text(Parser *parser, size_t length) {
    parser->next += length;
    return copy_text(parser->context->arena, parser->next - length, length);
}

static const char *take_name(Parser *parser) {
    size_t length = 0;
    while (isalnum(parser->next[length]) || parser->next[length] == '+')
        length++;
    require(parser, length > 0);
    return take_text(parser, length);
}

static Term *new_term(Parser *parser, TermKind kind) {
    Term *term = ARENA_ARRAY(parser->context->arena, Term, 1);
    term->kind = kind;
    return term;
}

static Term *add_child(Term *parent, Term *child) {
    Term **link = &parent->children;
    while (*link)
        link = &(*link)->next;
    *link = child;
    parent->child_count++;
    parent->absent |= child->absent;
    return parent;
}

static bool enumerants_exist(const char *names) {
    char first[96];
    TEXT_FORMAT(first, "%.*s", (int)strcspn(names, "+"), names);
    for (OperandKind kind = 0; kind < grammar_kind_count; kind++)
        if (grammar_enumerant_value(kind, first) != GRAMMAR_ABSENT)
            return !strchr(names, '+') || enumerants_exist(strchr(names, '+') + 1);
    return false;
}

static void resolve_name(Parser *parser, Term *term) {
    const char *name = term->text;
    if (isupper(name[0]) && !name[1]) {
        term->kind = TERM_VARIABLE;
        term->number = (uint32_t)(name[0] - 'A');
    } else if (text_starts_with(name, "Op") && isupper(name[2])) {
        term->kind = TERM_OPCODE;
        term->number = grammar_opcode_value(name);
        term->absent = term->number == GRAMMAR_ABSENT;
    } else if (isupper(name[0])) {
        term->kind = TERM_ENUMERANT;
        term->absent = !enumerants_exist(name);
    } else if ((term->number = parser->context->find_primitive(name)) == GRAMMAR_ABSENT) {
        const Definition *definition = parser->context->definitions;
        while (definition && !text_equal(definition->name, name))
            definition = definition->earlier;
        require(parser, definition);
        term->kind = TERM_DEFINITION;
        term->definition = definition;
        term->absent = definition->body->absent;
    }
}

static Term *parse_term(Parser *parser);

static Term *parse_named(Parser *parser) {
    Term *term = new_term(parser, accept(parser, '%') ? TERM_EXTENDED : TERM_PRIMITIVE);
    term->text = take_name(parser);
    if (term->kind != TERM_EXTENDED)
        resolve_name(parser, term);
    if (term->kind == TERM_VARIABLE && accept(parser, '=')) {
        term->kind = TERM_BINDING;
        return add_child(term, parse_term(parser));
    }
    term->has_arguments = accept(parser, '(');
    while (term->has_arguments && !accept(parser, ')')) {
        require(parser, !term->children || accept(parser, ','));
        add_child(term, parse_term(parser));
    }
    if (term->kind == TERM_DEFINITION)
        require(parser, term->child_count == strlen(term->definition->parameters));
    return term;
}

static Term *parse_primary(Parser *parser) {
    if (accept(parser, '_'))
        return new_term(parser, TERM_DEFAULT);
    if (accept(parser, '.'))
        return new_term(parser, TERM_END);
    if (accept(parser, '@'))
        return add_child(new_term(parser, TERM_ITSELF), parse_primary(parser));
    if (accept(parser, '(')) {
        Term *inner = parse_term(parser);
        require(parser, accept(parser, ')'));
        return inner;
    }
    if (accept(parser, '\'')) {
        Term *term = new_term(parser, TERM_TEXT);
        term->text = take_text(parser, strcspn(parser->next, "'"));
        require(parser, accept(parser, '\''));
        return term;
    }
    if (!isdigit(*parser->next))
        return parse_named(parser);
    char *end;
    Term *term = new_term(parser, TERM_NUMBER);
    term->number = (uint32_t)strtoul(parser->next, &end, 0);
    parser->next = end;
    return term;
}

// Options that this grammar lacks are left out.
static Term *parse_choice(Parser *parser) {
    Term *option = parse_primary(parser);
    if (*parser->next != '|')
        return option;
    Term *choice = new_term(parser, TERM_CHOICE);
    for (; option; option = accept(parser, '|') ? parse_primary(parser) : NULL)
        if (!option->absent)
            add_child(choice, option);
    choice->absent = choice->child_count == 0;
    return choice;
}

static Term *parse_term(Parser *parser) {
    if (accept(parser, '!'))
        return add_child(new_term(parser, TERM_BEFORE), parse_term(parser));
    if (accept(parser, '>'))
        return add_child(new_term(parser, TERM_AFTER), parse_term(parser));
    Term *term = parse_choice(parser);
    if (!accept(parser, '*'))
        return term;
    return add_child(add_child(new_term(parser, TERM_REPEAT), term), parse_term(parser));
}

const Term *recipe_parse(RecipeContext *context, const char *text) {
    Parser parser = {context, text, text};
    Term *list = new_term(&parser, TERM_DEFAULT);
    while (*parser.next) {
        require(&parser, !list->children || accept(&parser, ' '));
        add_child(list, parse_term(&parser));
    }
    return list;
}

const Term *recipe_define(RecipeContext *context, const char *head, const char *body) {
    size_t name_length = strcspn(head, "(");
    char *parameters = arena_allocate(context->arena, strlen(head));
    size_t count = 0;
    for (const char *character = head + name_length; *character; character++)
        if (isupper(*character))
            parameters[count++] = *character;
    Definition *definition = ARENA_ARRAY(context->arena, Definition, 1);
    *definition = (Definition){copy_text(context->arena, head, name_length), parameters,
                               recipe_parse(context, body), context->definitions};
    context->definitions = definition;
    return definition->body;
}
