// Typing rules for what only the consumers of kernels check: device-side enqueue, and the
// extensions of Intel and Altera. The validator accepts nearly any types here, so guessing cannot
// learn them.
#include "mutators/spirv/generator/rule_set.h"

#define KERNEL "kernel unchecked"
#define LOOSE KERNEL " loose"

static const RuleRow terms[] = {
    {"clkevent", "OpTypeDeviceEvent()", ""},
    {"ndrange", "OpTypeStruct(u32,A=array(size,3),A,A)", ""},
    {"bytes", "ptr(Generic,u8)", ""},
    {"anywidth", "unsigned|first(int(5|13|65|128,0),needs(ArbitraryPrecisionIntegersALTERA))", ""},
    {"blockdata", "vec(T=u32|u32|u16|u8|u64,1|2|4|8)", ""},
    {"plane(U)", "image(u32,1,0,0,U)", ""},
    {"aliasscopes",
     "!D=OpAliasDomainDeclINTEL() OpAliasScopeListDeclINTEL(1|2*OpAliasScopeDeclINTEL(D))", ""},
    {"condition",
     "OpSpecConstantTrue|OpSpecConstantFalse|OpSpecConstantTargetINTEL|"
     "OpSpecConstantArchitectureINTEL|OpSpecConstantCapabilitiesINTEL",
     ""},
    {"local(T)", "OpVariable(ptr(Function,T),Function)", ""},
};

static const RuleRow enqueue[] = {
    {"BuildNDRange", "ndrange T=size|array(size,2|3) T T", KERNEL},
    {"EnqueueMarker", "u32 _ u32 P=ptr(Generic,clkevent) P", KERNEL},
    {"EnqueueKernel",
     "!N=0|1|2 u32 _ 0|1|2 ndrange u32 P=ptr(Generic,clkevent) P "
     "fn(void,bytes,N*ptr(Workgroup,u8)) bytes _ _ N*size",
     KERNEL},
    {"GetKernelNDrange*", "u32 ndrange fn(void,bytes) bytes", KERNEL},
    {"GetKernelWorkGroupSize GetKernelPreferred*", "u32 fn(void,bytes) bytes", KERNEL},
    {"CaptureEventProfilingInfo", "clkevent 1 ptr(CrossWorkgroup,u64)", KERNEL},
};

static const RuleRow instructions[] = {
    {"Source", "3|4|6 100000|102000|200000|202100|300000 0|1*'file'", KERNEL},
    {"SubgroupShuffleINTEL SubgroupShuffleXorINTEL", "T=numbers T u32", KERNEL},
    {"SubgroupShuffleDownINTEL SubgroupShuffleUpINTEL", "T=numbers T T u32", KERNEL},
    {"SubgroupBlockReadINTEL", "blockdata ptr(CrossWorkgroup|Workgroup,T)", KERNEL},
    {"SubgroupBlockWriteINTEL", "!V=blockdata ptr(CrossWorkgroup|Workgroup,T) V", KERNEL},
    {"SubgroupImage*BlockReadINTEL", "blockdata plane(1) vec(u32,2) 4 4", KERNEL},
    {"SubgroupImageBlockWriteINTEL", "plane(2) vec(u32,2) blockdata", KERNEL},
    {"SubgroupImageMediaBlockWriteINTEL", "plane(2) vec(u32,2) 4 4 blockdata", KERNEL},
    {"SubgroupMatrixMultiplyAccumulateINTEL",
     "T=vec(u32|f32,N=1|2|4|8) 16 vec(u16,N) vec(u32,8) T 0|1*_", KERNEL},
    {"BitwiseFunctionINTEL", "T=ints T T T 0x96", KERNEL},
    {"ConvertFToBF16INTEL", "vec(u16,N=lanes) vec(f32,N)", KERNEL},
    {"ConvertBF16ToFINTEL", "vec(f32,N=lanes) vec(u16,N)", KERNEL},
    {"RoundFToTF32INTEL", "T=vec(f32,lanes) T", KERNEL},
    {"ArithmeticFenceEXT", "T=reals T", KERNEL},
    {"FPGARegALTERA", "T=numbers|ptr(writable,numbers) T", KERNEL},
    {"Fixed*ALTERA", "anywidth anywidth 0|1", KERNEL},
    {"ArbitraryFloatAddALTERA ArbitraryFloatHypotALTERA ArbitraryFloatPow*",
     "anywidth anywidth 4 anywidth 1", KERNEL},
    {"ArbitraryFloatCast* ArbitraryFloatSqrtALTERA", "anywidth anywidth 4 1", KERNEL},
    {"ConvertHandleToImageINTEL", "plane(1|2) size", KERNEL},
    {"ConvertHandleToSamplerINTEL", "OpTypeSampler() size", KERNEL},
    {"ConvertHandleToSampledImageINTEL", "OpTypeSampledImage(plane(1)) size", KERNEL},
    // The validator does not allow these a forward reference to their function.
    {"TaskSequenceCreateALTERA", "OpTypeTaskSequenceALTERA() fn(void|u32) 0|1|4 0|1 1 1", LOOSE},
    {"TaskSequenceGetALTERA", "u32 OpTaskSequenceCreateALTERA", LOOSE},
    {"TaskSequenceAsyncALTERA TaskSequenceReleaseALTERA", "OpTaskSequenceCreateALTERA .", LOOSE},
    {"UntypedPrefetchKHR", "uptr(CrossWorkgroup) size 0|1*0 0|1*1 0|1*1", KERNEL},
    {"VariableLengthArrayINTEL", "ptr(Function,numbers) size", KERNEL},
    {"FunctionPointerCallINTEL",
     "T=void|numbers OpConstantFunctionPointerINTEL(ptr(CodeSectionINTEL,OpTypeFunction(T,U="
     "numbers|pointer)),fn(T,U)) U",
     LOOSE},
    {"Load", "T=numbers ptr(writable,T) AliasScopeINTELMask|NoAliasINTELMask aliasscopes", LOOSE},

    // One composite in several instructions.
    {"TypeStructContinuedINTEL", "!T=number !S=OpTypeStruct(T) 1|2*@T >local(S)", LOOSE},
    {"ConstantCompositeContinuedINTEL",
     "!A=array(T=number,2) !V=const(T) !C=OpConstantComposite(A,V) V >OpStore(local(A),C)", LOOSE},
    {"SpecConstantCompositeContinuedINTEL",
     "!A=array(T=number,2) !V=const(T) !C=OpSpecConstantComposite(A,V) V >OpStore(local(A),C)",
     LOOSE},
    {"CompositeConstructContinuedINTEL",
     "!A=array(T=number,2) !V=val(T) !OpCompositeConstruct(A,V) A V", LOOSE},

    // Variants of a module, of which the consumer keeps one.
    {"SpecConstantTargetINTEL", "bool 0|1|4 0|1|2*1|2", LOOSE},
    {"SpecConstantArchitectureINTEL", "bool 0|1|2 0|1 170|171|174|176 0|1|4", LOOSE},
    {"SpecConstantCapabilitiesINTEL", "bool 1|2*Kernel|Int64|Float16", LOOSE},
    {"ConditionalExtensionINTEL", "condition 'SPV_KHR_expect_assume'", LOOSE},
    {"ConditionalCapabilityINTEL", "condition Int64|Float16", LOOSE},
    {"ConditionalEntryPointINTEL", "condition Kernel fn(void) 'variant' .", LOOSE},
    {"ConditionalCopyObjectINTEL", "T=numbers condition T OpSpecConstantTrue T", LOOSE},

    // OpenCL has no matrices, but a translator may.
    {"MatrixTimesScalar", "!needs(Matrix) M=matrix(T=real,several,several) M T", LOOSE},
    {"VectorTimesMatrix", "vec(T=real,C=several) vec(T,N=several) matrix(T,N,C)", LOOSE},
    {"MatrixTimesVector", "vec(T=real,N=several) matrix(T,N,C=several) vec(T,C)", LOOSE},
    {"MatrixTimesMatrix", "matrix(T=real,N=several,C=several) matrix(T,N,K=several) matrix(T,K,C)",
     LOOSE},
    {"Transpose", "matrix(T=real,N=several,C=several) matrix(T,C,N)", LOOSE},
};

#define MEMORY_DECORATIONS                                                                         \
    "RegisterALTERA MemoryALTERA *BanksALTERA Bank*ALTERA MaxPrivateCopiesALTERA *PumpALTERA "     \
    "MaxReplicatesALTERA *DualPortALTERA MergeALTERA ForcePow2DepthALTERA *SizeALTERA "            \
    "UserSemantic"

static const RuleRow decorations[] = {
    {MEMORY_DECORATIONS,
     "!S=OpTypeStruct(T=data(1),T) 1|2*OpMemberDecorate(@S,0|1,E) "
     "OpInBoundsPtrAccessChain(ptr(Function,T),local(S),0,0|1)",
     KERNEL},
    {MEMORY_DECORATIONS, "1|2*OpDecorate(local(data(1))|var(CrossWorkgroup,data(1)),E)", KERNEL},
    {"BurstCoalesceALTERA CacheSizeALTERA DontStaticallyCoalesceALTERA PrefetchALTERA "
     "BufferLocationALTERA LatencyControl* CacheControl* UserSemantic",
     "OpDecorate(OpInBoundsPtrAccessChain|OpPtrCastToGeneric,E)", KERNEL},
    {"VectorComputeVariableINTEL GlobalVariableOffsetINTEL SingleElementVectorINTEL",
     "!V=var(Private|CrossWorkgroup|Workgroup|UniformConstant,numbers) "
     "OpDecorate(V,VectorComputeVariableINTEL) OpDecorate(V,E)",
     KERNEL},
    {"AliasScopeINTEL NoAliasINTEL", "OpDecorate(OpFunctionCall|OpAtomicIAdd,E,aliasscopes)",
     KERNEL},
    {"ConditionalINTEL",
     "1|2*OpDecorate(fn(void|u32,numbers)|OpFunctionCall|var(CrossWorkgroup,numbers)|const(numbers)"
     "|@OpTypeStruct(u32),E,condition)",
     KERNEL},
};

const RuleTable kernel_extension_rules[] = {
    RULE_TABLE(RULES_DEFINITIONS, "", terms),
    RULE_TABLE(RULES_INSTRUCTIONS, "", enqueue),
    RULE_TABLE(RULES_INSTRUCTIONS, "", instructions),
    RULE_TABLE(RULES_USES, "Decoration", decorations),
    {0},
};
