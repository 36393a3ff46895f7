// The builtins of cl_intel_device_side_avc_motion_estimation.
#include "mutators/llvm/builtins/family.h"

#define AVC(signature, name)                                                                       \
    { signature, .names = "intel_sub_group_avc_" name }
// Each stage has the common settings and results of "mce" under its own name too.
#define SETTINGS(stage)                                                                            \
    AVC(stage "_payload uchar " stage "_payload",                                                  \
        stage "_set_{inter_base_multi_reference_penalty,inter_direction_penalty,"                  \
              "source_interlaced_field_polarity,single_reference_interlaced_field_polarity}"),     \
        AVC(stage "_payload ulong " stage "_payload", stage "_set_inter_shape_penalty"),           \
        AVC(stage "_payload ulong uint2 uchar " stage "_payload",                                  \
            stage "_set_motion_vector_cost_function"),                                             \
        AVC(stage "_payload " stage "_payload", stage "_set_ac_only_haar"),                        \
        AVC(stage "_payload uchar uchar " stage "_payload",                                        \
            stage "_set_dual_reference_interlaced_field_polarities"),                              \
        AVC("ushort " stage "_result", stage "_get_inter_distortions")
#define RESULTS(stage)                                                                             \
    AVC("ulong " stage "_result", stage "_get_motion_vectors"),                                    \
        AVC("ushort " stage "_result", stage "_get_best_inter_distortion"),                        \
        AVC("uchar " stage "_result",                                                              \
            stage "_get_inter_{major_shape,minor_shapes,directions,motion_vector_count}"),         \
        AVC("uint " stage "_result", stage "_get_inter_reference_ids"),                            \
        AVC("uchar uint uint " stage "_result",                                                    \
            stage "_get_inter_reference_interlaced_field_polarities")
#define CONVERSIONS(stage, kind)                                                                   \
    AVC("mce_" kind " " stage "_" kind, stage "_convert_to_mce_" kind),                            \
        AVC(stage "_" kind " mce_" kind, "mce_convert_to_" stage "_" kind)
#define SINGLE " image_ro image_ro sampler "
#define DUAL " image_ro image_ro image_ro sampler "
#define STAGE(stage)                                                                               \
    SETTINGS(stage), CONVERSIONS(stage, "payload"), CONVERSIONS(stage, "result"),                  \
        AVC(stage "_result" SINGLE stage "_payload", stage "_evaluate_with_single_reference"),     \
        AVC(stage "_result" DUAL stage "_payload", stage "_evaluate_with_dual_reference")
#define MANY_REFERENCES(stage)                                                                     \
    AVC(stage "_result image_ro uint sampler " stage "_payload",                                   \
        stage "_evaluate_with_multi_reference"),                                                   \
        AVC(stage "_result image_ro uint uchar sampler " stage "_payload",                         \
            stage "_evaluate_with_multi_reference")
#define OUT(count) "ime_result_" count "_reference_streamout"
#define IN(count) "ime_" count "_reference_streamin"
#define STREAMS(count, images, shape)                                                              \
    AVC(OUT(count) images "ime_payload", "ime_evaluate_with_" count "_reference_streamout"),       \
        AVC("ime_result" images "ime_payload " IN(count),                                          \
            "ime_evaluate_with_" count "_reference_streamin"),                                     \
        AVC(OUT(count) images "ime_payload " IN(count),                                            \
            "ime_evaluate_with_" count "_reference_streaminout"),                                  \
        AVC(IN(count) " " OUT(count), "ime_get_" count "_reference_streamin"),                     \
        AVC("ime_result " OUT(count), "ime_strip_" count "_reference_streamout"),                  \
        AVC("uint " OUT(count) " " shape, "ime_get_streamout_major_shape_motion_vectors"),         \
        AVC("ushort " OUT(count) " " shape, "ime_get_streamout_major_shape_distortions"),          \
        AVC("uchar " OUT(count) " " shape, "ime_get_streamout_major_shape_reference_ids")
#define FIVE_BYTES " uchar uchar uchar uchar uchar"

const Family motion_estimation_families[] = {
    AVC("uchar uchar uchar", "mce_get_default_{inter_base_multi_reference,inter_direction,"
                             "intra_luma_mode}_penalty"),
    AVC("ulong uchar uchar", "mce_get_default_inter_shape_penalty"),
    AVC("uint uchar uchar", "mce_get_default_intra_luma_shape_penalty"),
    AVC("uint2 uchar uchar", "mce_get_default_inter_motion_vector_cost_table"),
    AVC("uint2", "mce_get_default_{high,medium,low}_penalty_cost_table"),
    AVC("uint", "mce_get_default_non_dc_luma_intra_penalty"),
    AVC("uchar", "mce_get_default_intra_chroma_mode_base_penalty"),
    SETTINGS("mce"),
    RESULTS("mce"),

    STAGE("ime"),
    RESULTS("ime"),
    AVC("ime_payload ushort2 uchar uchar", "ime_initialize"),
    AVC("ime_payload short2 uchar ime_payload", "ime_set_single_reference"),
    AVC("ime_payload short2 short2 uchar ime_payload", "ime_set_dual_reference"),
    AVC("ime_payload uchar ime_payload",
        "ime_set_{max_motion_vector_count,early_search_termination_threshold}"),
    AVC("ime_payload ime_payload", "ime_set_unidirectional_mix_disable"),
    AVC("ime_payload uint ime_payload", "ime_set_weighted_sad"),
    AVC("ushort2 uchar char", "ime_ref_window_size"),
    AVC("short2 short2 ushort2 ushort2 ushort2", "ime_adjust_ref_offset"),
    STREAMS("single", SINGLE, "uchar"),
    STREAMS("dual", DUAL, "uchar uchar"),
    AVC("uchar uchar ime_result", "ime_get_border_reached"),
    AVC("uchar ime_result",
        "ime_get_{truncated_search_indication,unidirectional_early_search_termination}"),
    AVC("uint ime_result", "ime_get_weighting_pattern_minimum_motion_vector"),
    AVC("ushort ime_result", "ime_get_weighting_pattern_minimum_distortion"),

    STAGE("ref"),
    RESULTS("ref"),
    MANY_REFERENCES("ref"),
    AVC("ref_payload ushort2 ulong" FIVE_BYTES, "fme_initialize"),
    AVC("ref_payload ushort2 ulong uchar" FIVE_BYTES, "bme_initialize"),
    AVC("ref_payload ref_payload", "ref_set_{bidirectional_mix_disable,bilinear_filter_enable}"),

    STAGE("sic"),
    MANY_REFERENCES("sic"),
    AVC("sic_payload ushort2", "sic_initialize"),
    AVC("sic_payload uint uint ulong uchar uchar sic_payload", "sic_configure_skc"),
    AVC("sic_payload uchar uchar" FIVE_BYTES " sic_payload", "sic_configure_ipe"),
    AVC("sic_payload uchar" FIVE_BYTES " ushort ushort ushort uchar sic_payload",
        "sic_configure_ipe"),
    AVC("uint uint uchar", "sic_get_motion_vector_mask"),
    AVC("sic_payload uint sic_payload", "sic_set_intra_luma_shape_penalty"),
    AVC("sic_payload uchar uint uint sic_payload", "sic_set_intra_luma_mode_cost_function"),
    AVC("sic_payload uchar sic_payload",
        "sic_set_{intra_chroma_mode_cost_function,block_based_raw_skip_sad}"),
    AVC("sic_payload sic_payload", "sic_set_skc_bilinear_filter_enable"),
    AVC("sic_payload ulong sic_payload", "sic_set_skc_forward_transform_enable"),
    AVC("sic_result image_ro sampler sic_payload", "sic_evaluate_ipe"),
    AVC("uchar sic_result", "sic_get_ipe_{luma_shape,chroma_mode}"),
    AVC("ushort sic_result",
        "sic_get_{best_ipe_luma_distortion,best_ipe_chroma_distortion,inter_raw_sads}"),
    AVC("ulong sic_result", "sic_get_packed_{ipe_luma_modes,skc_luma_sum_threshold}"),
    AVC("uint sic_result", "sic_get_packed_skc_luma_count_threshold"),
    {0},
};
