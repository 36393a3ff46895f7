// Typing rules for variables, memory accesses, access chains and atomics.
#include "mutators/spirv/generator/rule_set.h"

static const RuleRow places[] = {
    // A block whose members are T, an array of T and a run-time array of T.
    {"record(T)", "block(OpTypeStruct(T,array(T,4),runtime(T)))", ""},
    {"untyped(S,T)", "bound(OpUntypedVariableKHR(uptr(S),S,@T))", ""},
    {"heap(B)", "V=OpUntypedVariableKHR(uptr(S=UniformConstant),S) !OpDecorate(V,BuiltIn,B)", ""},
    {"strided(P)", "P !OpDecorate(@P,ArrayStride,16)", ""},
    {"either(P)", "OpSelect(P,bool,P,P)", ""},
    {"index", "0|1|const(integer,1)|integer", ""},
    {"access", "0|0|0|1*Aligned|Volatile|Nontemporal", ""},
};

static const RuleRow variables[] = {
    {"Variable", "ptr(S=private,data(2)) S", ""},
    {"Variable",
     "ptr(S=Function|Private|Output|Workgroup|storage,T=data(1)) S const(T)|OpConstantNull(T)",
     "loose"},
    {"Variable", "ptr(S=storage,anytype) S", "loose"},
    {"Variable", "ptr(S=private|UniformConstant,leaf|array(leaf,2)) S >bound(R)", "loose"},
    {"Variable",
     "ptr(S=buffer|Workgroup|storage,block(OpTypeStruct(1|2*data(2)|leaf|runtime(data(1))))) S "
     ">bound(R)",
     "shader loose"},
    {"Variable",
     "!B=record(numbers)|words|opaque "
     "ptr(S=buffer|UniformConstant|storage,array(B,2)|runtime(B)|B) S >bound(R) "
     ">needs(RuntimeDescriptorArray)",
     "shader loose"},
    {"Variable", "ptr(S=buffer|storage,block(OpTypeStruct(vec(stored,lanes)))) S >bound(R)",
     "shader loose"},
    {"Variable",
     "!needs(VariablePointers|VariablePointersStorageBuffer) "
     "ptr(S=private,pointer|array(pointer,2)) S",
     "shader loose"},
    {"Variable", "ptr(S=TileAttachmentQCOM|TileImageEXT,image(f32,1|1|4173,0,0,1|2)) S >bound(R)",
     "Fragment loose"},
    {"UntypedVariableKHR", "uptr(S=buffer|Workgroup|storage) S 0|1|1|1*@(words|anytype) >bound(R)",
     "loose"},
    {"UntypedVariableKHR", "uptr(S=private) S @T=data(1) 0|1*const(T)", "loose"},
    {"BufferPointerEXT",
     "uptr(StorageBuffer|Uniform)|ptr(StorageBuffer,words) "
     "OpUntypedAccessChainKHR(uptr(UniformConstant),@runtime(OpTypeBufferEXT(StorageBuffer)),heap("
     "ResourceHeapEXT),0)",
     "shader loose"},
};

static const RuleRow accesses[] = {
    {"Load", "T=data(1) ptr(private,T) access", ""},
    {"Store", "ptr(private,T=data(1)) T access", ""},
    {"Load", "T=numbers ptr(writable,T)", ""},
    {"Store", "ptr(writable,T=numbers) T", ""},
    {"Load", "T=numbers ptr(PhysicalStorageBuffer,T) Aligned 32", "shader"},
    {"Store", "ptr(PhysicalStorageBuffer,T=numbers) T Aligned 32", "shader"},
    {"Load", "T=anytype ptr(storage,T)|uptr(buffer) _", "loose"},
    {"Store", "!T=anytype ptr(storage,T)|uptr(buffer) T _", "loose"},
    {"Load",
     "T=opaque "
     "OpUntypedAccessChainKHR(uptr(UniformConstant),@runtime(T),heap(ResourceHeapEXT|"
     "SamplerHeapEXT),0)",
     "shader loose"},
    {"Load", "T=block(OpTypeStruct(stored|runtime(u32))) var(StorageBuffer,T)", "shader loose"},
    {"Store CopyMemory",
     "var(buffer,T=block(OpTypeStruct(stored|u32))) "
     "ptr(StorageBuffer,T)|T|block(OpTypeStruct(u32))",
     "shader loose"},
    // Through variable pointers.
    {"Load",
     "!needs(VariablePointers) T=data(1)|anymatrix either(ptr(shared,T)|uptr(StorageBuffer))",
     "shader loose"},
    {"Store",
     "!needs(VariablePointers) !T=data(1)|anymatrix either(ptr(shared,T)|uptr(StorageBuffer)) T",
     "shader loose"},
    {"Select",
     "!needs(VariablePointers) !B=words|array(words,2) "
     "!V=var(StorageBuffer,B)|untyped(StorageBuffer,B) typeof(V) bool V V",
     "shader loose"},
    // As HLSL has it before legalization.
    {"Store", "ptr(Function|Private,T=opaque) T", "shader loose"},
    {"PredicatedLoadINTEL", "T=numbers ptr(writable,T) bool T 0|1*Aligned", "kernel"},
    {"PredicatedStoreINTEL", "ptr(writable,T=numbers) T bool 0|1*Aligned", "kernel"},
    {"CopyMemory", "ptr(private,T=data(1)) ptr(private,T) access", ""},
    {"CopyMemory",
     "!T=numbers|void ptr(writable,T)|uptr(StorageBuffer) ptr(writable,T)|uptr(StorageBuffer) _ _",
     "loose"},
    {"CopyMemory",
     "ptr(shared,T=numbers) ptr(shared,T) MakePointerAvailable+NonPrivatePointer Workgroup "
     "MakePointerVisible+NonPrivatePointer Workgroup",
     "GLCompute loose"},
    {"CopyMemorySized", "ptr(writable,data(0)) ptr(writable,data(0)) const(size,1) access",
     "kernel"},
    {"CopyMemorySized",
     "!needs(UntypedPointersKHR) uptr(StorageBuffer) uptr(buffer)|ptr(writable,u32) 4|2|1|u32 "
     "0|1|2*_",
     "shader loose"},
    {"PtrEqual PtrNotEqual", "!needs(VariablePointers) bool P=ptr(shared,numbers) P", "shader"},
    {"PtrDiff", "!needs(VariablePointers) integer P=ptr(shared,numbers) P", "shader"},
    {"PtrEqual PtrNotEqual", "bool P=ptr(writable,data(1)) P", "kernel"},
    {"PtrDiff", "size P=ptr(writable,data(1)) P", "kernel"},
    {"PtrEqual PtrDiff", "!needs(VariablePointersStorageBuffer) bool|u32 P=pointer P|pointer",
     "loose"},
    {"Lifetime*", "ptr(Function,data(1)) 0", ""},
    {"GenericPtrMemSemantics", "u32 ptr(Generic,data(0))", ""},
    {"SizeOf", "u32 ptr(private,data(1))", ""},
    {"ArrayLength", "u32 var(StorageBuffer,record(number32)) 2", "shader"},
    {"ArrayLength", "!needs(VariablePointers) u32 either(ptr(StorageBuffer,record(u32))) 2",
     "shader loose"},
    {"UntypedArrayLengthKHR", "u32 @B=record(number32) untyped(StorageBuffer,B) 2", "shader"},
};

static const RuleRow chains[] = {
    {"AccessChain InBoundsAccessChain", "ptr(S=private,T=data(1)) ptr(S,array(T,several)) index",
     ""},
    {"AccessChain InBoundsAccessChain",
     "ptr(S=private,T=scalar) ptr(S,OpTypeStruct(T,array(vec(T,several),2))) 1 index index", ""},
    {"AccessChain InBoundsAccessChain",
     "ptr(S=StorageBuffer,T=number32) var(S,record(T)) 1|2 index", "shader"},
    {"AccessChain",
     "ptr(S=private,T=real) ptr(S,matrix(T,2,2)|array(cooperative(0|1|2,T),2)) index "
     "index",
     "shader"},
    {"PtrAccessChain InBoundsPtrAccessChain", "P=ptr(writable,data(1)) P index", "kernel"},
    {"PtrAccessChain InBoundsPtrAccessChain",
     "ptr(S=writable,T=scalar) ptr(S,OpTypeStruct(T,array(T,2))) index 1 index", "kernel"},
    {"PtrAccessChain",
     "!needs(VariablePointers|VariablePointersStorageBuffer|PhysicalStorageBufferAddresses) "
     "P=strided(ptr(shared|PhysicalStorageBuffer|storage,numbers|words)) P index",
     "shader loose"},
    {"UntypedAccessChainKHR UntypedInBoundsAccessChainKHR",
     "uptr(S=StorageBuffer) @B=record(number32) untyped(S,B)|var(S,B) 1|2 index", "shader"},
    {"UntypedAccessChainKHR",
     "uptr(S=StorageBuffer) @B=array(words,2) untyped(S,B|words|array(words,3))|var(S,B) index",
     "shader loose"},
    {"UntypedPtrAccessChainKHR UntypedInBoundsPtrAccessChainKHR",
     "!needs(VariablePointers) P=strided(uptr(StorageBuffer)) @words P 0|index 0|1*0",
     "shader loose"},
    {"Untyped*AccessChainKHR", "P=uptr(private) @array(array(scalar,2),2) P index index", "kernel"},
    {"RawAccessChainNV", "ptr(S=StorageBuffer|Uniform,numbers) var(S,words) 16|0|4 u32 u32",
     "shader"},
    {"RawAccessChainNV",
     "ptr(S=StorageBuffer|PhysicalStorageBuffer,data(1)) ptr(S,u32) 16|0 u32 u32 1|2|3",
     "shader loose"},
};

static const RuleRow atomics[] = {
    {"AtomicLoad AtomicIIncrement AtomicIDecrement AtomicExchange AtomicIAdd AtomicISub AtomicSM* "
     "AtomicUM* AtomicAnd AtomicOr AtomicXor",
     "T=i32|i32|first(u64,needs(Int64Atomics)) ptr(shared,T) _ _ T", ""},
    {"AtomicLoad AtomicExchange", "T=f32 ptr(shared,T) _ _ T", ""},
    {"AtomicIAdd AtomicLoad",
     "T=i32 ptr(shared,T)|uptr(StorageBuffer) _ 0x42|0x44|0x48|0x50|0x108 T", "loose"},
    {"AtomicStore", "ptr(shared,T=number32) _ 0|0x44 T", ""},
    {"AtomicCompareExchange*", "T=i32 ptr(shared,T) _ 0|0x48 0 T T", ""},
    {"AtomicCompareExchange", "T=i32 ptr(shared,T) _ 0x48|0x42|0x44 0x42|0x102 T T", "loose"},
    {"AtomicCompareExchange",
     "!needs(VulkanMemoryModel) T=i32 ptr(shared,T) Workgroup 0x42|0x4042|0x6048 0x42|0x4042 T T",
     "GLCompute loose"},
    {"AtomicFAddEXT", "!needs(AtomicFloat32AddEXT) T=f32 ptr(shared,T) _ _ T", ""},
    {"AtomicFM*EXT", "!needs(AtomicFloat32MinMaxEXT) T=f32 ptr(shared,T) _ _ T", ""},
    {"AtomicF*EXT AtomicExchange",
     "!needs(AtomicFloat16VectorNV) T=vec(f16,2|4)|real ptr(shared,T) _ _ T", "loose"},
    {"AtomicFlagTestAndSet", "bool ptr(shared,u32)", ""},
    {"AtomicFlagClear", "ptr(shared,u32)", ""},
    {"AtomicFlagClear AtomicStore", "uptr(shared) _ _ u32", "loose"},
};

const RuleTable memory_rules[] = {
    RULE_TABLE(RULES_DEFINITIONS, "", places),    RULE_TABLE(RULES_INSTRUCTIONS, "", variables),
    RULE_TABLE(RULES_INSTRUCTIONS, "", accesses), RULE_TABLE(RULES_INSTRUCTIONS, "", chains),
    RULE_TABLE(RULES_INSTRUCTIONS, "", atomics),  {0},
};
