// SPIR-V's core instructions, as the functions of SPIR-V friendly IR.
#include "mutators/llvm/builtins/family.h"

#define OP(signature, name, ...)                                                                   \
    { signature, .names = "__spirv_" name, __VA_ARGS__ }
#define KERNEL .is_in_vulkan = false
#define ANYWHERE .is_in_vulkan = true
#define PARTIAL .is_partial = true
#define ROUNDING "{,_rte,_rtz,_rtp,_rtn}"
#define ATOMIC_TYPES .scalars = WORDS | FLOATS, ANYWHERE
#define ATOMIC_INTEGERS .scalars = WORDS, ANYWHERE
#define PIPE(direction, pipe)                                                                      \
    OP("int " pipe " char*4 four four", direction "Pipe", KERNEL),                                 \
        OP("int " pipe " reserve_id uint char*4 four four", "Reserved" direction "Pipe", KERNEL),  \
        OP("reserve_id " pipe " uint four four", "Reserve" direction "PipePackets", KERNEL),       \
        OP("void " pipe " reserve_id four four", "Commit" direction "Pipe", KERNEL),               \
        OP("reserve_id group " pipe " uint four four", "GroupReserve" direction "PipePackets",     \
           KERNEL),                                                                                \
        OP("void group " pipe " reserve_id four four", "GroupCommit" direction "Pipe", KERNEL),    \
        OP("uint " pipe " four four", "Get{Num,Max}PipePackets", KERNEL)
#define FOLDS(type, names)                                                                         \
    OP(type " subgroup scan " type, "GroupNonUniform" names, ANYWHERE),                            \
        OP(type " subgroup clustered " type " power", "GroupNonUniform" names, ANYWHERE)

const Family spirv_core_families[] = {
    OP("In In", "{SNegate,Not,BitReverse,BitCount}", ANYWHERE),
    OP("In In In",
       "{IAdd,ISub,IMul,UDiv,SDiv,UMod,SRem,SMod,BitwiseAnd,BitwiseOr,BitwiseXor,ShiftLeftLogical,"
       "ShiftRightLogical,ShiftRightArithmetic}",
       ANYWHERE),
    OP("Fn Fn", "FNegate", ANYWHERE),
    OP("Fn Fn Fn", "F{Add,Sub,Mul,Div,Rem,Mod}", ANYWHERE),
    OP("Fv Fv F", "VectorTimesScalar", ANYWHERE),
    OP("F Fv Fv", "Dot", ANYWHERE),
    OP("floatn floatn", "QuantizeToF16", ANYWHERE),
    OP("void sret:pair*0 In In", "{IAddCarry,ISubBorrow,UMulExtended,SMulExtended}", PARTIAL,
       ANYWHERE, .is_recent = true),
    OP("In In In uint uint", "BitFieldInsert", PARTIAL, ANYWHERE),
    OP("In In uint uint", "BitField{S,U}Extract", PARTIAL, ANYWHERE),
    OP("T Tv J", "VectorExtractDynamic", PARTIAL, ANYWHERE),
    OP("Tv Tv T J", "VectorInsertDynamic", PARTIAL, ANYWHERE),

    OP("booln Fn", "{IsNan,IsInf}", ANYWHERE),
    OP("booln Fn", "{IsFinite,IsNormal,SignBitSet}", KERNEL),
    OP("booln Fn Fn", "{LessOrGreater,Ordered,Unordered}", KERNEL),
    OP("booln Fn Fn",
       "F{Ord,Unord}{Equal,NotEqual,LessThan,GreaterThan,LessThanEqual,GreaterThanEqual}",
       ANYWHERE),
    OP("booln In In", "{U,S}{Less,Greater}Than{,Equal}", ANYWHERE),
    OP("booln In In", "I{,Not}Equal", ANYWHERE),
    OP("booln booln booln", "Logical{Equal,NotEqual,Or,And}", ANYWHERE),
    OP("booln booln", "LogicalNot", ANYWHERE),
    OP("bool boolv", "{Any,All}", ANYWHERE),
    OP("Tn booln Tn Tn", "Select", PARTIAL, ANYWHERE),

    OP("In Gn", "ConvertFToS_R<T><n>{,_sat}" ROUNDING, .scalars = SIGNED),
    OP("In Gn", "ConvertFToU_R<T><n>{,_sat}" ROUNDING, .scalars = UNSIGNED),
    OP("Fn Jn", "Convert{S,U}ToF_R<T><n>" ROUNDING, KERNEL),
    OP("In Jn", "SatConvertSToU_R<T><n>", .scalars = UNSIGNED),
    OP("In Jn", "SatConvertUToS_R<T><n>", .scalars = SIGNED),
    OP("Wn In", "{S,U}Convert", PARTIAL, ANYWHERE),
    OP("halfn Fn", "FConvert_Rhalf<n>" ROUNDING, .scalars = TYPE_FLOAT | TYPE_DOUBLE),
    OP("size T*", "ConvertPtrToU", PARTIAL),
    OP("char*1 size", "ConvertUToPtr", PARTIAL),
    OP("char*1 char*4 to_global", "GenericCastToPtr{,Explicit}_ToGlobal", KERNEL),
    OP("char*3 char*4 to_local", "GenericCastToPtr{,Explicit}_ToLocal", KERNEL),
    OP("char*0 char*4 to_private", "GenericCastToPtr{,Explicit}_ToPrivate", KERNEL),
    OP("uint char*4", "GenericPtrMemSemantics", KERNEL),
    OP("bool char*1 char*1", "Ptr{,Not}Equal", PARTIAL),
    OP("size char*1 char*1", "PtrDiff", PARTIAL),
    OP("Tn Tn*", "Load", PARTIAL),
    OP("Tn Tn* aligned power", "Load", KERNEL),
    OP("void Tn* Tn", "Store", PARTIAL),
    OP("void Tn* Tn aligned power", "Store", KERNEL),
    OP("T literal const:T", "SpecConstant", .scalars = NUMBERS | TYPE_BOOL, ANYWHERE),
    OP("T2 const:T const:T", "SpecConstantComposite", PARTIAL, ANYWHERE),

    // The tools convert these results to the width that the declaration has.
    OP("I dimension", "BuiltIn{GlobalInvocationId,LocalInvocationId,WorkgroupId,NumWorkgroups}",
       ATOMIC_INTEGERS),
    OP("I dimension", "BuiltIn{GlobalSize,GlobalOffset,WorkgroupSize,EnqueuedWorkgroupSize}",
       .scalars = WORDS),
    OP("I", "BuiltIn{GlobalLinearId,LocalInvocationIndex}", .scalars = WORDS),
    OP("uint", "BuiltIn{SubgroupSize,NumSubgroups,SubgroupId,SubgroupLocalInvocationId}", ANYWHERE),
    OP("uint", "BuiltIn{WorkDim,SubgroupMaxSize,NumEnqueuedSubgroups}", KERNEL),
    OP("uint4", "BuiltInSubgroup{Eq,Ge,Gt,Le,Lt}Mask{,KHR}", PARTIAL, ANYWHERE),

    OP("void scope semantics", "MemoryBarrier", ANYWHERE),
    OP("void group scope semantics", "ControlBarrier", ANYWHERE),
    OP("T T* scope load_semantics", "AtomicLoad", ATOMIC_TYPES),
    OP("void T* scope store_semantics T", "AtomicStore", ATOMIC_TYPES),
    OP("T T* scope semantics T", "AtomicExchange", ATOMIC_TYPES),
    OP("I I* scope semantics no_order I I", "AtomicCompareExchange{,Weak}", ATOMIC_INTEGERS),
    OP("I I* scope semantics", "AtomicI{In,De}crement", ATOMIC_INTEGERS),
    OP("I I* scope semantics I", "Atomic{IAdd,ISub,SMin,UMin,SMax,UMax,And,Or,Xor}",
       ATOMIC_INTEGERS),
    OP("bool int* scope semantics", "AtomicFlagTestAndSet", KERNEL),
    OP("void int* scope store_semantics", "AtomicFlagClear", KERNEL),

    OP("bool group bool", "Group{All,Any}", KERNEL),
    OP("Tn group Tn J", "GroupBroadcast", .others = WORDS),
    OP("Tn workgroup Tn Jm", "GroupBroadcast", .others = WORDS, .lanes = LANES(2) | LANES(3),
       PARTIAL),
    OP("In group scan In", "Group{IAdd,UMin,SMin,UMax,SMax}", KERNEL),
    OP("Fn group scan Fn", "GroupF{Add,Min,Max}", KERNEL),
    OP("event group Tn*3 Tn*1 size size event", "GroupAsyncCopy", KERNEL),
    OP("event group Tn*1 Tn*3 size size event", "GroupAsyncCopy", KERNEL),
    OP("void group int event*04", "GroupWaitEvents", KERNEL),
    OP("bool subgroup", "GroupNonUniformElect", ANYWHERE),
    OP("bool subgroup bool", "GroupNonUniform{All,Any}", ANYWHERE),
    OP("bool subgroup Tn", "GroupNonUniformAllEqual", ANYWHERE),
    OP("Tn subgroup Tn", "GroupNonUniformBroadcastFirst", ANYWHERE),
    OP("Tn subgroup Tn literal", "GroupNonUniformBroadcast", PARTIAL, ANYWHERE),
    OP("Tn subgroup Tn uint", "GroupNonUniformShuffle{,Xor,Up,Down}", PARTIAL, ANYWHERE),
    OP("uint4 subgroup bool", "GroupNonUniformBallot", ANYWHERE),
    OP("bool subgroup uint4", "GroupNonUniformInverseBallot", ANYWHERE),
    OP("bool subgroup uint4 uint", "GroupNonUniformBallotBitExtract", ANYWHERE),
    OP("uint subgroup scan uint4", "GroupNonUniformBallotBitCount", ANYWHERE),
    OP("uint subgroup uint4", "GroupNonUniformBallotFind{L,M}SB", ANYWHERE),
    FOLDS("In", "{IAdd,IMul,SMin,UMin,SMax,UMax,BitwiseAnd,BitwiseOr,BitwiseXor}"),
    FOLDS("Fn", "F{Add,Mul,Min,Max}"),
    FOLDS("booln", "Logical{And,Or,Xor}"),

    OP("sampled_image image_ro sampler", "SampledImage", .images = IMAGES_SAMPLED, PARTIAL),
    OP("T4 sampled_image floatc lod float", "ImageSampleExplicitLod_R<T>4",
       .scalars = TYPE_FLOAT | INTS, .images = IMAGES_SAMPLED, PARTIAL),
    OP("T4 image_r intc", "ImageRead_R<T>4", .scalars = TYPE_HALF | TYPE_FLOAT | INTS,
       .images = IMAGES_OF_COLOUR, PARTIAL),
    OP("void image_w intc T4", "ImageWrite", .scalars = TYPE_HALF | TYPE_FLOAT | INTS,
       .images = IMAGES_OF_COLOUR, PARTIAL),
    OP("int image", "ImageQuery{Format,Order}", .images = IMAGES_OF_COLOUR),
    OP("int image", "ImageQueryLevels", .images = IMAGES_SAMPLED),
    OP("int image", "ImageQuerySamples", .images = IMAGES_MSAA),
    OP("int2 image zero", "ImageQuerySizeLod_Rint2", .images = IMAGES_2D | IMAGES_1D_ARRAY,
       PARTIAL),
    OP("int image", "ImageQuerySize_Rint", .images = IMAGES_1D_BUFFER),

    PIPE("Read", "pipe_r"),
    PIPE("Write", "pipe_w"),
    OP("bool reserve_id", "IsValidReserveId", KERNEL),
    OP("pipe_r pipe_storage", "CreatePipeFromPipeStorage_read", KERNEL),
    OP("pipe_w pipe_storage", "CreatePipeFromPipeStorage_write", KERNEL),
    OP("queue", "GetDefaultQueue", KERNEL),
    OP("clk_event", "CreateUserEvent", KERNEL),
    OP("void clk_event", "{Retain,Release}Event", KERNEL),
    OP("bool clk_event", "IsValidEvent", KERNEL),
    OP("void clk_event int", "SetUserEventStatus", KERNEL),
    OP("void clk_event profiling char*1", "CaptureEventProfilingInfo", KERNEL),
    OP("int queue uint clk_event*4 clk_event*4", "EnqueueMarker", KERNEL),
    {0},
};
