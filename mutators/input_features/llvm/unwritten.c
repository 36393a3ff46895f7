// The features of LLVM IR that no producer writes, and the table of all. They are read from the
// text as LLVM prints it, since the library is loaded only in workers.
#include "base/text.h"
#include "mutators/input_features/input_feature.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static TextSite odd_width(const char *word) {
    char *end;
    if (word[0] != 'i' || !isdigit((unsigned char)word[1]))
        return (TextSite){0};
    uint64_t width = strtoull(word + 1, &end, 10);
    bool is_type = strchr(" \n,)]}>*", *end);
    return is_type && width != 1 && !integer_width_is_ordinary(width)
               ? (TextSite){word, (size_t)(end - word)}
               : (TextSite){0};
}

// The type of the lanes, if a vector type starts here. Otherwise NULL.
static const char *read_vector(const char *word, uint64_t *lanes) {
    char *end;
    if (word[0] != '<' || !isdigit((unsigned char)word[1]))
        return NULL;
    *lanes = strtoull(word + 1, &end, 10);
    return text_starts_with(end, " x ") ? end + strlen(" x ") : NULL;
}

static TextSite odd_lane_count(const char *word) {
    uint64_t lanes;
    const char *type = read_vector(word, &lanes);
    return type && !lane_count_is_ordinary(lanes) ? (TextSite){word, (size_t)(type - word)}
                                                  : (TextSite){0};
}

static TextSite scalable_vector(const char *word) {
    static const char start[] = "<vscale x ";
    return text_starts_with(word, start) ? (TextSite){word, strlen(start)} : (TextSite){0};
}

static TextSite vector_of_pointers(const char *word) {
    uint64_t lanes;
    const char *type = read_vector(word, &lanes);
    size_t length = type ? strcspn(type, ">") : 0;
    return length && (text_starts_with(type, "ptr") || type[length - 1] == '*')
               ? (TextSite){type, length}
               : (TextSite){0};
}

typedef struct {
    size_t count;
    const char *last;
    const char *end; // before any metadata
} Operands;

// Of an instruction. A constant expression has them all inside brackets, so it seems to have one.
static Operands read_operands(const char *opcode) {
    Operands operands = {1, opcode, opcode};
    for (int depth = 0; *operands.end && *operands.end != '\n' && depth >= 0; operands.end++) {
        depth += (strchr("([{<", *operands.end) != NULL) - (strchr(")]}>", *operands.end) != NULL);
        if (depth != 0 || *operands.end != ',')
            continue;
        if (text_starts_with(operands.end, ", !"))
            break;
        operands.count++;
        operands.last = operands.end + 1;
    }
    return operands;
}

// `word` is the "=" after the name of the result.
static TextSite missing_index(const char *word) {
    if (!text_starts_with(word, "= getelementptr "))
        return (TextSite){0};
    Operands operands = read_operands(word);
    return operands.count == 2 ? (TextSite){operands.end, 0} : (TextSite){0};
}

static TextSite lane_out_of_range(const char *word) {
    uint64_t lanes;
    if ((!text_starts_with(word, "= extractelement ") &&
         !text_starts_with(word, "= insertelement ")) ||
        !read_vector(strchr(word + strlen("= "), ' ') + 1, &lanes))
        return (TextSite){0};
    Operands operands = read_operands(word);
    const char *index = memrchr(operands.last, ' ', (size_t)(operands.end - operands.last));
    return index && strtoull(index + 1, NULL, 10) >= lanes
               ? (TextSite){index + 1, (size_t)(operands.end - index - 1)}
               : (TextSite){0};
}

static TextSite index_of_one_bit(const char *word) {
    bool is_indexing = text_starts_with(word, "= getelementptr ") ||
                       text_starts_with(word, "= extractelement ") ||
                       text_starts_with(word, "= insertelement ");
    return is_indexing && text_starts_with(read_operands(word).last, " i1 ") ? (TextSite){word, 0}
                                                                             : (TextSite){0};
}

static TextSite vector_of_indexes(const char *word) {
    uint64_t lanes;
    return text_starts_with(word, "= getelementptr ") &&
                   read_vector(read_operands(word).last + 1, &lanes)
               ? (TextSite){word, 0}
               : (TextSite){0};
}

static TextSite construct_of_cpus(const char *word) {
    static const char *const starts[] = {"@llvm.coro.", "dso_local_equivalent ", "no_cfi ",
                                         "blockaddress("};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (text_starts_with(word, starts[i]))
            return (TextSite){word, 0};
    return (TextSite){0};
}

// The library's dictionary has the marks that one pass leaves for another.
static bool has_reserved_attribute(const char *text) {
    const char *attributes = strstr(text, "\nattributes #");
    const char *name = attributes ? strstr(attributes, " \"__") : NULL;
    const char *metadata = attributes ? strstr(attributes, "\n!") : NULL;
    return name && (!metadata || name < metadata);
}

#define UNWRITTEN(text, ...)                                                                       \
    &(const InputFeature) {                                                                        \
        (text), INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_IS_UNWRITTEN | INPUT_FEATURE_GOES_FIRST, \
            __VA_ARGS__                                                                            \
    }

const InputFeature *const LLVM_FEATURES[] = {
    UNWRITTEN("an integer of an odd width", .site_at = odd_width, .replacement = "i32"),
    UNWRITTEN("a scalable vector", .site_at = scalable_vector, .replacement = "<"),
    UNWRITTEN("a vector of an odd length", .site_at = odd_lane_count, .replacement = "<4 x "),
    UNWRITTEN("a vector of pointers", .site_at = vector_of_pointers, .replacement = "i64"),
    UNWRITTEN("a getelementptr without an index", .site_at = missing_index,
              .replacement = ", i32 0"),
    UNWRITTEN("an index out of range", .site_at = lane_out_of_range, .replacement = "0"),
    UNWRITTEN("an index of one bit", .site_at = index_of_one_bit),
    UNWRITTEN("a vector of indexes", .site_at = vector_of_indexes),
    UNWRITTEN("a construct that only code for CPUs has", .site_at = construct_of_cpus),
    UNWRITTEN("an attribute with a reserved name", .is_in_module = has_reserved_attribute),
    &INDIRECT_VARIADIC_CALL,
    &ADDRESS_OF_DECLARATION,
    &ADDRESS_OF_DEFINITION,
    &FUNCTION_AS_ARGUMENT,
    &FUNCTION_WITHOUT_NAME,
    &CASES_WITH_ONE_BLOCK,
    &EXTRACTED_AGGREGATE,
    &EXTENDED_TRUNCATION,
    &SHIFT_OF_ONE_BIT,
    &COMPUTED_ORDER_OR_SCOPE,
    &HANDLE_FROM_OTHER_BLOCK,
    &EMPTY_LLVM_STRUCT,
    NULL,
};
