// The builtins of OpenCL C by which work-items learn their place and work together.
#include "mutators/llvm/builtins/family.h"

#define FOLDS "{reduce,scan_inclusive,scan_exclusive}"
#define OLD_ATOMICS "{add,sub,xchg,min,max,and,or,xor}"
#define FETCHES "atomic_fetch_{add,sub,min,max}"
#define BIT_FETCHES "atomic_fetch_{and,or,xor}"
#define COMPARISONS "atomic_compare_exchange_{strong,weak}"
// The three forms of an atomic function of OpenCL 2.0.
#define ATOMIC(signature, stem, orders, set)                                                       \
    {signature, .names = (stem), .scalars = (set)},                                                \
        {signature " " orders, .names = stem "_explicit", .scalars = (set)}, {                     \
        signature " " orders " memory_scope", .names = stem "_explicit", .scalars = (set)          \
    }
// Intel names a block's element by a suffix.
#define BLOCKS(suffix, element)                                                                    \
    {element "n " element "*13", .names = "intel_sub_group_block_read" suffix "<n>",               \
     .lanes = BLOCK_LANES},                                                                        \
        {element "n image_r int2", .names = "intel_sub_group_block_read" suffix "<n>",             \
         .lanes = BLOCK_LANES},                                                                    \
        {"void " element "*13 " element "n", .names = "intel_sub_group_block_write" suffix "<n>",  \
         .lanes = BLOCK_LANES},                                                                    \
    {                                                                                              \
        "void image_w int2 " element "n", .names = "intel_sub_group_block_write" suffix "<n>",     \
                                          .lanes = BLOCK_LANES                                     \
    }
#define MEDIA_BLOCKS(suffix, element)                                                              \
    {element "n int2 power power image_r",                                                         \
     .names = "intel_sub_group_media_block_read" suffix "<n>", .lanes = BLOCK_LANES},              \
    {                                                                                              \
        "void int2 power power " element "n image_w",                                              \
            .names = "intel_sub_group_media_block_write" suffix "<n>", .lanes = BLOCK_LANES        \
    }

enum {
    ATOMIC_TYPES = WORDS | FLOATS,
    BLOCK_LANES = LANES_SCALAR | LANES(2) | LANES(4) | LANES(8),
};

const Family opencl_group_families[] = {
    // The tools convert these results to the width that the declaration has.
    {"I uint",
     .names = "get_{global,local,group}_id get_{global,local,enqueued_local}_size get_num_groups "
              "get_global_offset",
     .scalars = WORDS},
    {"I", .names = "get_{global,local}_linear_id", .scalars = WORDS},
    {"uint", .names = "get_work_dim get_{,max_}sub_group_size get_{,enqueued_}num_sub_groups "
                      "get_sub_group_{,local_}id sub_group_elect"},
    {"uint4", .names = "get_sub_group_{eq,ge,gt,le,lt}_mask"},
    {"ulong", .names = "clock_read_{device,work_group,sub_group}"},
    {"uint2", .names = "clock_read_hilo_{device,work_group,sub_group}"},

    {"void fence_flags", .names = "{,work_group_,sub_group_}barrier {,read_,write_}mem_fence "
                                  "intel_work_group_barrier_{arrive,wait}"},
    {"void fence_flags memory_scope",
     .names = "{work,sub}_group_barrier intel_work_group_barrier_{arrive,wait}"},
    {"void fence_flags order memory_scope", .names = "atomic_work_item_fence"},

    {"int int", .names = "{work,sub}_group_{all,any} sub_group_non_uniform_{all,any}"},
    {"T T", .names = "work_group_" FOLDS "_{add,min,max,mul}", .scalars = WORDS | FLOATS},
    {"I I", .names = "work_group_" FOLDS "_{and,or,xor}", .scalars = WORDS},
    {"int int", .names = "{work_group,sub_group_non_uniform}_" FOLDS "_logical_{and,or,xor}"},
    {"T T size", .names = "work_group_broadcast", .scalars = WORDS | FLOATS},
    {"T T size size", .names = "work_group_broadcast", .scalars = WORDS | FLOATS},
    {"T T size size size", .names = "work_group_broadcast", .scalars = WORDS | FLOATS},
    {"T T", .names = "sub_group_" FOLDS "_{add,min,max} sub_group_broadcast_first"},
    {"T T", .names = "sub_group_non_uniform_" FOLDS "_{add,min,max,mul}"},
    {"I I", .names = "sub_group_non_uniform_" FOLDS "_{and,or,xor}"},
    {"T T power", .names = "sub_group_clustered_reduce_{add,min,max,mul}"},
    {"I I power", .names = "sub_group_clustered_reduce_{and,or,xor}"},
    {"int int power", .names = "sub_group_clustered_reduce_logical_{and,or,xor}"},
    {"int T", .names = "sub_group_non_uniform_all_equal"},
    {"Tn Tn uint", .names = "sub_group_{,non_uniform_}broadcast"},
    {"T T uint", .names = "sub_group_shuffle{,_xor,_up,_down} sub_group_rotate"},
    {"T T int power", .names = "sub_group_clustered_rotate"},
    {"uint4 int", .names = "sub_group_ballot"},
    {"uint uint4", .names = "sub_group_inverse_ballot sub_group_ballot_"
                            "{bit_count,inclusive_scan,exclusive_scan,find_lsb,find_msb}"},
    {"int uint4 uint", .names = "sub_group_ballot_bit_extract"},

    {"T T uint", .names = "intel_sub_group_shuffle{,_xor}"},
    {"Tv Tv uint", .names = "intel_sub_group_shuffle{,_xor}",
     .scalars = (INTEGERS & ~LONGS) | TYPE_FLOAT},
    {"T T T uint", .names = "intel_sub_group_shuffle_{up,down}"},
    {"Tv Tv Tv uint", .names = "intel_sub_group_shuffle_{up,down}",
     .scalars = (INTEGERS & ~LONGS) | TYPE_FLOAT},
    BLOCKS("{,_ui}", "uint"),
    BLOCKS("_uc", "uchar"),
    BLOCKS("_us", "ushort"),
    BLOCKS("_ul", "ulong"),
    MEDIA_BLOCKS("_ui", "uint"),
    MEDIA_BLOCKS("_us", "ushort"),
    MEDIA_BLOCKS("_uc", "uchar"),

    {"I I*134", .names = "atomic_{inc,dec}", .scalars = INTS},
    {"I I*134", .names = "atom_{inc,dec}", .scalars = WORDS},
    {"I I*134 I", .names = "atomic_" OLD_ATOMICS, .scalars = INTS},
    {"I I*134 I", .names = "atom_" OLD_ATOMICS, .scalars = WORDS},
    {"float float*134 float", .names = "atom{,ic}_xchg"},
    {"I I*134 I I", .names = "atomic_cmpxchg", .scalars = INTS},
    {"I I*134 I I", .names = "atom_cmpxchg", .scalars = WORDS},
    {"void atomic:T*134 T", .names = "atomic_init", .scalars = ATOMIC_TYPES},
    ATOMIC("T atomic:T*134", "atomic_load", "load_order", ATOMIC_TYPES),
    ATOMIC("void atomic:T*134 T", "atomic_store", "store_order", ATOMIC_TYPES),
    ATOMIC("T atomic:T*134 T", "atomic_exchange", "order", ATOMIC_TYPES),
    ATOMIC("T atomic:T*134 T", FETCHES, "order", ATOMIC_TYPES),
    ATOMIC("I atomic:I*134 I", BIT_FETCHES, "order", WORDS),
    ATOMIC("bool atomic:T*134 T* T", COMPARISONS, "order failure_order", ATOMIC_TYPES & ~TYPE_HALF),
    ATOMIC("bool atomic:int*134", "atomic_flag_test_and_set", "order", 0),
    ATOMIC("void atomic:int*134", "atomic_flag_clear", "store_order", 0),
    {0},
};
