// The features of SPIR-V modules.
#include "mutators/input_features/input_feature.h"
#include "mutators/input_features/spirv/sites.h"
#include "mutators/spirv/reduction/steps.h"

enum {
    EVIDENCE = INPUT_FEATURE_IS_EVIDENCE,
    FIRST = INPUT_FEATURE_GOES_FIRST,
    LAST = INPUT_FEATURE_GOES_LAST,
    UNWRITTEN = INPUT_FEATURE_IS_UNWRITTEN | EVIDENCE | FIRST,
};

const InputFeature FUNCTION_WITHOUT_BODY = {"a function that has no body", EVIDENCE,
                                            .is_site = is_declaration, add_body};
const InputFeature DEBUG_NAME = {"an OpName", EVIDENCE, .is_site = is_name, remove_site,
                                 text_of_name};
const InputFeature BITCAST_ACROSS_LANES = {"a bitcast to another number of lanes", EVIDENCE,
                                           .is_site = is_bitcast_across_lanes};
const InputFeature VECTOR_OF_VECTORS = {"a vector built from vectors", EVIDENCE,
                                        .is_site = builds_vector_of_vectors, step_undefine};
const InputFeature ARM_GRAPH = {"a graph", EVIDENCE, .is_site = is_graph};
const InputFeature STRING_AS_VALUE = {"a string or an instruction set in place of a value",
                                      EVIDENCE, .is_site = has_string_as_value};
const InputFeature DEBUG_SCOPE = {"a DebugScope", EVIDENCE, .is_site = is_debug_scope, remove_site};
const InputFeature WHOLE_BUILTIN_BLOCK = {"a block of built-ins that is accessed whole", EVIDENCE,
                                          .is_site = accesses_whole_builtin_block};
const InputFeature BLOCK_AS_VALUE = {"a block that is built or copied whole", EVIDENCE,
                                     .is_site = has_block_as_value};
const InputFeature INITIALIZED_OUTPUT = {"an initialized output that no entry point lists",
                                         EVIDENCE, .is_site = is_unlisted_output_with_initializer};
const InputFeature LANE_OF_BUILTIN = {"a variable index into a built-in vector", EVIDENCE,
                                      .is_site = selects_lane_of_builtin};
const InputFeature PHI_OF_CONSTANT_OPERATION = {NAME_OF_CONSTANT_OPERATION_IN_PHI,
                                                EVIDENCE | INPUT_FEATURE_JOINS_CRASHES,
                                                .is_site = is_phi_of_constant_operation};
const InputFeature REPEATED_NAME = {"two ids with one name", EVIDENCE, .is_site = repeats_name,
                                    remove_site};
const InputFeature DECORATION_GROUP = {"a decoration group",
                                       EVIDENCE | FIRST | INPUT_FEATURE_JOINS_CRASHES,
                                       .is_site = is_decoration_group, flatten_group};
const InputFeature PADDED_MATRIX = {"a padded matrix in a storage buffer", EVIDENCE,
                                    .is_site = pads_matrix_in_storage_buffer};
const InputFeature GROUP_LOGIC_ON_VECTOR = {"a logical group operation on a vector", EVIDENCE,
                                            .is_site = reduces_vector_of_bools};
const InputFeature COPY_WITH_MEMORY_OPERANDS = {"memory operands on a copy", EVIDENCE,
                                                .is_site = copies_with_memory_operands,
                                                step_drop_optional_operands};
// These are so common that they are evidence only in a pass that is known to overlook them.
const InputFeature EARLY_MERGE_BLOCK = {
    "a loop whose merge block stands before its continue target", 0,
    .is_site = has_early_merge_block};
const InputFeature BRANCHING_MERGE_BLOCK = {"a loop whose merge block branches on", 0,
                                            .is_site = has_branching_merge_block};
const InputFeature WORK_BEFORE_LOOP_EXIT = {"a loop that does more than test before it exits", 0,
                                            .is_site = has_work_before_loop_exit};

#define FEATURE(text, own_roles, ...)                                                              \
    &(const InputFeature) {                                                                        \
        (text), (own_roles), .is_site = __VA_ARGS__                                                \
    }

const InputFeature *const SPIRV_FEATURES[] = {
    &FUNCTION_WITHOUT_BODY,
    FEATURE("an integer of an odd width", UNWRITTEN, is_integer_of_odd_width, give_ordinary_width),
    FEATURE("a vector of an odd length", UNWRITTEN, is_vector_of_odd_length, give_four_lanes),
    FEATURE("a vector of pointers", UNWRITTEN, is_vector_of_pointers),
    FEATURE("an access chain without an index", UNWRITTEN, is_chain_without_index, step_bypass),
    FEATURE("an index out of range", UNWRITTEN, has_index_out_of_range, index_first_member),
    FEATURE("two sets of debug information", UNWRITTEN, is_second_debug_set),
    FEATURE("a name for a debug instruction", UNWRITTEN, names_debug_instruction, remove_site),
    FEATURE("a decorated scalar or function type", UNWRITTEN, decorates_plain_type, remove_site),
    FEATURE("a decorated vector type", UNWRITTEN, decorates_vector_type, remove_site),
    FEATURE("an array of over 16 million elements", INPUT_FEATURE_IS_UNWRITTEN, is_huge_array),
    FEATURE("a name of over 512 characters", INPUT_FEATURE_IS_UNWRITTEN | FIRST, is_very_long_name,
            remove_site),
    FEATURE("an entry point without a name", INPUT_FEATURE_IS_UNWRITTEN, is_nameless_entry_point),
    &DECORATION_GROUP,
    &REPEATED_NAME,
    &DEBUG_NAME,
    &DEBUG_SCOPE,
    &STRING_AS_VALUE,
    &WHOLE_BUILTIN_BLOCK,
    &INITIALIZED_OUTPUT,
    &LANE_OF_BUILTIN,
    &PHI_OF_CONSTANT_OPERATION,
    FEATURE("a 64-bit index in a shader", EVIDENCE, has_wide_index_in_shader),
    FEATURE("an empty struct", EVIDENCE | LAST, is_empty_struct, add_member),
    &BITCAST_ACROSS_LANES,
    &VECTOR_OF_VECTORS,
    &BLOCK_AS_VALUE,
    &PADDED_MATRIX,
    &GROUP_LOGIC_ON_VECTOR,
    &COPY_WITH_MEMORY_OPERANDS,
    FEATURE("a loop that never continues", EVIDENCE | LAST, is_loop_that_never_continues,
            let_loop_continue),
    FEATURE("a decorated result", EVIDENCE, decorates_result, remove_site),
    FEATURE("a null constant", EVIDENCE | LAST, is_null_constant, spell_zero),
    FEATURE("a specialization constant", EVIDENCE | FIRST, is_specializable, freeze),
    FEATURE("an undefined pointer", EVIDENCE | LAST | INPUT_FEATURE_MISLEADS, is_undefined_pointer,
            make_variable),
    FEATURE("OpUnreachable", EVIDENCE | LAST, is_unreachable, make_return),
    FEATURE("an untyped pointer", EVIDENCE, is_untyped_pointer),
    &ARM_GRAPH,
    FEATURE("an image sample", EVIDENCE, is_image_sample),
    FEATURE("a number that is not 32 bits wide", FIRST, is_number_of_other_width,
            give_ordinary_width),
    FEATURE("a stage other than compute", FIRST, is_other_stage, make_compute_stage),
    FEATURE("a usual capability that is only implied", FIRST | LAST, stands_for_usual_capability,
            declare_usual_capability),
    NULL,
};
