#include "tests/support/ir_fixture.h"

#include "base/memory.h"
#include "harness/input/input.h"

#include <criterion/criterion.h>

IrFixture ir_fixture_open(const char *name) {
    IrFixture fixture = {.subject = require_subject(name)};
    Error error;
    fixture.observer = observer_open(&fixture.subject, false, &error);
    cr_assert(fixture.observer, "%s", error.text);
    fixture.mutator = mutators_open(&fixture.subject, &error);
    cr_assert(fixture.mutator, "%s", error.text);
    return fixture;
}

void ir_fixture_close(IrFixture *fixture) {
    fixture->mutator->destroy(fixture->mutator);
    observer_close(fixture->observer);
}

TextList ir_fixture_valid_seeds(IrFixture *fixture) {
    const Target *target = fixture->subject.target;
    TextList valid = {0};
    for (size_t f = 0; f < COUNT_OF(target->seed_folders) && target->seed_folders[f]; f++) {
        TextList paths = shipped_seeds(target->seed_folders[f]);
        for (size_t i = 0; i < paths.count; i++) {
            Buffer seed = load_input(paths.items[i]);
            const RunResult *result =
                observer_run(fixture->observer, buffer_bytes(&seed), RUN_FULL);
            if (result->observation.input_validity == VALIDITY_VALID)
                text_list_add(&valid, paths.items[i]);
            buffer_free(&seed);
        }
        text_list_free(&paths);
    }
    return valid;
}

Buffer load_case(const char *name) {
    return load_input(path_join("corpus/regression/cases", name).text);
}

void expect_stock_agrees(const IrFixture *fixture, const RunResult *result, Bytes input) {
    Path name = path_format("input%s", input_extension(fixture->subject.target->language, input));
    StockScript script =
        stock_script(&fixture->subject, result, fault_list_first(&result->faults), name.text);
    Buffer output = {0};
    StockResult stock = stock_check(&script, name.text, input, &output);
    cr_expect_eq(stock, STOCK_CONFIRMED, "%s: %s", stock_result_name(stock), buffer_text(&output));
    buffer_free(&output);
    stock_script_free(&script);
}
