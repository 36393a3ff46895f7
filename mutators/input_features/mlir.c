// The features of MLIR, which are read from the text as MLIR prints it.
#include "base/files.h"
#include "base/text.h"
#include "mutators/input_features/input_feature.h"

#include <fnmatch.h>
#include <string.h>

// Each function numbers its values anew. A block's own argument has a colon after its name.
static bool is_passed_to_block(const char *name, int length, const char *rest) {
    Path use = path_format("*^*[( ]%.*s[ ,]*", length, name);
    for (; *rest; rest = text_next_line(rest)) {
        TextLine line = text_first_line(rest);
        if (strstr(line.text, "spirv.func "))
            return false;
        if (fnmatch(use.text, line.text, 0) == 0)
            return true;
    }
    return false;
}

static bool passes_constant_operation_to_block(const char *text) {
    for (const char *at = text; (at = strstr(at, " = spirv.SpecConstantOperation ")); at++) {
        const char *name = memrchr(text, '%', (size_t)(at - text));
        if (name && is_passed_to_block(name, (int)(at - name), text_next_line(at)))
            return true;
    }
    return false;
}

// It has the name of what it is serialized to, so that the findings of both forms share a cause.
const InputFeature CONSTANT_OPERATION_TO_BLOCK = {
    NAME_OF_CONSTANT_OPERATION_IN_PHI, INPUT_FEATURE_IS_EVIDENCE | INPUT_FEATURE_JOINS_CRASHES,
    .is_in_module = passes_constant_operation_to_block};

const InputFeature *const MLIR_FEATURES[] = {&CONSTANT_OPERATION_TO_BLOCK, NULL};
