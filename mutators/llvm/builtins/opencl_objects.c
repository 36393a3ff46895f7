// The builtins of OpenCL C for images, events, pipes and queues, as Clang calls them.
#include "mutators/llvm/builtins/family.h"

#define READS(name, texel, sampled, plain, multisampled)                                           \
    {texel " image_ro sampler Xc", .names = (name), .others = COORDINATES, .images = (sampled)},   \
        {texel " image_ro sampler floatc float", .names = (name), .images = (sampled)},            \
        {texel " image_ro sampler floatc floatd floatd", .names = (name), .images = (sampled)},    \
        {texel " image_r intc", .names = (name), .images = (plain)}, {                             \
        texel " image_r intc int", .names = (name), .images = (multisampled)                       \
    }
#define WRITES(name, texel, plain, layered)                                                        \
    {"void image_w intc " texel, .names = (name), .images = (plain)}, {                            \
        "void image_w intc int " texel, .names = (name), .images = (layered)                       \
    }
#define COLOURS(suffix, texel)                                                                     \
    READS("read_image" suffix, texel, IMAGES_SAMPLED, IMAGES_OF_COLOUR, IMAGES_MSAA),              \
        WRITES("write_image" suffix, texel, IMAGES_OF_COLOUR, IMAGES_SAMPLED)
#define UNMANGLED(signature, its_names)                                                            \
    { signature, .names = (its_names), .is_unmangled = true }
// Each call ends with the size and the alignment of a packet.
#define PIPE(direction, pipe, access)                                                              \
    UNMANGLED("int " pipe " char*4 four four", "__" direction "_pipe_2"),                          \
        UNMANGLED("int " pipe " reserve_id uint char*4 four four", "__" direction "_pipe_4"),      \
        {"void " pipe " char*4 four four", .names = "__" direction "_pipe_2_bl",                   \
         .is_unmangled = true, .is_partial = true},                                                \
        UNMANGLED("reserve_id " pipe " uint four four",                                            \
                  "__{,work_group_,sub_group_}reserve_" direction "_pipe"),                        \
        UNMANGLED("void " pipe " reserve_id four four",                                            \
                  "__{,work_group_,sub_group_}commit_" direction "_pipe"),                         \
        UNMANGLED("uint " pipe " four four", "__get_pipe_{num,max}_packets_" access)
#define RANGES(name, sizes)                                                                        \
    {"void sret:ndrange*0" sizes, .names = (name), .is_partial = true},                            \
        {"void sret:ndrange*0" sizes sizes, .names = (name)}, {                                    \
        "void sret:ndrange*0" sizes sizes sizes, .names = (name)                                   \
    }
#define WAITS "uint clk_event*4 clk_event*4 "

enum {
    COORDINATES = TYPE_INT | TYPE_FLOAT,
    FLAT_IMAGES = IMAGES_2D | IMAGES_2D_ARRAY | IMAGES_OF_DEPTH | IMAGES_MSAA | IMAGES_MSAA_DEPTH,
    ARRAYS = IMAGES_1D_ARRAY | IMAGES_2D_ARRAY | IMAGES_2D_ARRAY_DEPTH | IMAGES_2D_ARRAY_MSAA |
             IMAGES_2D_ARRAY_MSAA_DEPTH,
};

const Family opencl_object_families[] = {
    UNMANGLED("sampler sampler_bits", "__translate_sampler_initializer"),
    COLOURS("f", "float4"),
    COLOURS("i", "int4"),
    COLOURS("ui", "uint4"),
    COLOURS("h", "half4"),
    READS("read_imagef", "float", IMAGES_OF_DEPTH, IMAGES_OF_DEPTH, IMAGES_MSAA_DEPTH),
    WRITES("write_imagef", "float", IMAGES_OF_DEPTH, IMAGES_OF_DEPTH),
    {"int image", .names = "get_image_{width,channel_data_type,channel_order}",
     .images = ANY_IMAGE},
    {"int image", .names = "get_image_height", .images = FLAT_IMAGES | IMAGES_3D},
    {"int image", .names = "get_image_depth", .images = IMAGES_3D},
    {"int2 image", .names = "get_image_dim", .images = FLAT_IMAGES},
    {"int4 image", .names = "get_image_dim", .images = IMAGES_3D},
    {"size image", .names = "get_image_array_size", .images = ARRAYS},
    {"int image", .names = "get_image_num_mip_levels", .images = IMAGES_SAMPLED | IMAGES_OF_DEPTH},
    {"int image", .names = "get_image_num_samples", .images = IMAGES_MSAA | IMAGES_MSAA_DEPTH},

    {"event Tn*3 Tn*1 size event", .names = "async_work_group_copy"},
    {"event Tn*1 Tn*3 size event", .names = "async_work_group_copy"},
    {"event Tn*3 Tn*1 size size event", .names = "async_work_group_strided_copy"},
    {"event Tn*1 Tn*3 size size event", .names = "async_work_group_strided_copy"},
    {"void int event*04", .names = "wait_group_events"},

    {"uint char*4", .names = "get_fence"},
    UNMANGLED("char*1 char*4", "__to_global"),
    UNMANGLED("char*3 char*4", "__to_local"),
    UNMANGLED("char*0 char*4", "__to_private"),

    PIPE("read", "pipe_r", "ro"),
    PIPE("write", "pipe_w", "wo"),
    {"bool reserve_id", .names = "is_valid_reserve_id"},

    {"queue", .names = "get_default_queue"},
    {"clk_event", .names = "create_user_event"},
    {"void clk_event", .names = "{retain,release}_event"},
    {"bool clk_event", .names = "is_valid_event"},
    {"void clk_event int", .names = "set_user_event_status"},
    {"void clk_event profiling char*1", .names = "capture_event_profiling_info"},
    {"int queue " WAITS, .names = "enqueue_marker"},
    RANGES("ndrange_1D", " size"),
    RANGES("ndrange_2D", " two_sizes"),
    RANGES("ndrange_3D", " three_sizes"),
    UNMANGLED("int queue int ndrange*0 block captures", "__enqueue_kernel_basic"),
    UNMANGLED("int queue int ndrange*0 " WAITS "block captures", "__enqueue_kernel_basic_events"),
    UNMANGLED("int queue int ndrange*0 local_block captures one local_sizes",
              "__enqueue_kernel_varargs"),
    UNMANGLED("int queue int ndrange*0 " WAITS "local_block captures one local_sizes",
              "__enqueue_kernel_events_varargs"),
    UNMANGLED("uint block captures", "__get_kernel_{work_group_size,"
                                     "preferred_work_group_size_multiple}_impl"),
    UNMANGLED("uint ndrange*0 block captures",
              "__get_kernel_{sub_group_count,max_sub_group_size}_for_ndrange_impl"),
    {0},
};
