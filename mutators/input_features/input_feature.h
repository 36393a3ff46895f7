// Features that set an input apart from an ordinary one, and how to undo each. Reduction undoes
// what a fault does not need, what it does need is evidence for its group, and some lower its rank.
#pragma once

#include "mutators/mutator.h"
#include "mutators/spirv/reduction/pruning.h"

enum {
    // Two faults in one pass or function that both need it have one cause. With no way to undo it,
    // a fault needs it if a reduced input still has it.
    INPUT_FEATURE_IS_EVIDENCE = 1 << 0,
    INPUT_FEATURE_IS_UNWRITTEN = 1 << 1, // no producer writes it
    INPUT_FEATURE_GOES_FIRST = 1 << 2,   // reduction undoes it, and then has more to remove
    INPUT_FEATURE_GOES_LAST = 1 << 3,    // reduction itself brings it in, and undoes it at the end
    // A tool that overlooks it writes wrong output for one reason, but crashes for many.
    INPUT_FEATURE_CRASHES_APART = 1 << 4,
    // A reader would blame it for the fault, so reduction never leaves it where there was none.
    INPUT_FEATURE_MISLEADS = 1 << 5,
    // A tool that overlooks it may crash or write wrong output, and for the same reason.
    INPUT_FEATURE_JOINS_CRASHES = 1 << 6,
};

// A part of a text. It is empty where text is to be inserted.
typedef struct {
    const char *start; // NULL for none
    size_t length;
} TextSite;

typedef struct {
    const char *name; // it can follow "with"; stored in findings, so keep it as it is
    unsigned roles;

    // In SPIR-V. Only `is_site` is required.
    bool (*is_site)(const Module *module, const Instruction *instruction);
    void (*undo_site)(Pruning *pruning, Instruction *site);
    // What tells one such site from another.
    const char *(*particulars)(const Instruction *site);

    // In LLVM IR or MLIR. `word` is the start of a word or of a vector type.
    TextSite (*site_at)(const char *word);
    bool (*is_in_module)(const char *text); // instead, for what no single place shows
    const char *replacement;                // NULL if it cannot be undone
} InputFeature;

// Those that a profile may list as overlooked.
extern const InputFeature FUNCTION_WITHOUT_BODY, DEBUG_NAME, BITCAST_ACROSS_LANES,
    VECTOR_OF_VECTORS, ARM_GRAPH, STRING_AS_VALUE, DEBUG_SCOPE, WHOLE_BUILTIN_BLOCK,
    ADDRESS_OF_DECLARATION, ADDRESS_OF_DEFINITION, FUNCTION_WITHOUT_NAME, CASES_WITH_ONE_BLOCK,
    BLOCK_AS_VALUE, INITIALIZED_OUTPUT, LANE_OF_BUILTIN, PHI_OF_CONSTANT_OPERATION, REPEATED_NAME,
    DECORATION_GROUP, EXTRACTED_AGGREGATE, EXTENDED_TRUNCATION, SHIFT_OF_ONE_BIT, EARLY_MERGE_BLOCK,
    BRANCHING_MERGE_BLOCK, COMPUTED_ORDER_OR_SCOPE, PADDED_MATRIX, GROUP_LOGIC_ON_VECTOR,
    COPY_WITH_MEMORY_OPERANDS, INDIRECT_VARIADIC_CALL, CONSTANT_OPERATION_TO_BLOCK,
    WORK_BEFORE_LOOP_EXIT, FUNCTION_AS_ARGUMENT, EMPTY_LLVM_STRUCT, HANDLE_FROM_OTHER_BLOCK;

// It ends with NULL.
const InputFeature *const *input_features(Language language);

// Whether the input has it. Any `particulars` of its first site are then appended, unless NULL.
bool input_feature_find(const InputFeature *feature, Bytes input, Buffer *particulars);
bool input_feature_can_be_undone(const InputFeature *feature);
// Undoes it everywhere. False if the input lacks it. The result need not be valid.
bool input_feature_undo(const InputFeature *feature, Bytes input, Buffer *ordinary);

// The first one that no producer writes, or NULL. `module` spares parsing a single one again.
const InputFeature *input_feature_unwritten(Language language, Bytes input, const Module *module);

// The tables, and what they share.
extern const InputFeature *const SPIRV_FEATURES[], *const LLVM_FEATURES[], *const MLIR_FEATURES[];
#define NAME_OF_CONSTANT_OPERATION_IN_PHI "an OpSpecConstantOp in a phi"
bool lane_count_is_ordinary(uint64_t lanes);
bool integer_width_is_ordinary(uint64_t width);
