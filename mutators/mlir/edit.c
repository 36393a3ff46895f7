#include "mutators/mlir/edit.h"

#include "base/memory.h"
#include "base/text.h"
#include "mutators/mlir/bridge.h"

#include <mlir-c/Diagnostics.h>
#include <stdlib.h>
#include <string.h>

static MlirLogicalResult ignore_diagnostic(MlirDiagnostic diagnostic, void *user_data) {
    (void)diagnostic;
    (void)user_data;
    return mlirLogicalResultSuccess();
}

static bool has_fused_location(MlirOperation operation) {
    return mlirLocationIsAFused(mlirOperationGetLocation(operation));
}

// A dialect's verifier knows no triple, and no mutation touches the attributes that name one.
bool ir_suits_triple(IrEdit *edit) {
    (void)edit;
    return true;
}

// Loading the dialects costs more than a mutation, so edits share a context. It is renewed since it
// only grows, and since it remembers named structs, which another input may define differently.
static MlirOperation parse_in_shared_context(Bytes input) {
    enum { USES_MAX = 500 };
    static MlirContext context;
    static unsigned uses;
    MlirOperation module = {NULL};
    if (uses > 0 && uses < USES_MAX)
        module = bridge_parse(context, input);
    if (mlirOperationIsNull(module)) {
        if (uses > 0)
            mlirContextDestroy(context);
        context = bridge_create_context(BRIDGE_ALL);
        mlirContextAttachDiagnosticHandler(context, ignore_diagnostic, NULL, NULL);
        uses = 0;
        module = bridge_parse(context, input);
    }
    uses++;
    return module;
}

IrEdit *ir_open(Bytes input, Bytes donor, TripleKind triple, const Tokens *tokens, Random *random) {
    (void)triple, (void)tokens;
    MlirOperation module = parse_in_shared_context(input);
    if (mlirOperationIsNull(module))
        return NULL;
    MlirContext context = mlirOperationGetContext(module);
    IrEdit *edit = memory_zeroed(1, sizeof *edit);
    *edit = (IrEdit){.context = context, .module = module, .random = random, .donor = donor};
    edit->prints_locations = edit_collect(edit, module, has_fused_location)->count > 0;
    return edit;
}

// Leaves out the comment that lists a block's predecessors.
static void append_line(const char *line, size_t length, Buffer *text) {
    static const char mark[] = ":  // ";
    bool is_label = line[strspn(line, " ")] == '^';
    const char *comment = is_label ? memmem(line, length, mark, strlen(mark)) : NULL;
    buffer_append(text, line, comment ? (size_t)(comment - line) : length);
    if (comment)
        buffer_append_text(text, ":\n");
}

// The parser supplies a plain outer module by itself, so its two lines and its indent can go.
static void append_unwrapped(const char *printed, Buffer *text) {
    bool inside = false;
    for (const char *line = printed, *next; *line; line = next) {
        next = strchrnul(line, '\n');
        next += *next == '\n';
        if (text_starts_with(line, "module {\n") && !strstr(line, "\n  module ")) {
            inside = true;
        } else if (inside && line[0] == '}') {
            inside = false;
        } else if (line[0] != '\n') {
            line += inside && text_starts_with(line, "  ") ? 2 : 0;
            append_line(line, (size_t)(next - line), text);
        }
    }
}

void ir_print(IrEdit *edit, Buffer *text) {
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
    mlirOpPrintingFlagsEnableDebugInfo(flags, edit->prints_locations, false);
    Buffer printed = {0};
    mlirOperationPrintWithFlags(edit->module, flags, mlir_append, &printed);
    append_unwrapped(buffer_text(&printed), text);
    buffer_free(&printed);
    mlirOpPrintingFlagsDestroy(flags);
}

void ir_close(IrEdit *edit) {
    while (edit->lists) {
        Operations *list = edit->lists;
        edit->lists = list->older;
        free(list->items);
        free(list);
    }
    mlirOperationDestroy(edit->module);
    free(edit);
}

Operations *edit_list(IrEdit *edit) {
    Operations *list = memory_zeroed(1, sizeof *list);
    list->older = edit->lists;
    edit->lists = list;
    return list;
}

void operations_add(Operations *operations, MlirOperation operation) {
    ARRAY_PUSH(operations->items, operations->count, operations->capacity, operation);
}

typedef struct {
    OperationFilter filter;
    Operations *found;
} Collecting;

static MlirWalkResult collect_one(MlirOperation operation, void *user_data) {
    Collecting *collecting = user_data;
    if (!collecting->filter || collecting->filter(operation))
        operations_add(collecting->found, operation);
    return MlirWalkResultAdvance;
}

Operations *edit_collect(IrEdit *edit, MlirOperation root, OperationFilter filter) {
    Collecting collecting = {filter, edit_list(edit)};
    mlirOperationWalk(root, collect_one, &collecting, MlirWalkPreOrder);
    return collecting.found;
}

MlirOperation edit_pick(IrEdit *edit, const Operations *operations) {
    if (operations->count == 0)
        return (MlirOperation){NULL};
    return operations->items[random_below(edit->random, operations->count)];
}

bool edit_move_to_any(IrEdit *edit, OperationFilter filter) {
    edit->point = edit_pick(edit, edit_collect(edit, edit->module, filter));
    return !mlirOperationIsNull(edit->point);
}

bool is_named(MlirOperation operation, const char *name) {
    return text_equal(mlir_name(operation), name);
}

bool is_symbol(MlirOperation operation) {
    return !text_ends_with(mlir_name(operation), ".module") &&
           !mlirAttributeIsNull(get_attribute(operation, "sym_name"));
}

bool is_function(MlirOperation operation) {
    return text_ends_with(mlir_name(operation), ".func");
}

bool is_declaration(MlirOperation operation) {
    static const char *const unnamed[] = {"llvm.module_flags",
                                          "llvm.linker_options",
                                          "llvm.mlir.global_ctors",
                                          "llvm.mlir.global_dtors",
                                          "EntryPoint",
                                          "spirv.ExecutionMode",
                                          NULL};
    return is_symbol(operation) || text_contains_any(mlir_name(operation), unnamed);
}

MlirOperation enclosing_symbol(MlirOperation operation) {
    do
        operation = mlirOperationGetParentOperation(operation);
    while (!mlirOperationIsNull(operation) && !is_function(operation) &&
           !is_named(operation, "llvm.mlir.global"));
    return operation;
}

bool is_code(MlirOperation operation) {
    return !mlirOperationIsNull(enclosing_symbol(operation));
}

bool is_inner_code(MlirOperation operation) {
    return is_code(operation) && !mlirOperationIsNull(mlirOperationGetNextInBlock(operation));
}

bool is_spirv(MlirOperation operation) {
    return text_starts_with(mlir_name(operation), "spirv.");
}

bool is_used(MlirValue value) {
    return !mlirOpOperandIsNull(mlirValueGetFirstUse(value));
}

MlirAttribute get_attribute(MlirOperation operation, const char *name) {
    return mlirOperationGetAttributeByName(operation, mlir_string(name));
}

void set_attribute(MlirOperation operation, const char *name, MlirAttribute value) {
    mlirOperationSetAttributeByName(operation, mlir_string(name), value);
}

void move_rest_of_block(MlirOperation first, MlirBlock to) {
    for (MlirOperation each = first, next; !mlirOperationIsNull(each); each = next) {
        next = mlirOperationGetNextInBlock(each);
        mlirOperationRemoveFromParent(each);
        mlirBlockAppendOwnedOperation(to, each);
    }
}
