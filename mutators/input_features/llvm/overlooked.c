// The features of ordinary LLVM IR that some tool overlooks.
#include "base/files.h"
#include "base/text.h"
#include "mutators/input_features/input_feature.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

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

// Judges a use of a name by what stands before it in its line.
typedef bool UseTest(const char *before);

// `text` starts with a line. A name that a bracket follows is called, and not used as a value.
static bool has_use(Bytes text, Bytes name, UseTest *is_wanted) {
    const char *start = (const char *)text.data, *end = start + text.size;
    for (const char *at = start; (at = memmem(at, (size_t)(end - at), name.data, name.size));
         at += name.size) {
        const char *line = memrchr(start, '\n', (size_t)(at - start));
        line = line ? line + 1 : start;
        if (strchr(" ,)]}>\n", at[name.size]) &&
            is_wanted(path_format("%.*s", (int)(at - line), line).text))
            return true;
    }
    return false;
}

static Bytes text_between(const char *start, const char *end) {
    return (Bytes){(const uint8_t *)start, (size_t)(end - start)};
}

// Metadata, aliases and LLVM's own globals name a function without making a pointer to it.
static bool makes_pointer(const char *before) {
    return *before != '!' && !text_starts_with(before, "@llvm.") && !strstr(before, " alias ");
}

// So do OpenCL's blocks.
static bool is_address_taken(const char *text, Bytes name, UseTest *is_wanted) {
    return !memmem(name.data, name.size, "block_invoke", strlen("block_invoke")) &&
           has_use(bytes_of_text(text), name, is_wanted);
}

static bool has_address_of(const char *text, const char *keyword, UseTest *is_wanted) {
    for (const char *line = text; (line = strstr(line, keyword)); line++) {
        const char *name = strchr(line, '@');
        if (name &&
            is_address_taken(text, text_between(name, name + strcspn(name, "(\n")), is_wanted))
            return true;
    }
    return false;
}

static bool has_address_of_declaration(const char *text) {
    return has_address_of(text, "\ndeclare ", makes_pointer);
}

static bool has_address_of_definition(const char *text) {
    return has_address_of(text, "\ndefine ", makes_pointer);
}

static bool is_argument(const char *before) {
    return fnmatch("  *call *(*", before, 0) == 0;
}

static bool has_function_as_argument(const char *text) {
    return has_address_of(text, "\ndefine ", is_argument);
}

static bool has_result_with_use(const char *text, const char *operation, UseTest *is_wanted) {
    for (const char *at = text; (at = strstr(at, operation)); at++) {
        const char *name = memrchr(text, ' ', (size_t)(at - text));
        const char *rest = text_next_line(at), *function_end = strstr(rest, "\n}");
        if (name && has_use(text_between(rest, function_end ? function_end : rest + strlen(rest)),
                            text_between(name, at), is_wanted))
            return true;
    }
    return false;
}

static bool is_use_as_aggregate(const char *before) {
    return fnmatch("*@(]|}|}>| %+([! ,]))", before, FNM_EXTMATCH) == 0;
}

static bool has_extracted_aggregate(const char *text) {
    return has_result_with_use(text, " = extractvalue ", is_use_as_aggregate);
}

static bool is_extension(const char *before) {
    return strstr(before, " = zext ");
}

static bool has_extended_truncation(const char *text) {
    return has_result_with_use(text, " = trunc ", is_extension);
}

static bool is_handle_of_resource(const char *line) {
    return fnmatch("  %* = *call *@llvm.spv.resource.*handlefrom*", text_first_line(line).text,
                   0) == 0;
}

// Only instructions are indented.
static const char *end_of_block(const char *line) {
    while (*line == ' ')
        line = text_next_line(line);
    return line;
}

static bool has_handle_from_other_block(const char *text) {
    for (const char *line = text; *line; line = text_next_line(line)) {
        if (!is_handle_of_resource(line))
            continue;
        const char *rest = end_of_block(line), *function_end = strstr(line, "\n}");
        if (function_end && rest < function_end &&
            has_use(text_between(rest, function_end), text_between(line + 1, strstr(line, " = ")),
                    is_argument))
            return true;
    }
    return false;
}

static TextSite shift_of_one_bit(const char *word) {
    bool is_there = text_starts_with(word, "= ") &&
                    fnmatch("= @(shl|lshr|ashr)*( nuw| nsw| exact) i1 *", word, FNM_EXTMATCH) == 0;
    return is_there ? (TextSite){word, 0} : (TextSite){0};
}

// The orders and the scope come last, and a mangled name has a type for each. A barrier has flags.
static TextSite computed_order_or_scope(const char *word) {
    if (!text_starts_with(word, "@_Z"))
        return (TextSite){0};
    TextLine call = text_first_line(word);
    char *arguments = strchr(call.text, '(');
    if (!arguments)
        return (TextSite){0};
    *arguments++ = '\0';
    size_t count = TEXT_CONTAINS_ANY(call.text, "barrier", "fence");
    for (const char *type = call.text; (type = strstr(type, "12memory_")); type++)
        count++;
    for (; count > 0; count--) {
        char *comma = strrchr(arguments, ',');
        if (strchr(comma ? comma : arguments, '%'))
            return (TextSite){word, 0};
        *(comma ? comma : arguments) = '\0';
    }
    return (TextSite){0};
}

// Without the function's type, the call takes that of its arguments.
static TextSite type_of_indirect_variadic_call(const char *word) {
    static const char end[] = "...) %";
    const char *found = *word == '(' ? memmem(word, strcspn(word, "\n"), end, strlen(end)) : NULL;
    return found ? (TextSite){word, (size_t)(strchr(found, '%') - word)} : (TextSite){0};
}

static TextSite empty_struct(const char *word) {
    return text_starts_with(word, "{}") ? (TextSite){word, strlen("{}")} : (TextSite){0};
}

enum { CRASHES_APART = INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_CRASHES_APART };

const InputFeature ADDRESS_OF_DECLARATION = {"the address of a function that has no body",
                                             CRASHES_APART,
                                             .is_in_module = has_address_of_declaration};
const InputFeature ADDRESS_OF_DEFINITION = {"the address of a function", CRASHES_APART,
                                            .is_in_module = has_address_of_definition};
const InputFeature FUNCTION_AS_ARGUMENT = {"a function as an argument", CRASHES_APART,
                                           .is_in_module = has_function_as_argument};
const InputFeature FUNCTION_WITHOUT_NAME = {
    "a function without a name", INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_GOES_FIRST,
    .site_at = missing_function_name, .replacement = "unnamed."};

const InputFeature CASES_WITH_ONE_BLOCK = {"a switch whose cases share a block", CRASHES_APART,
                                           .site_at = case_with_shared_block, .replacement = ""};

const InputFeature EXTRACTED_AGGREGATE = {"an aggregate that is extracted from another",
                                          CRASHES_APART, .is_in_module = has_extracted_aggregate};

const InputFeature EMPTY_LLVM_STRUCT = {"an empty struct", INPUT_FEATURE_IS_EVIDENCE,
                                        .site_at = empty_struct, .replacement = "{ i32 }"};

const InputFeature EXTENDED_TRUNCATION = {"a zext of a trunc", CRASHES_APART,
                                          .is_in_module = has_extended_truncation};
const InputFeature SHIFT_OF_ONE_BIT = {"a shift of i1", CRASHES_APART, .site_at = shift_of_one_bit};
const InputFeature COMPUTED_ORDER_OR_SCOPE = {
    "a memory order or scope that is no constant",
    INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_JOINS_CRASHES, .site_at = computed_order_or_scope};
const InputFeature HANDLE_FROM_OTHER_BLOCK = {"a resource's handle from another block",
                                              INPUT_FEATURE_IS_EVIDENCE |
                                                  INPUT_FEATURE_JOINS_CRASHES,
                                              .is_in_module = has_handle_from_other_block};
const InputFeature INDIRECT_VARIADIC_CALL = {
    "an indirect call with variable arguments",
    INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_JOINS_CRASHES,
    .site_at = type_of_indirect_variadic_call, .replacement = ""};
