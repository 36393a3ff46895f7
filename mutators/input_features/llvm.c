// The features of LLVM IR. They are read from the text as LLVM prints it, since the library is
// loaded only in workers.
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

static TextSite missing_function_name(const char *word) {
    size_t digits = *word == '@' ? strspn(word + 1, "0123456789") : 0;
    return digits && word[1 + digits] == '(' ? (TextSite){word + 1, 0} : (TextSite){0};
}

// Only a case of a switch has a number, one label, and then the end of its line.
static TextSite case_with_shared_block(const char *word) {
    if (word[0] != 'i' || !isdigit((unsigned char)word[1]))
        return (TextSite){0};
    const char *label = word + 1 + strspn(word + 1, "0123456789 -");
    if (!text_starts_with(label, ", label %"))
        return (TextSite){0};
    const char *end = label + 1 + strcspn(label + 1, ",[\n");
    return *end == '\n' && memmem(end, strcspn(end, "]"), label, (size_t)(end + 1 - label))
               ? (TextSite){word, (size_t)(end - word)}
               : (TextSite){0};
}

// The library's dictionary has the marks that one pass leaves for another.
static bool has_reserved_attribute(const char *text) {
    const char *attributes = strstr(text, "\nattributes #");
    const char *name = attributes ? strstr(attributes, " \"__") : NULL;
    const char *metadata = attributes ? strstr(attributes, "\n!") : NULL;
    return name && (!metadata || name < metadata);
}

// Metadata, aliases, LLVM's own globals and OpenCL's blocks name a function without making a
// pointer to it.
static bool is_address_taken(const char *text, const char *name, size_t length) {
    if (memmem(name, length, "block_invoke", strlen("block_invoke")))
        return false;
    const char *end = text + strlen(text);
    for (const char *at = text; (at = memmem(at, (size_t)(end - at), name, length)); at += length) {
        const char *line = memrchr(text, '\n', (size_t)(at - text));
        line = line ? line + 1 : text;
        if (strchr(" ,)]}>\n", at[length]) && *line != '!' && !text_starts_with(line, "@llvm.") &&
            !memmem(line, (size_t)(at - line), " alias ", strlen(" alias ")))
            return true;
    }
    return false;
}

static bool has_address_of(const char *text, const char *keyword) {
    for (const char *line = text; (line = strstr(line, keyword)); line++) {
        const char *name = strchr(line, '@');
        if (name && is_address_taken(text, name, strcspn(name, "(\n")))
            return true;
    }
    return false;
}

static bool has_address_of_declaration(const char *text) {
    return has_address_of(text, "\ndeclare ");
}

static bool has_address_of_definition(const char *text) {
    return has_address_of(text, "\ndefine ");
}

// A result's type is spelled out only where it is used. `name` starts with the space after that.
static bool is_used_as_aggregate(const char *definition, const char *name, size_t length) {
    const char *end = strstr(definition, "\n}");
    end = end ? end : definition + strlen(definition);
    for (const char *at = definition; (at = memmem(at, (size_t)(end - at), name, length));
         at += length) {
        const char *type = memrchr(definition, ' ', (size_t)(at - definition));
        if (strchr(",)\n", at[length]) && type && at[-1] != ',' &&
            (strchr("}]", at[-1]) || text_starts_with(at - 2, "}>") || type[1] == '%'))
            return true;
    }
    return false;
}

static bool has_extracted_aggregate(const char *text) {
    for (const char *at = text; (at = strstr(at, " = extractvalue ")); at++) {
        const char *name = memrchr(text, ' ', (size_t)(at - text));
        if (name && is_used_as_aggregate(at, name, (size_t)(at - name)))
            return true;
    }
    return false;
}

enum { ADDRESS = INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_CRASHES_APART };

const InputFeature ADDRESS_OF_DECLARATION = {"the address of a function that has no body", ADDRESS,
                                             .is_in_module = has_address_of_declaration};
const InputFeature ADDRESS_OF_DEFINITION = {"the address of a function", ADDRESS,
                                            .is_in_module = has_address_of_definition};
const InputFeature FUNCTION_WITHOUT_NAME = {
    "a function without a name", INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_GOES_FIRST,
    .site_at = missing_function_name, .replacement = "unnamed."};

const InputFeature CASES_WITH_ONE_BLOCK = {"a switch whose cases share a block",
                                           INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_CRASHES_APART,
                                           .site_at = case_with_shared_block, .replacement = ""};

const InputFeature EXTRACTED_AGGREGATE = {"an aggregate that is extracted from another",
                                          INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_CRASHES_APART,
                                          .is_in_module = has_extracted_aggregate};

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
    &ADDRESS_OF_DECLARATION,
    &ADDRESS_OF_DEFINITION,
    &FUNCTION_WITHOUT_NAME,
    &CASES_WITH_ONE_BLOCK,
    &EXTRACTED_AGGREGATE,
    NULL,
};
