// Inserts a few lines of code, with the globals and metadata that go with them.
#include "base/text.h"
#include "mutators/llvm/mutations.h"
#include "mutators/llvm/text/holes.h"
#include "mutators/llvm/text/rules.h"

// Each instruction takes over the hole's debug location.
static bool insert_snippet(IrEdit *edit, const Rule *rules, const char *pattern) {
    if (!edit_move_anywhere(edit))
        return false;
    Expansion expansion = expansion_start(edit, rules);
    pattern_bind(&expansion, bytes_of_text("size"),
                 bytes_of_text(edit->triple.size_bits == 32 ? "i32" : "i64"));
    Buffer code = {0}, located = {0};
    pattern_expand(&expansion, bytes_of_text(pattern), &code);
    hole_in_code(edit);
    Hole hole = code_hole(&expansion);
    Bytes location = line_at(hole.end);
    for (const char *line = buffer_text(&code); *line; line = text_next_line(line))
        if (*line != '\n')
            buffer_printf(&located, "%.*s%.*s\n", (int)line_at(line).size, line, (int)location.size,
                          hole.end);
    expansion_replace(&expansion, hole.start, line_at(hole.start).size, buffer_text(&located));
    buffer_free(&code);
    buffer_free(&located);
    return expansion_finish(&expansion);
}

static bool insert_in_kernel(IrEdit *edit, const Rule *rules, const char *pattern) {
    return !edit_is_shader(edit) && insert_snippet(edit, rules, pattern);
}

bool add_module_metadata(IrEdit *edit) {
    return insert_in_kernel(edit, metadata_rules, "$of_module");
}

bool insert_annotation(IrEdit *edit) {
    return insert_in_kernel(edit, annotation_rules, "$annotation");
}

bool insert_idiom(IrEdit *edit) {
    return insert_snippet(edit, edit_is_shader(edit) ? shader_rules : kernel_rules, "$idiom");
}

bool add_control_flow(IrEdit *edit) {
    return insert_snippet(edit, control_flow_rules,
                          edit_is_shader(edit) ? "$in_shader" : "$in_kernel");
}

bool add_hinted_loop(IrEdit *edit) {
    return insert_in_kernel(edit, metadata_rules, "$hinted_loop");
}

bool insert_cxx_call(IrEdit *edit) {
    return insert_in_kernel(edit, cxx_rules, "$cxx_call");
}

bool insert_atomic(IrEdit *edit) {
    return insert_in_kernel(edit, kernel_rules, "$atomic");
}

bool insert_constant_expression(IrEdit *edit) {
    return insert_in_kernel(edit, kernel_rules, "$constant_expression");
}

bool insert_resource(IrEdit *edit) {
    return edit_is_shader(edit) && insert_snippet(edit, shader_rules, "$resource");
}
