// The functions that patterns may call.
#include "base/memory.h"
#include "base/text.h"
#include "mutators/llvm/parse.h"
#include "mutators/llvm/text/pattern.h"
#include "mutators/llvm/values.h"

#include <string.h>

// Above the numbers that a printed module has.
enum { FIRST_NODE = 1000000, LIST_MAX = 4 };

// The caller frees it.
static Buffer expanded(Expansion *expansion, Bytes pattern) {
    Buffer text = {0};
    pattern_expand(expansion, pattern, &text);
    return text;
}

// $let(name|pattern)
static void let(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    (void)text;
    Buffer value = expanded(expansion, arguments->items[1]);
    pattern_bind(expansion, arguments->items[0], buffer_bytes(&value));
    buffer_free(&value);
}

// $list(pattern): one or a few, between commas.
static void list(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    size_t most = pattern_must_end(expansion) ? 1 : LIST_MAX;
    for (size_t left = random_below(expansion->edit->random, most) + 1; left > 0; left--) {
        pattern_expand(expansion, arguments->items[0], text);
        buffer_append_text(text, left > 1 ? ", " : "");
    }
}

// $some(a|b|c): at least one of them, in order.
static void some(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    Random *random = expansion->edit->random;
    size_t sure = random_below(random, arguments->count);
    for (size_t index = 0; index < arguments->count; index++)
        if (index == sure || random_percent(random, 150 / (unsigned)(arguments->count + 1)))
            pattern_expand(expansion, arguments->items[index], text);
}

// $bar(): a |.
static void bar(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    (void)expansion, (void)arguments;
    buffer_append_text(text, " | ");
}

// $word() and $number(): the library's.
static void word(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    (void)arguments;
    const char *drawn = tokens_word(expansion->edit->tokens, expansion->edit->random);
    buffer_append_text(text, drawn ? drawn : "word");
}

static void number(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    (void)arguments;
    buffer_printf(text, "%u", tokens_number(expansion->edit->tokens, expansion->edit->random));
}

// $fresh(): a name that no other in this expansion has.
static void fresh(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    (void)arguments;
    buffer_printf(text, "n%u", expansion->made_count++);
}

// $recent(pattern|otherwise): the first from LLVM 16 on. Without a second, older ones fail.
static void recent(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    size_t index = !has_target_types();
    expansion->failed |= index == arguments->count;
    if (index < arguments->count)
        pattern_expand(expansion, arguments->items[index], text);
}

// $unless(name): fails if the module has a global or named metadata of that name.
static void unless(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    (void)text;
    LLVMModuleRef module = expansion->edit->module;
    Buffer name = expanded(expansion, arguments->items[0]);
    expansion->failed |= LLVMGetNamedGlobal(module, buffer_text(&name)) ||
                         LLVMGetNamedMetadata(module, buffer_text(&name), name.size);
    buffer_free(&name);
}

// $global(pattern): a line for the module's top level.
static void global(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    (void)text;
    Buffer line = expanded(expansion, arguments->items[0]);
    buffer_printf(&expansion->additions, "%s\n", buffer_text(&line));
    buffer_free(&line);
}

// $node(pattern): a numbered node, which is $self within the pattern.
static void node(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    char name[16];
    TEXT_FORMAT(name, "!%u", FIRST_NODE + expansion->made_count++);
    pattern_bind(expansion, bytes_of_text("self"), bytes_of_text(name));
    Buffer body = expanded(expansion, arguments->items[0]);
    buffer_printf(&expansion->additions, "%s = %s\n", name, buffer_text(&body));
    buffer_append_text(text, name);
    buffer_free(&body);
}

// $old(part|otherwise): a node of the printed module whose line holds that part.
static void old(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    Bytes part = arguments->items[0];
    const char *module = buffer_text(&expansion->module), *chosen = NULL;
    const char *end = module + expansion->module.size;
    size_t seen = 0;
    for (const char *at = module; (at = memmem(at, (size_t)(end - at), part.data, part.size));
         at = text_next_line(at)) {
        const char *before = memrchr(module, '\n', (size_t)(at - module));
        if (before && before[1] == '!' && random_one_in(expansion->edit->random, ++seen))
            chosen = before + 1;
    }
    if (chosen)
        buffer_append(text, chosen, strcspn(chosen, " "));
    else
        pattern_expand(expansion, arguments->items[1], text);
}

// $string(space|suffix|characters): a constant i8 pointer to a new string. The suffix ends the line
// of its global.
static void string(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    Buffer space = expanded(expansion, arguments->items[0]);
    Buffer suffix = expanded(expansion, arguments->items[1]);
    Buffer characters = expanded(expansion, arguments->items[2]);
    char name[32], type[32];
    TEXT_FORMAT(name, "@.str.%x.%u", expansion->suffix, expansion->made_count++);
    TEXT_FORMAT(type, "[%zu x i8]", characters.size + 1);
    Buffer *lines = &expansion->additions;
    buffer_printf(lines, "%s = private unnamed_addr addrspace(%s) constant %s c\"", name,
                  buffer_text(&space), type);
    for (size_t index = 0; index <= characters.size; index++)
        buffer_printf(lines, "\\%02X", (unsigned)buffer_text(&characters)[index]);
    buffer_printf(lines, "\"%s\n", buffer_text(&suffix));
    buffer_printf(text, "getelementptr inbounds (%s, %s addrspace(%s)* %s, i32 0, i32 0)", type,
                  type, buffer_text(&space), name);
    buffer_free(&space);
    buffer_free(&suffix);
    buffer_free(&characters);
}

// NULL if this LLVM cannot read it, which fails the expansion.
static LLVMTypeRef parse_type(Expansion *expansion, const char *type) {
    Buffer source = {0};
    buffer_printf(&source, "declare %s @f()", type);
    Error error;
    LLVMModuleRef module = llvm_parse(expansion->edit->context, buffer_bytes(&source), &error);
    buffer_free(&source);
    expansion->failed |= !module;
    return module ? LLVMGetReturnType(LLVMGlobalGetValueType(LLVMGetFirstFunction(module))) : NULL;
}

static LLVMValueRef make_value(Expansion *expansion, Bytes type_pattern,
                               LLVMValueRef (*make)(IrEdit *, LLVMTypeRef)) {
    Buffer spelled = expanded(expansion, type_pattern);
    LLVMTypeRef type = parse_type(expansion, buffer_text(&spelled));
    buffer_free(&spelled);
    return type ? make(expansion->edit, type) : NULL;
}

// $value(type), $local(type) and $constant(type): a value at the insertion point, the address of a
// new variable, and any constant. The module must not be printed yet.
static void value(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    value_spell(make_value(expansion, arguments->items[0], variable_of_type), text);
}

static void local(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    value_spell(make_value(expansion, arguments->items[0], new_local), text);
}

static void constant(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    value_spell(make_value(expansion, arguments->items[0], random_constant), text);
}

// $keep(type|value): a store, so that a tool cannot drop the value as dead.
static void keep(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    Buffer type = expanded(expansion, arguments->items[0]);
    buffer_printf(text, "store %s ", buffer_text(&type));
    pattern_expand(expansion, arguments->items[1], text);
    buffer_printf(text, ", %s* ", buffer_text(&type));
    value_spell(make_value(expansion, buffer_bytes(&type), new_local), text);
    buffer_free(&type);
}

// A type, or type=value.
static void add_argument(Expansion *expansion, Bytes pattern, Buffer *types, Buffer *text) {
    const uint8_t *sign = memchr(pattern.data, '=', pattern.size);
    size_t type_size = sign ? (size_t)(sign - pattern.data) : pattern.size;
    Buffer type = expanded(expansion, (Bytes){pattern.data, type_size});
    const char *comma = types->size ? ", " : "";
    buffer_printf(types, "%s%s", comma, buffer_text(&type));
    buffer_printf(text, "%s%s ", comma, buffer_text(&type));
    if (sign)
        pattern_expand(expansion, (Bytes){sign + 1, pattern.size - type_size - 1}, text);
    else
        value_spell(make_value(expansion, buffer_bytes(&type), variable_of_type), text);
    buffer_free(&type);
}

// $call(result|name|arguments...), which also declares the function. The parser completes the name
// of an overloaded intrinsic.
static void call(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    Buffer result = expanded(expansion, arguments->items[0]);
    Buffer name = expanded(expansion, arguments->items[1]);
    Buffer head = {0}, types = {0};
    buffer_printf(&head, "%s%s @%s(",
                  text_starts_with(buffer_text(&name), "llvm.") ? "" : "spir_func ",
                  buffer_text(&result), buffer_text(&name));
    buffer_printf(text, "call %s", buffer_text(&head));
    for (size_t index = 2; index < arguments->count; index++)
        add_argument(expansion, arguments->items[index], &types, text);
    buffer_append_text(text, ")");
    if (!LLVMGetNamedFunction(expansion->edit->module, buffer_text(&name)) &&
        !strstr(buffer_text(&expansion->additions), buffer_text(&head)))
        buffer_printf(&expansion->additions, "declare %s%s)\n", buffer_text(&head),
                      buffer_text(&types));
    buffer_free(&result);
    buffer_free(&name);
    buffer_free(&head);
    buffer_free(&types);
}

// $declare(name|line): the line, unless the module has a function of that name.
static void declare(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    Buffer name = expanded(expansion, arguments->items[0]);
    if (!LLVMGetNamedFunction(expansion->edit->module, buffer_text(&name)))
        global(expansion, &(Arguments){{arguments->items[1]}, 1}, text);
    buffer_free(&name);
}

// $each(for pointers|for others): one for each parameter of the function at the insertion point.
static void each(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    LLVMValueRef function = edit_function(expansion->edit);
    for (unsigned index = 0; index < LLVMCountParams(function); index++) {
        bool is_pointer =
            LLVMGetTypeKind(LLVMTypeOf(LLVMGetParam(function, index))) == LLVMPointerTypeKind;
        buffer_append_text(text, index ? ", " : "");
        pattern_expand(expansion, arguments->items[is_pointer ? 0 : arguments->count - 1], text);
    }
}

// $kernel(): the function at the insertion point, with its type. Fails unless that is a kernel.
static void kernel(Expansion *expansion, const Arguments *arguments, Buffer *text) {
    (void)arguments;
    LLVMValueRef function = edit_function(expansion->edit);
    expansion->failed |= !is_kernel(function);
    value_spell_with_type(function, text);
}

static const PatternFunction functions[] = {
    {"let", let},       {"fresh", fresh},   {"list", list},         {"some", some},
    {"bar", bar},       {"word", word},     {"number", number},     {"recent", recent},
    {"unless", unless}, {"global", global}, {"node", node},         {"old", old},
    {"string", string}, {"value", value},   {"constant", constant}, {"local", local},
    {"keep", keep},     {"call", call},     {"declare", declare},   {"each", each},
    {"kernel", kernel},
};

const PatternFunction *pattern_function_named(Bytes name) {
    for (size_t index = 0; index < COUNT_OF(functions); index++)
        if (bytes_equal(name, bytes_of_text(functions[index].name)))
            return &functions[index];
    return NULL;
}
