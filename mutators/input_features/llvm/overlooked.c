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

// What stands before a use of a result in its line, which ends with the result's type.
typedef bool UseTest(const char *before);

// `name` starts with a space, and the text goes on with the rest of its function.
static bool has_use(const char *name, size_t length, UseTest *is_wanted) {
    const char *end = strstr(name, "\n}");
    end = end ? end : name + strlen(name);
    for (const char *at = name + length; (at = memmem(at, (size_t)(end - at), name, length));
         at += length) {
        const char *line = memrchr(name, '\n', (size_t)(at - name));
        if (line && strchr(" ,)\n", at[length]) &&
            is_wanted(path_format("%.*s", (int)(at - line), line).text))
            return true;
    }
    return false;
}

static bool has_result_with_use(const char *text, const char *operation, UseTest *is_wanted) {
    for (const char *at = text; (at = strstr(at, operation)); at++) {
        const char *name = memrchr(text, ' ', (size_t)(at - text));
        if (name && has_use(name, (size_t)(at - name), is_wanted))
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

static TextSite shift_of_one_bit(const char *word) {
    bool is_there = text_starts_with(word, "= ") &&
                    fnmatch("= @(shl|lshr|ashr)*( nuw| nsw| exact) i1 *", word, FNM_EXTMATCH) == 0;
    return is_there ? (TextSite){word, 0} : (TextSite){0};
}

enum { CRASHES_APART = INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_CRASHES_APART };

const InputFeature ADDRESS_OF_DECLARATION = {"the address of a function that has no body",
                                             CRASHES_APART,
                                             .is_in_module = has_address_of_declaration};
const InputFeature ADDRESS_OF_DEFINITION = {"the address of a function", CRASHES_APART,
                                            .is_in_module = has_address_of_definition};
const InputFeature FUNCTION_WITHOUT_NAME = {
    "a function without a name", INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_GOES_FIRST,
    .site_at = missing_function_name, .replacement = "unnamed."};

const InputFeature CASES_WITH_ONE_BLOCK = {"a switch whose cases share a block", CRASHES_APART,
                                           .site_at = case_with_shared_block, .replacement = ""};

const InputFeature EXTRACTED_AGGREGATE = {"an aggregate that is extracted from another",
                                          CRASHES_APART, .is_in_module = has_extracted_aggregate};

const InputFeature EXTENDED_TRUNCATION = {"a zext of a trunc", CRASHES_APART,
                                          .is_in_module = has_extended_truncation};
const InputFeature SHIFT_OF_ONE_BIT = {"a shift of i1", CRASHES_APART, .site_at = shift_of_one_bit};
