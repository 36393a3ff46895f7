// Each pattern against MLIR's own parser and verifier. A misspelt one would only never apply.
#include "base/memory.h"
#include "mutators/mlir/mutations.h"

#include <criterion/criterion.h>
#include <mlir-c/Diagnostics.h>

enum { TRIES = 24 };

static const char LLVM_HOST[] = "llvm.func @host() { llvm.return }";
static const char SPIRV_HOST[] =
    "spirv.module Physical64 OpenCL { spirv.func @host() \"None\" { spirv.Return } }";
static const char STANDARD_HOST[] =
    "module attributes {gpu.container_module} { gpu.module @kernels {"
    "gpu.func @host() kernel { gpu.return } } }";

typedef struct {
    Random random;
    IrEdit *edit;
    Buffer error; // the latest
} Host;

static MlirLogicalResult keep_error(MlirDiagnostic diagnostic, void *error) {
    buffer_resize(error, 0);
    mlirDiagnosticPrint(diagnostic, mlir_append, error);
    return mlirLogicalResultSuccess();
}

static void host_open(Host *host, const char *text) {
    *host = (Host){.random = {1}};
    static const Tokens no_tokens;
    host->edit =
        ir_open(bytes_of_text(text), (Bytes){0}, (TripleKind){0}, &no_tokens, &host->random);
    cr_assert(host->edit && edit_move_to_any(host->edit, is_code));
    mlirContextAttachDiagnosticHandler(host->edit->context, keep_error, &host->error, NULL);
}

static void host_close(Host *host) {
    ir_close(host->edit);
    buffer_free(&host->error);
}

static bool inserts_valid_code(IrEdit *edit, const char *pattern) {
    MlirOperation original = edit->module;
    edit->module = mlirOperationClone(original);
    edit_move_to_any(edit, is_code);
    bool is_valid = insert_chosen(edit, pattern) && mlirOperationVerify(edit->module);
    mlirOperationDestroy(edit->module);
    edit->module = original;
    edit_move_to_any(edit, is_code);
    return is_valid;
}

// Types are drawn freely, so some draws of a pattern are refused.
static void check_dialect(const char *text, const Dialect *dialect) {
    Host host;
    host_open(&host, text);
    cr_assert_eq(dialect_of(host.edit->point), dialect);
    for (size_t kind = 0; kind < CODE_KIND_COUNT; kind++) {
        for (const char *const *row = dialect->code[kind]; row && *row; row++) {
            unsigned valid = 0;
            for (int tries = 0; tries < TRIES; tries++)
                valid += inserts_valid_code(host.edit, *row);
            cr_expect_geq(valid * 3, TRIES, "%u of %d verify: %s\n%s", valid, TRIES, *row,
                          buffer_text(&host.error));
        }
    }
    for (const AttributePattern *row = dialect->attributes; row->names; row++) {
        unsigned parsed = 0;
        for (int tries = 0; tries < TRIES; tries++)
            parsed += !mlirAttributeIsNull(pattern_attribute(host.edit, row->value));
        cr_expect_geq(parsed * 3, TRIES * 2, "%s: %s", row->names, buffer_text(&host.error));
    }
    host_close(&host);
}

Test(patterns, of_the_llvm_dialect_verify) {
    check_dialect(LLVM_HOST, &llvm_dialect);
}

Test(patterns, of_the_spirv_dialect_verify) {
    check_dialect(SPIRV_HOST, &spirv_dialect);
}

Test(patterns, of_the_standard_dialects_verify) {
    check_dialect(STANDARD_HOST, &standard_dialects);
}

static size_t count_in(const Buffer *text, const char *word) {
    size_t count = 0;
    for (const char *at = buffer_text(text); (at = strstr(at, word)); at++)
        count++;
    return count;
}

Test(patterns, debug_records_all_belong_to_their_function) {
    enum { RECORDS = 60 };
    Host host;
    host_open(&host, LLVM_HOST);
    for (int i = 0; i < RECORDS; i++)
        cr_assert(insert_debug_record(host.edit) && change_location(host.edit), "%s",
                  buffer_text(&host.error));
    cr_expect(mlirOperationVerify(host.edit->module), "%s", buffer_text(&host.error));
    Buffer text = {0};
    ir_print(host.edit, &text);
    cr_expect_eq(count_in(&text, "llvm.intr.dbg."), RECORDS);
    cr_expect_eq(count_in(&text, "name = \"own\""), 0);
    buffer_free(&text);
    host_close(&host);
}
