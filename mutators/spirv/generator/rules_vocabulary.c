// The words that the other rules are written in, and the defaults of core operands.
#include "mutators/spirv/generator/rule_set.h"

static const RuleRow types[] = {
    {"void", "OpTypeVoid()", ""},
    {"bool", "OpTypeBool()", ""},
    {"u8", "int(8,0)", ""},
    {"u16", "int(16,0)", ""},
    {"u32", "int(32,0)", ""},
    {"u64", "int(64,0)", ""},
    {"i32", "int(32,0|1)", ""},
    {"f16", "float(16)", ""},
    {"f32", "float(32)", ""},
    {"f64", "float(64)", ""},
    {"bf16", "OpTypeFloat(16,BFloat16KHR)", ""},
    {"fp8", "OpTypeFloat(8,Float8E4M3EXT|Float8E5M2EXT)", ""},
    {"microscaled",
     "OpTypeFloat(4,Float4E2M1EXT)|OpTypeFloat(6,Float6E2M3EXT|Float6E3M2EXT)|OpTypeFloat(8,"
     "Float8UnsignedE8M0EXT|MXInt8EXT)",
     ""},
    {"width", "32|32|32|32|64|16|8", ""},
    {"unsigned", "int(width,0)", ""},
    {"integer", "int(width,0|0|1)", ""},
    {"real", "f32|f32|f32|f32|f64|f16", ""},
    {"number", "integer|real", ""},
    {"number32", "f32|f32|i32", ""},
    {"scalar", "number|number|bool", ""},
    {"several", "2|3|4", ""},
    {"lanes", "1|1|1|2|3|4", ""},
    {"ints", "vec(integer,lanes)", ""},
    {"reals", "vec(real,lanes)", ""},
    {"numbers", "vec(number,lanes)", ""},
    {"f32x3", "vec(f32,3)", ""},
    {"matrix(T,R,C)", "OpTypeMatrix(vec(T,R),C)", ""},
    {"anymatrix", "matrix(real,several,several)", ""},
    {"runtime(T)", "OpTypeRuntimeArray(T)", ""},
    {"block(T)", "B=laid(T) !pick(kernel,OpDecorate(@B,Block),0)", ""},
    {"words", "block(OpTypeStruct(array(u32,4)))", ""},
    {"uptr(S)", "OpTypeUntypedPointerKHR(S)", ""},
    {"speclength", "OpSpecConstant(u32,2|4)", ""},
    // Storage classes: for any data, for any of this flavour, and for blocks.
    {"private", "pick(kernel,Function|Private|Workgroup,Function|Workgroup|CrossWorkgroup)", ""},
    {"writable",
     "pick(kernel,Function|Private|Workgroup|StorageBuffer,Function|Workgroup|CrossWorkgroup|"
     "Generic)",
     ""},
    {"shared", "pick(kernel,Workgroup|StorageBuffer,Workgroup|CrossWorkgroup|Generic)", ""},
    {"buffer", "StorageBuffer|StorageBuffer|Uniform|PushConstant", ""},
    {"storage",
     "private|buffer|UniformConstant|Input|Output|Input|Output|Generic|Image|AtomicCounter|"
     "PhysicalStorageBuffer|RayPayloadKHR|IncomingRayPayloadKHR|HitAttributeKHR|"
     "IncomingCallableDataKHR|ShaderRecordBufferKHR|HitObjectAttributeNV|HitObjectAttributeEXT|"
     "TaskPayloadWorkgroupEXT|TileImageEXT|TileAttachmentQCOM|NodePayloadAMDX",
     ""},
    {"bound(V)", "V !OpDecorate(V,DescriptorSet,0) !OpDecorate(V,Binding,0)", ""},
    {"coopmat(T,R,C,U)", "OpTypeCooperativeMatrixKHR(T,Subgroup,R,C,U)", ""},
    {"coopmatnv(T,R,C)", "OpTypeCooperativeMatrixNV(T,Subgroup,R,C)", ""},
    {"coopvec(T,N)", "!needs(CooperativeVectorNV|LongVectorEXT) OpTypeVectorIdEXT(T,N)", ""},
    // The same cooperative type around different components, chosen by K.
    {"cooperative(K,T)",
     "pick(K,coopmatnv(T,8,8),coopmat(T,16,16,2)|coopmatnv(T,8,8),coopvec(T,4)|coopmatnv(T,8,8))",
     ""},
    {"shape(N)", "OpConstantComposite(array(u32,N),N*2)", ""},
    {"tensor(T,N)", "OpTypeTensorARM(T,N,shape(N))", ""},
    // An image of texels T, dimension D, arrayed A, multisampled M and use U.
    {"image(T,D,A,M,U)",
     "pick(kernel,OpTypeImage(T,D,0,A,M,U,Unknown),first(OpTypeImage(void,D,0,A,0,0,Unknown,pick(U,"
     "ReadWrite,ReadOnly,ReadWrite)),needs(ImageBasic)))",
     ""},
    {"texture", "image(number32,1,0,0,1)", ""},
    {"opaque",
     "texture|image(f32,1,0,0,2)|OpTypeSampler()|OpTypeSampledImage(texture)|"
     "OpTypeAccelerationStructureKHR()|OpTypeRayQueryKHR()|OpTypeHitObjectNV()|OpTypeEvent()|"
     "OpTypeBufferEXT(StorageBuffer|Uniform)|tensor(f32,1|2)",
     ""},
    // Narrow numbers with the capability to store them, but not to compute with them.
    {"halfstorage",
     "needs(StorageBuffer16BitAccess|StorageBuffer16BitAccess|UniformAndStorageBuffer16BitAccess|"
     "StoragePushConstant16|"
     "StorageInputOutput16)",
     ""},
    {"storedint",
     "first(OpTypeInt(8,0),needs(StorageBuffer8BitAccess|StorageBuffer8BitAccess|"
     "UniformAndStorageBuffer8BitAccess|"
     "StoragePushConstant8))|first(OpTypeInt(16,0),halfstorage)",
     ""},
    {"storedfloat", "first(OpTypeFloat(16),halfstorage)", ""},
    {"stored", "storedint|storedint|storedfloat", ""},
    // Numbers that only some instructions may take.
    {"oddint", "u8|u16|storedint|storedint|storedint|first(int(4,0),needs(Int4TypeINTEL))", ""},
    {"oddfloat", "f16|storedfloat|storedfloat|bf16|bf16|fp8|fp8|microscaled|microscaled", ""},
    {"oddscalar", "oddint|oddfloat|oddfloat", ""},
    {"pointer",
     "ptr(private|StorageBuffer|PhysicalStorageBuffer,numbers)|uptr(StorageBuffer|Workgroup)", ""},
    {"leaf",
     "data(1)|data(1)|numbers|numbers|opaque|pointer|vec(oddscalar|stored,lanes)|cooperative(0|1|2,"
     "f32)|coopvec(f32,speclength|8)",
     ""},
    {"anytype",
     "data(1)|leaf|leaf|leaf|void|bool|OpTypeStruct()|OpTypeStruct(leaf,leaf)|array(leaf,2)|"
     "runtime(leaf)|OpTypeFunction(void)",
     ""},
    // Ids that are seldom what an operand wants.
    {"unrelatedglobal", "@u32|@void|@leaf|entry|'text'|OpUndef(leaf)|OpDecorationGroup()", ""},
    {"unrelated", "unrelatedglobal|unrelatedglobal|OpFunctionCall(void,fn(void))|var(Function,u32)",
     ""},
    // For an instruction without a rule: its type T, and its operands. A guess that was accepted
    // is used again, so most options are one definite type.
    {"guesstype", "u32|u32|f32|f32|bool|u64|f16|vec(u32,2)|vec(f32,2)|f32x3|vec(f32,4)|data(1)",
     ""},
    {"guess",
     "T|T|T|T|u32|u32|u32|0|bool|f32|vec(f32,2)|f32x3|vec(u32,2)|vec(u32,4)|u64|ptr(Function,T)|"
     "ptr(shared,T)|void|@T|U|leaf",
     ""},
};

static const RuleRow operands[] = {
    {"Execution", "Subgroup|Subgroup|Workgroup", ""},
    {"IdScope", "Workgroup|Device|Subgroup", ""},
    {"Unequal", "0", ""},
    {"IdMemorySemantics", "0", ""},
    {"GroupOperation", "Reduce|InclusiveScan|ExclusiveScan", ""},
    {"Predicate Condition", "bool", ""},
    {"Sampler", "OpTypeSampler()", ""},
    {"SampledImage", "OpTypeSampledImage(texture)", ""},
    {"PacketSize PacketAlignment NumPackets ParamSize ParamAlign", "4", ""},
    {"ReserveId", "OpTypeReserveId()", ""},
    {"Queue", "OpTypeQueue()", ""},
    {"File", "'file'", ""},
};

static const RuleRow parameters[] = {
    {"Aligned", "16|8|4", ""},
    {"MakePointer*", "Workgroup|Device", ""},
};

const RuleTable vocabulary_rules[] = {
    RULE_TABLE(RULES_DEFINITIONS, "", types),
    RULE_TABLE(RULES_OPERANDS, "", operands),
    RULE_TABLE(RULES_PARAMETERS, "MemoryAccess", parameters),
    {0},
};
