// Each known case, embedded in a large module, comes back about as small as it was.
#include "tests/support/ir_fixture.h"

#include <criterion/criterion.h>
#include <fnmatch.h>
#include <string.h>

enum { GROUPS_AROUND = 30, FUNCTIONS = 20, GROUPS_PER_FUNCTION = 10 };

// In all of these `#` stands for a number that makes names unique. A group has four instructions,
// so the filler has 1,040 and some.
typedef struct {
    const char *head; // a function, up to its code
    const char *group;
    const char *tail;
    const char *call; // of the function with that number
} Filler;

static const Filler LLVM_FILLER = {
    "@g# = addrspace(1) global i32 #\ndefine spir_func void @filler#() {\n",
    "  %p# = alloca i32\n  %a# = load i32, i32* %p#\n  %b# = xor i32 %a#, #\n"
    "  store i32 %b#, i32* %p#\n",
    "  br label %end\nend:\n  ret void\n}\n",
    "  call spir_func void @filler#()\n",
};
static const Filler MLIR_FILLER = {
    "llvm.mlir.global external @g#(# : i32) : i32\nllvm.func @filler#() {\n",
    "  %n# = llvm.mlir.constant(# : i32) : i32\n"
    "  %p# = llvm.alloca %n# x i32 : (i32) -> !llvm.ptr\n"
    "  %b# = llvm.xor %n#, %n# : i32\n  llvm.store %b#, %p# : i32, !llvm.ptr\n",
    "  llvm.br ^end\n^end:\n  llvm.return\n}\n",
    "  llvm.call @filler#() : () -> ()\n",
};

static void append_numbered(Buffer *text, const char *pattern, unsigned first, unsigned count) {
    for (unsigned number = first; number < first + count; number++)
        for (const char *at = pattern; *at; at++)
            if (*at == '#')
                buffer_printf(text, "%u", number);
            else
                buffer_append(text, at, 1);
}

// The case's own function gets code at its start and before its last line, and calls the others.
static Buffer embed_in_filler(const char *text, const Filler *filler) {
    const char *body = strstr(text, "{\n") + strlen("{\n");
    const char *end = strstr(body, "\n}");
    const char *last = (const char *)memrchr(body, '\n', (size_t)(end - body)) + 1;
    Buffer large = {0};
    buffer_append(&large, text, (size_t)(body - text));
    append_numbered(&large, filler->group, 0, GROUPS_AROUND);
    append_numbered(&large, filler->call, 0, FUNCTIONS);
    buffer_append(&large, body, (size_t)(last - body));
    append_numbered(&large, filler->group, GROUPS_AROUND, GROUPS_AROUND);
    buffer_append_text(&large, last);
    for (unsigned function = 0; function < FUNCTIONS; function++) {
        append_numbered(&large, filler->head, function, 1);
        append_numbered(&large, filler->group, 0, GROUPS_PER_FUNCTION);
        buffer_append_text(&large, filler->tail);
    }
    return large;
}

typedef struct {
    Observer *observer;
    Fault fault;
} Goal;

static ShrinkAnswer has_fault(void *context, Bytes candidate) {
    const Goal *goal = context;
    const RunResult *result = observer_run(goal->observer, candidate, RUN_QUICK);
    return result->faults.count && text_equal(first_fault(result).id, goal->fault.id)
               ? SHRINK_ACCEPT
               : SHRINK_REJECT;
}

static void check_case(const char *subject, const char *name, const Filler *filler) {
    IrFixture fixture = ir_fixture_open(subject);
    Buffer original = load_case(name);
    const char *code = strchr(buffer_text(&original), '\n') + 1; // after the comment
    const RunResult *result = observer_run(fixture.observer, bytes_of_text(code), RUN_FULL);
    cr_assert(result->faults.count);
    Goal goal = {fixture.observer, first_fault(result)};

    Buffer module = embed_in_filler(code, filler);
    cr_assert_eq(has_fault(&goal, buffer_bytes(&module)), SHRINK_ACCEPT);
    fixture.mutator->shrink(fixture.mutator, &module, SHRINK_THOROUGH, has_fault, &goal);
    cr_expect_leq(module.size * 2, strlen(code) * 3, "%s", buffer_text(&module));
    cr_expect_eq(has_fault(&goal, buffer_bytes(&module)), SHRINK_ACCEPT);
    cr_log_info("%s: %zu bytes came back as %zu", name, strlen(code), module.size);
    buffer_free(&module);
    buffer_free(&original);
    ir_fixture_close(&fixture);
}

Test(shrink, add_i1) {
    check_case("llvm-to-spirv@14", "add-i1.ll", &LLVM_FILLER);
}

Test(shrink, dot_overload) {
    check_case("llvm-to-spirv@14", "dot-overload.ll", &LLVM_FILLER);
}

Test(shrink, mul_i1) {
    check_case("llc@22", "mul-i1.ll", &LLVM_FILLER);
}

Test(shrink, invoke_missing_callee) {
    check_case("mlir-to-llvm@22", "invoke-missing-callee.mlir", &MLIR_FILLER);
}

static ShrinkAnswer has_product_of_sum(void *context, Bytes candidate) {
    (void)context;
    Buffer text = {0};
    buffer_assign(&text, candidate);
    bool has_it = fnmatch("*%[0-9] = arith.addi*arith.muli %[0-9]*", buffer_text(&text), 0) == 0;
    buffer_free(&text);
    return has_it ? SHRINK_ACCEPT : SHRINK_REJECT;
}

Test(shrink, code_leaves_the_loops_and_conditions_that_it_does_not_need) {
    IrFixture fixture = ir_fixture_open("mlir-to-llvm@22");
    Buffer module = {0};
    buffer_append_text(
        &module,
        "func.func @f(%n: index, %c: i1) -> index {\n"
        "  %last = scf.for %i = %n to %n step %n iter_args(%before = %n) -> index {\n"
        "    %chosen = scf.if %c -> index {\n      scf.yield %n : index\n    } else {\n"
        "      %sum = arith.addi %i, %before : index\n      scf.yield %sum : index\n    }\n"
        "    scf.yield %chosen : index\n  }\n"
        "  %product = arith.muli %last, %n : index\n  return %product : index\n}\n");
    fixture.mutator->shrink(fixture.mutator, &module, SHRINK_THOROUGH, has_product_of_sum, NULL);
    cr_expect_null(strstr(buffer_text(&module), "scf."), "%s", buffer_text(&module));
    cr_expect_eq(has_product_of_sum(NULL, buffer_bytes(&module)), SHRINK_ACCEPT);
    buffer_free(&module);
    ir_fixture_close(&fixture);
}
