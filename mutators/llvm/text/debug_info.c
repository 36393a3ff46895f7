// Adds debug information: to a function, to a value, or to a list of the compile unit.
#include "base/text.h"
#include "mutators/llvm/mutations.h"
#include "mutators/llvm/text/holes.h"
#include "mutators/llvm/text/rules.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static void bind_pattern(Expansion *expansion, const char *name, const char *pattern) {
    Buffer value = {0};
    pattern_expand(expansion, bytes_of_text(pattern), &value);
    pattern_bind(expansion, bytes_of_text(name), buffer_bytes(&value));
    buffer_free(&value);
}

// Prints the module. A linked one has several units.
static void bind_unit(Expansion *expansion, bool may_add) {
    if (!strstr(expansion_print(expansion), "!\"Debug Info Version\""))
        bind_pattern(expansion, "", "$module_flags");
    bind_pattern(expansion, "unit", may_add ? "$new_unit" : "$old(!DICompileUnit|$new_unit)");
}

static bool lacks_debug_info(LLVMValueRef global) {
    return is_defined_function(global) && !LLVMGetSubprogram(global);
}

// A switch takes several lines, of which the last is indented as an instruction is.
static bool ends_instruction(Bytes line) {
    return bytes_start_with(line, "  ") && line.data[2] != ' ' && line.data[line.size - 1] != '[';
}

// Returns the end of the body.
static const char *locate_instructions(Expansion *expansion, const char *body, Buffer *text) {
    Random *random = expansion->edit->random;
    Buffer within = {0};
    pattern_expand(expansion, bytes_of_text("scope: $scope"), &within);
    for (; *body && *body != '}'; body = text_next_line(body)) {
        Bytes line = line_at(body);
        buffer_append(text, line.data, line.size);
        bool is_a_call = memmem(line.data, line.size, "call ", strlen("call "));
        if (random_one_in(random, 5) && !pattern_must_end(expansion)) {
            buffer_resize(&within, 0);
            pattern_expand(expansion, bytes_of_text("$within"), &within);
        }
        if (ends_instruction(line) && (is_a_call || !random_one_in(random, 8)))
            buffer_printf(text, ", !dbg !DILocation(line: %u, column: %u, %s)",
                          random_below(random, 4), random_below(random, 2), buffer_text(&within));
        buffer_append_text(text, "\n");
    }
    buffer_free(&within);
    return body;
}

bool add_debug_function(IrEdit *edit) {
    LLVMValueRef function = edit_pick(edit, edit_globals(edit), lacks_debug_info);
    if (!function)
        return false;
    Expansion expansion = expansion_start(edit, debug_rules);
    hole_in_metadata(edit, function);
    bind_unit(&expansion, random_one_in(edit->random, 12));
    bind_pattern(&expansion, "scope", "$subprogram");
    Buffer text = {0};
    const char *hole = metadata_hole(&expansion).start;
    pattern_expand(&expansion, bytes_of_text("!dbg $scope"), &text);
    const char *rest = metadata_hole(&expansion).end, *body = text_next_line(rest);
    buffer_append(&text, rest, (size_t)(body - rest));
    const char *end = locate_instructions(&expansion, body, &text);
    expansion_replace(&expansion, hole, (size_t)(end - hole), buffer_text(&text));
    buffer_free(&text);
    return expansion_finish(&expansion);
}

static bool has_location(LLVMValueRef instruction) {
    return is_ordinary_instruction(instruction) && LLVMInstructionGetDebugLoc(instruction);
}

// The node that `field`, such as "scope: ", names in a line. Empty if there is none.
static Bytes node_in(Bytes line, const char *field) {
    const char *found = memmem(line.data, line.size, field, strlen(field));
    const char *node = found ? found + strlen(field) : "";
    return (Bytes){(const uint8_t *)node, strspn(node, "!0123456789")};
}

// Empty if the module does not define the node.
static Bytes definition_of(const Expansion *expansion, Bytes node) {
    char head[32];
    TEXT_FORMAT(head, "\n%.*s = ", (int)node.size, (const char *)node.data);
    const char *found = strstr(buffer_text(&expansion->module), head);
    return line_at(found ? found + 1 : "");
}

// LLVM 19 replaced the calls by records. It reads either, but not both in one module.
static void write_description(Expansion *expansion, const char *kind, Bytes location,
                              Buffer *text) {
    char rule[32], name[32];
    TEXT_FORMAT(rule, "$%s_operands", kind);
    TEXT_FORMAT(name, "llvm.dbg.%s", kind);
    Buffer operands = {0};
    TextList parts = {0};
    pattern_expand(expansion, bytes_of_text(rule), &operands);
    text_list_split(&parts, buffer_text(&operands), "\n");
    bool has_records = strstr(buffer_text(&expansion->module), "  #dbg_");
    buffer_printf(text, has_records ? "#dbg_%s(" : "call void @llvm.dbg.%s(", kind);
    for (size_t index = 0; index < parts.count; index++)
        buffer_printf(text, "%s%s%s", index ? ", " : "", has_records ? "" : "metadata ",
                      parts.items[index]);
    buffer_printf(text, has_records ? ", %.*s)" : "), !dbg %.*s", (int)location.size,
                  (const char *)location.data);
    if (!has_records && !LLVMGetNamedFunction(expansion->edit->module, name))
        buffer_printf(&expansion->additions, "declare void @%s(metadata, metadata, metadata)\n",
                      name);
    text_list_free(&parts);
    buffer_free(&operands);
}

bool add_debug_variable(IrEdit *edit) {
    if (!edit_move_to_any(edit, has_location))
        return false;
    Expansion expansion = expansion_start(edit, debug_rules);
    LLVMValueRef subject = edit_pick(edit, available_values(edit), NULL);
    if (!subject || random_one_in(edit->random, 4))
        subject = new_local(edit, random_type(edit));
    Buffer text = {0};
    value_spell_with_type(subject, &text);
    pattern_bind(&expansion, bytes_of_text("subject"), buffer_bytes(&text));
    hole_in_code(edit);
    bind_unit(&expansion, false);

    Hole hole = code_hole(&expansion);
    Bytes line = line_at(hole.start), location = node_in(line, "!dbg ");
    pattern_bind(&expansion, bytes_of_text("scope"),
                 node_in(definition_of(&expansion, location), "scope: "));
    buffer_resize(&text, 0);
    write_description(&expansion, LLVMIsAAllocaInst(subject) ? "declare" : "value", location,
                      &text);
    expansion_replace(&expansion, hole.start, line.size, buffer_text(&text));
    buffer_free(&text);
    return expansion_finish(&expansion);
}

// Other fields may share the old list, so the unit gets a new one.
static void extend_list(Expansion *expansion, const char *field, const char *element) {
    char label[32];
    TEXT_FORMAT(label, ", %s: ", field);
    Buffer unit = {0}, text = {0};
    pattern_expand(expansion, bytes_of_text("$unit"), &unit);
    Bytes line = definition_of(expansion, buffer_bytes(&unit)), list = node_in(line, label);
    Bytes old = definition_of(expansion, list);
    const char *elements = old.size ? strchr((const char *)old.data, '{') + 1 : "}";
    int length = (int)strcspn(elements, "}");
    buffer_printf(&text, "%s!{%.*s%s%s}", list.size ? "" : label, length, elements,
                  length ? ", " : "", element);
    expansion_replace(expansion, (const char *)(list.size ? list.data : line.data + line.size - 1),
                      list.size, buffer_text(&text));
    buffer_free(&unit);
    buffer_free(&text);
}

bool add_debug_entity(IrEdit *edit) {
    static const char *const fields[] = {"retainedTypes", "retainedTypes", "globals", "globals",
                                         "enums",         "imports",       "macros"};
    if (!LLVMGetNamedMetadataNumOperands(edit->module, "llvm.dbg.cu"))
        return false;
    const char *field = RANDOM_ITEM(edit->random, fields);
    LLVMValueRef variable = text_equal(field, "globals") && random_percent(edit->random, 70)
                                ? edit_pick(edit, edit_globals(edit), is_plain_variable)
                                : NULL;
    Expansion expansion = expansion_start(edit, debug_rules);
    if (variable)
        hole_in_metadata(edit, variable);
    bind_unit(&expansion, false);
    char rule[32];
    TEXT_FORMAT(rule, "$%s", field);
    bind_pattern(&expansion, "element", rule);
    if (variable)
        hole_fill(&expansion, metadata_hole(&expansion), "!dbg $element");
    Buffer element = {0};
    pattern_expand(&expansion, bytes_of_text("$element"), &element);
    if (!expansion.failed)
        extend_list(&expansion, field, buffer_text(&element));
    buffer_free(&element);
    return expansion_finish(&expansion);
}
