#include "campaign/report/corpus_coverage.h"

#include "base/memory.h"
#include "campaign/report/function_coverage.h"
#include "campaign/run/seeds.h"
#include "campaign/shard.h"
#include "harness/coverage/blocks.h"
#include "harness/observe/observer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A campaign's own inputs are taken byte for byte, and any others as seeds are.
static bool read_inputs(const char *folder, const Subject *subject, BufferList *inputs,
                        Error *error) {
    TextList paths = {0};
    Path corpus = shard_corpus_folder(folder, subject->target->name);
    bool done;
    if (path_is_folder(corpus.text)) {
        Buffer input = {0};
        done = folder_walk(corpus.text, &paths, error);
        for (size_t i = 0; done && i < paths.count; i++) {
            done = file_read(paths.items[i], INPUT_SIZE_MAX, &input, error);
            buffer_list_add(inputs, buffer_bytes(&input));
        }
        buffer_free(&input);
    } else if (shard_exists(folder, error)) {
        done = fail(error, "%s: the campaign has no corpus for %s", folder, subject->target->name);
    } else {
        Subject copy = *subject;
        text_list_add(&paths, folder);
        done = seeds_gather(&(SubjectList){&copy, 1, 0}, &paths, inputs, error);
    }
    text_list_free(&paths);
    return done;
}

static void set_tally(json_t *object, CoverageTally tally) {
    field_set_count(object, "blocks", tally.blocks);
    field_set_count(object, "block_count", tally.block_count);
    field_set_count(object, "rules", tally.rules);
    field_set_count(object, "rule_count", tally.rule_count);
}

static json_t *describe_rule(Coverage *coverage, size_t block) {
    Library *library = coverage_library(coverage);
    uint64_t offset = coverage_block_offset(coverage, block);
    unsigned line;
    const char *file = library_source_line(library, offset, &line);
    Buffer hint = {0};
    blocks_rule_text(library, offset, &hint);
    json_t *rule = json_object();
    field_set_text(
        rule, "place",
        (file ? path_format("%s:%u", path_name(file), line) : path_format("0x%" PRIx64, offset))
            .text);
    field_set_text(rule, "hint", buffer_text(&hint));
    buffer_free(&hint);
    return rule;
}

// An object from function names to lists of rules.
static json_t *unreached_rules(Coverage *coverage, const Progress *progress) {
    json_t *rules = json_object();
    for (size_t block = 0; block < coverage_block_count(coverage); block++) {
        if (!coverage_is_rule(coverage, block) || progress->reached[block])
            continue;
        char *name = function_coverage_name(coverage, block);
        json_array_append_new(field_array(rules, name), describe_rule(coverage, block));
        free(name);
    }
    return rules;
}

static int compare_functions(const json_t *left, const json_t *right) {
    static const char *const keys[][2] = {{"rule_count", "rules"}, {"block_count", "blocks"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        uint64_t a = field_count(left, keys[i][0]) - field_count(left, keys[i][1]);
        uint64_t b = field_count(right, keys[i][0]) - field_count(right, keys[i][1]);
        if (a != b)
            return a > b ? -1 : 1;
    }
    return strcmp(field_text(left, "name"), field_text(right, "name"));
}

static void add_functions(json_t *result, Coverage *coverage, const Progress *progress) {
    json_t *marks = function_coverage_measure(coverage, progress), *value;
    json_t *rules = unreached_rules(coverage, progress);
    set_tally(result, function_coverage_total(marks));
    json_t *functions = field_array(result, "functions");
    const char *name;
    json_object_foreach (marks, name, value) {
        CoverageTally tally = {0};
        function_coverage_tally(json_string_value(value), &tally);
        json_t *function = json_object();
        field_set_text(function, "name", name);
        set_tally(function, tally);
        json_object_set(function, "unreached_rules", json_object_get(rules, name));
        json_array_append_new(functions, function);
    }
    document_sort(functions, compare_functions);
    json_decref(rules);
    json_decref(marks);
}

static json_t *replay(Observer *observer, const BufferList *inputs, Error *error) {
    const Subject *subject = observer_subject(observer);
    Coverage *coverage = runner_coverage(observer_runner(observer));
    Progress *progress = memory_zeroed(1, sizeof *progress);
    json_t *result = progress_start(progress, coverage, error) ? document_create() : NULL;
    OpcodeSet opcodes = {0};
    size_t valid = 0;
    for (size_t i = 0; result && i < inputs->count; i++) {
        Bytes input = buffer_bytes(&inputs->items[i]);
        const Observation *seen = &observer_run(observer, input, RUN_QUICK)->observation;
        progress_reach(progress, coverage, coverage_fresh(coverage));
        valid += seen->input_validity == VALIDITY_VALID;
        if (seen->input_validity == VALIDITY_VALID && subject->target->language == LANGUAGE_SPIRV)
            opcode_set_add(&opcodes, input);
    }
    if (result) {
        field_set_text(result, "target", subject->target->name);
        field_set_text(result, "build", subject->build.version);
        field_set_count(result, "inputs", inputs->count);
        field_set_count(result, "valid_inputs", valid);
        field_set_count(result, "valid_opcodes", opcodes.count);
        add_functions(result, coverage, progress);
    }
    free(progress);
    return result;
}

json_t *corpus_coverage(const char *folder, const Subject *subject, Error *error) {
    BufferList inputs = {0};
    Observer *observer =
        read_inputs(folder, subject, &inputs, error) ? observer_open(subject, true, error) : NULL;
    json_t *result = observer ? replay(observer, &inputs, error) : NULL;
    observer_close(observer);
    buffer_list_free(&inputs);
    return result;
}
