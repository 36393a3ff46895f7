#include "campaign/report/function_coverage.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const LibraryFunction *function_of(Coverage *coverage, size_t block) {
    return library_function_at(coverage_library(coverage), coverage_block_offset(coverage, block));
}

char *function_coverage_name(Coverage *coverage, size_t block) {
    return library_function_name(function_of(coverage, block));
}

static char mark_of(bool is_rule, bool is_reached) {
    static const char marks[2][2] = {{MARK_BLOCK, MARK_BLOCK_REACHED},
                                     {MARK_RULE, MARK_RULE_REACHED}};
    return marks[is_rule][is_reached];
}

json_t *function_coverage_measure(Coverage *coverage, const Progress *progress) {
    json_t *functions = json_object();
    Buffer marks = {0};
    for (size_t block = 0, count = coverage_block_count(coverage); block < count;) {
        const LibraryFunction *function = function_of(coverage, block);
        char *name = function_coverage_name(coverage, block);
        buffer_assign(&marks, bytes_of_text(field_text(functions, name)));
        for (; block < count && function_of(coverage, block) == function; block++) {
            char mark = mark_of(coverage_is_rule(coverage, block), progress->reached[block] != 0);
            buffer_append(&marks, &mark, 1);
        }
        json_object_set_new(functions, name, json_string(buffer_text(&marks)));
        free(name);
    }
    buffer_free(&marks);
    return functions;
}

static bool is_reached(char mark) {
    return mark == MARK_BLOCK_REACHED || mark == MARK_RULE_REACHED;
}

void function_coverage_join(json_t *functions, json_t *other) {
    const char *name;
    json_t *value;
    json_object_foreach (other, name, value) {
        const char *ours = field_text(functions, name), *theirs = field_text(other, name);
        // Lengths differ when the shards had different libraries under one name.
        char *joined = memory_copy_text(strlen(ours) > strlen(theirs) ? ours : theirs);
        for (size_t i = 0, length = strlen(ours) == strlen(theirs) ? strlen(ours) : 0; i < length;
             i++)
            if (is_reached(ours[i]))
                joined[i] = ours[i];
        field_set_text(functions, name, joined);
        free(joined);
    }
}

void function_coverage_tally(const char *marks, CoverageTally *tally) {
    for (; *marks; marks++) {
        tally->block_count++;
        tally->blocks += is_reached(*marks);
        tally->rule_count += *marks == MARK_RULE || *marks == MARK_RULE_REACHED;
        tally->rules += *marks == MARK_RULE_REACHED;
    }
}

CoverageTally function_coverage_total(json_t *functions) {
    CoverageTally tally = {0};
    const char *name;
    json_t *value;
    json_object_foreach (functions, name, value)
        function_coverage_tally(field_text(functions, name), &tally);
    return tally;
}
