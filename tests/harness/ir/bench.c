#include "tests/harness/ir/bench.h"

#include "base/memory.h"
#include "harness/input/input.h"

#include <criterion/criterion.h>

Bench bench_open(const char *name) {
    Bench bench = {.subject = require_subject(name)};
    Error error;
    bench.observer = observer_open(&bench.subject, false, &error);
    cr_assert(bench.observer, "%s", error.text);
    bench.mutator = mutators_open(&bench.subject, &error);
    cr_assert(bench.mutator, "%s", error.text);
    return bench;
}

void bench_close(Bench *bench) {
    bench->mutator->destroy(bench->mutator);
    observer_close(bench->observer);
}

TextList bench_valid_seeds(Bench *bench) {
    const Target *target = bench->subject.target;
    TextList valid = {0};
    for (size_t f = 0; f < COUNT_OF(target->seed_folders) && target->seed_folders[f]; f++) {
        TextList paths = shipped_seeds(target->seed_folders[f]);
        for (size_t i = 0; i < paths.count; i++) {
            Buffer seed = load_input(paths.items[i]);
            const RunResult *result = observer_run(bench->observer, buffer_bytes(&seed), RUN_FULL);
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

void expect_stock_agrees(const Bench *bench, const RunResult *result, Bytes input) {
    Path name = path_format("input%s", input_extension(bench->subject.target->language, input));
    StockScript script =
        stock_script(&bench->subject, result, fault_list_first(&result->faults), name.text);
    Buffer output = {0};
    StockResult stock = stock_check(&script, name.text, input, &output);
    cr_expect_eq(stock, STOCK_CONFIRMED, "%s: %s", stock_result_name(stock), buffer_text(&output));
    buffer_free(&output);
    stock_script_free(&script);
}
