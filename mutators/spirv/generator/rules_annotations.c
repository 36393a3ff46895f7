// Where built-ins, decorations and execution modes go, and what other enumerants are used in.
#include "mutators/spirv/generator/rule_set.h"

static const RuleRow terms[] = {
    {"read(V,T)", "V !0|1|1|1*OpLoad(T,V)", ""},
    {"builtinvariable(E,S,T)", "V=OpVariable(ptr(S,T),S) !OpDecorate(V,BuiltIn,E) !read(V,T)", ""},
    {"builtinmember(E,S,T)",
     "!B=OpTypeStruct(T) !OpDecorate(@B,Block) !OpMemberDecorate(@B,0,BuiltIn,E) !U=B|B|array(B,3) "
     "read(OpVariable(ptr(S,U),S),U)",
     ""},
    {"builtin(E,S,T)",
     "builtinvariable(E,S,T)|builtinvariable(E,S,T)|builtinvariable(E,S,T)|builtinmember(E,S,T)",
     ""},
    {"input(E,T)", "builtin(E,Input,T)", ""},
    {"flatinput(E,T)", "V=input(E,T) !0|1|1*OpDecorate(V,Flat)", ""},
    {"inout", "Input|Output", ""},
    // Also as an array with an element for each vertex or primitive.
    {"arrayed(T)", "T|T|array(T,3)", ""},
    {"interface",
     "vec(number32,lanes)|vec(number32,lanes)|array(vec(f32,lanes),2)|data(2)|vec(f64|u64|"
     "oddscalar,lanes)",
     ""},
    {"located(S,T)", "read(var(S,T),T)", ""},
    {"resource", "var(UniformConstant,opaque)|var(buffer,words)", ""},
    {"object", "located(inout,interface)|resource|var(private|storage,data(1))", ""},
    {"operation",
     "OpIAdd|OpFMul|OpFDiv|OpFConvert|OpConvertSToF|OpLoad|OpAccessChain|OpFunctionCall", ""},
    {"target",
     "object|object|object|operation|@anytype|@OpTypeStruct(numbers)|const(numbers)|OpSpecConstant|"
     "fn(void)|entry",
     ""},
    {"laidblock",
     "block(OpTypeStruct(1|2|3*data(2)|data(2)|anymatrix|array(anymatrix,2),0|0|1*runtime(data(1)))"
     ")",
     ""},
};

static const RuleRow builtins[] = {
    {"Position", "builtin(E,inout,arrayed(vec(f32,4)))",
     "Vertex TessellationControl TessellationEvaluation Geometry MeshEXT"},
    {"PointSize", "builtin(E,inout,arrayed(f32))",
     "Vertex TessellationControl TessellationEvaluation Geometry MeshEXT"},
    {"ClipDistance CullDistance", "builtin(E,inout,arrayed(array(f32,2)))",
     "Vertex Fragment TessellationControl Geometry MeshEXT"},
    {"PrimitiveId Layer ViewportIndex PrimitiveShadingRateKHR",
     "V=builtin(E,inout,arrayed(i32)) 0|1*OpDecorate(V,Flat|PerPrimitiveEXT)",
     "Vertex Fragment Geometry TessellationEvaluation MeshEXT ClosestHitKHR"},
    {"CullPrimitiveEXT", "1|1|2*OpDecorate(builtin(E,Output,array(bool,3)|bool),PerPrimitiveEXT)",
     "MeshEXT"},
    {"PrimitivePointIndicesEXT", "builtin(E,Output,array(u32,3))", "MeshEXT"},
    {"PrimitiveLineIndicesEXT", "builtin(E,Output,array(vec(u32,2),3))", "MeshEXT"},
    {"PrimitiveTriangleIndicesEXT", "builtin(E,Output,array(vec(u32,3),3))", "MeshEXT"},
    {"VertexI* InstanceIndex Base* DrawIndex ViewIndex DeviceIndex", "input(E,i32)", "Vertex"},
    {"Base* DrawIndex ViewIndex DeviceIndex", "flatinput(E,i32)", "Fragment GLCompute MeshEXT"},
    {"InvocationId PatchVertices", "input(E,i32)", "TessellationControl"},
    {"TessLevelOuter", "OpDecorate(builtin(E,inout,array(f32,4)),Patch)",
     "TessellationControl TessellationEvaluation"},
    {"TessLevelInner", "OpDecorate(builtin(E,inout,array(f32,2)),Patch)",
     "TessellationControl TessellationEvaluation"},
    {"TessCoord", "input(E,f32x3)", "TessellationEvaluation"},
    {"FragCoord", "input(E,vec(f32,4))", "Fragment"},
    {"PointCoord SamplePosition", "input(E,vec(f32,2))", "Fragment"},
    {"BaryCoord*", "input(E,f32x3)", "Fragment"},
    {"FrontFacing HelperInvocation FullyCoveredEXT", "input(E,bool)", "Fragment"},
    {"SampleId FragInvocationCountEXT ShadingRateKHR", "flatinput(E,i32)", "Fragment"},
    {"FragSizeEXT TileOffsetQCOM TileApronSizeQCOM", "flatinput(E,vec(u32,2))", "Fragment"},
    {"SampleMask", "builtin(E,inout,array(i32,1))", "Fragment"},
    {"FragDepth", "OpExecutionMode(entry,DepthReplacing) builtin(E,Output,f32)", "Fragment"},
    {"FragStencilRefEXT", "builtin(E,Output,i32)", "Fragment"},
    {"WorkgroupSize",
     "OpDecorate(OpConstantComposite(vec(T=u32,3),3*const(T,1|2|3|0)),BuiltIn,E) "
     "0|1*OpExecutionMode(entry,DerivativeGroupQuadsKHR|DerivativeGroupLinearKHR)",
     "GLCompute"},
    {"WorkgroupSize",
     "!C=OpSpecConstantComposite(V=vec(u32,3),1,2,2) OpCopyObject(V,C) OpDecorate(C,BuiltIn,E)",
     "GLCompute"},
    {"NumWorkgroups Workgroup* *InvocationId TileDimensionQCOM", "input(E,vec(u32,3))",
     "GLCompute"},
    {"Subgroup*Mask", "input(E,vec(u32,4))", "GLCompute"},
    {"Launch*", "input(E,vec(u32,3))",
     "RayGenerationKHR IntersectionKHR AnyHitKHR ClosestHitKHR MissKHR CallableKHR"},
    {"*RayOriginKHR *RayDirectionKHR", "input(E,f32x3)",
     "RayGenerationKHR IntersectionKHR AnyHitKHR ClosestHitKHR MissKHR CallableKHR"},
    {"RayTm* HitTNV", "input(E,f32)",
     "RayGenerationKHR IntersectionKHR AnyHitKHR ClosestHitKHR MissKHR CallableKHR"},
    {"*ToWorldKHR *ToObjectKHR", "input(E,matrix(f32,3,4))",
     "RayGenerationKHR IntersectionKHR AnyHitKHR ClosestHitKHR MissKHR CallableKHR"},
    {"HitTriangleVertexPositionsKHR", "input(E,array(f32x3,3))",
     "RayGenerationKHR IntersectionKHR AnyHitKHR ClosestHitKHR MissKHR CallableKHR"},
    {"Instance* HitKindKHR IncomingRayFlagsKHR RayGeometryIndexKHR CullMaskKHR", "input(E,u32)",
     "RayGenerationKHR IntersectionKHR AnyHitKHR ClosestHitKHR MissKHR CallableKHR otherwise"},
    {"*HeapEXT", "heap(E)", "shader"},
    {"*", "input(E,u32|u32|vec(size,3)|interface)", "otherwise"},
};

static const RuleRow decoration_parameters[] = {
    {"Location Component Index Binding DescriptorSet", "0|0|1|2|3", ""},
    {"*Stride Offset Alignment*", "4|16|0|8", ""},
    {"*Id*", "2|4|speclength", ""},
    {"LinkageAttributes", "'name' Import|Export|_", ""},
};

static const RuleRow decorations[] = {
    {"*", "OpDecorate(target,E)", ""},
    {"*", "OpMemberDecorate(@OpTypeStruct(data(1),data(0)),0|1,E)", ""},
    {"*",
     "!G=OpDecorationGroup() OpDecorate(G,E) "
     "OpGroupDecorate(G,1|2*target)|OpGroupMemberDecorate(G,@OpTypeStruct(u32),0)",
     ""},
    {"Block BufferBlock Offset ArrayStride MatrixStride RowMajor",
     "read(var(buffer|Workgroup,B=laidblock),B)", "shader"},
    {"Block Aliased",
     "!needs(WorkgroupMemoryExplicitLayoutKHR) "
     "1|2*OpDecorate(var(Workgroup,words|u32)|OpUntypedVariableKHR(uptr(Workgroup),Workgroup,@("
     "words|u32)),Aliased|Volatile)",
     "GLCompute"},
    {"BufferBlock",
     "!B=laid(OpTypeStruct(data(1),0|1*runtime(u32))) OpDecorate(@B,E) var(Uniform|buffer,B)",
     "shader"},
    {"Block Offset", "1|2*located(buffer|inout|private,words|laid(data(2))|data(2))", "shader"},
    {"ArrayStride",
     "!A=array(words|opaque,2)|runtime(words|opaque) OpDecorate(@A,E) "
     "needs(RuntimeDescriptorArray) var(buffer|UniformConstant,A)",
     "shader"},
    {"Offset MatrixStride", "!T=laid(data(2)|array(anymatrix,2)) OpLoad(T,uptr(buffer))", "shader"},
    {"Offset", "!P=ptr(PhysicalStorageBuffer,B=laidblock) OpLoad(B,P,Aligned,16)", "shader"},
    {"Location Component Index", "1|2*OpDecorate(located(inout,interface),E)",
     "Vertex Fragment TessellationControl Geometry MeshEXT"},
    {"Location", "1|2*read(marked(var(TileImageEXT,I=image(f32,4173,0,0,2)),E),I)", "Fragment"},
    {"Location Component",
     "!B=OpTypeStruct(interface,interface) OpDecorate(@B,Block) "
     "read(OpVariable(ptr(S=inout,B),S),B) OpMemberDecorate(@B,0,Location) "
     "OpMemberDecorate(@B,1,Location) 0|1|2*OpMemberDecorate(@B,0|1,E)",
     "Vertex Fragment"},
    {"Flat NoPerspective Centroid Sample Patch Invariant PerVertexKHR PerPrimitiveEXT Xfb* Stream",
     "OpDecorate(located(inout,arrayed(interface)),E)",
     "Vertex Fragment TessellationControl Geometry MeshEXT"},
    {"Invariant Coherent Volatile NonWritable NonReadable",
     "!B=words OpMemberDecorate(@B,0,E) var(buffer,B) needs(Shader|VulkanMemoryModel)", "shader"},
    {"NonWritable NonReadable Coherent Volatile Restrict Aliased InputAttachmentIndex Binding "
     "DescriptorSet",
     "OpDecorate(resource,E) needs(Shader|VulkanMemoryModel)", "shader"},
    {"NonWritable NonReadable", "OpDecorate(OpBufferPointerEXT,E)", "shader"},
    {"FPRoundingMode",
     "!V=OpFConvert(T=vec(f16,N=lanes),vec(f32,N)) OpStore(ptr(StorageBuffer|writable,T),V) "
     "OpDecorate(V,E)",
     ""},
    {"FPFastMathMode NoContraction NoSignedWrap NoUnsignedWrap RelaxedPrecision Uniform* "
     "NonUniform Saturated* FPRoundingMode",
     "!V=operation OpDecorate(V,E) 0|0|1*OpDecorate(V,NoContraction)", ""},
    {"CooperativeMatrixTransposeEXT",
     "OpDecorate(OpFConvert(coopmat(f16,16,8,0|1),coopmat(f32,8,16,2)),E)", "GLCompute"},
    {"SpecId", "OpDecorate(OpSpecConstant|OpSpecConstantTrue,E)", ""},
    {"LinkageAttributes",
     "OpDecorate(fn(void)|entry|OpVariable(ptr(S=private,T=u32),S,0|1*const(T)),E)", ""},
    {"ArrayStrideIdEXT",
     "!N=const(u32,16) OpDecorate(@(runtime(opaque|u32)|array(opaque|words,2)),E,N)", "shader"},
    {"OffsetIdEXT", "!N=const(u32,16) OpMemberDecorateIdEXT(@OpTypeStruct(opaque|u32),0,E,N)",
     "shader"},
};

static const RuleRow mode_parameters[] = {
    {"LocalSize* TileShadingRateQCOM", "3*1|2|2|3|4", ""},
    {"*Preserve *FlushToZero RoundingMode*", "16|32|64", ""},
    {"FPFastMathDefault", "@real 0|3|0x10|0x30000|0x40000|0x70000", ""},
    {"OpacityMicromapIdKHR", "const(bool)", ""},
    {"*Id* *AMDX", "3*1|2", "otherwise"},
};

static const RuleRow modes[] = {
    {"*", "1|1|2*OpExecutionMode(entry,E)", ""},
    {"Depth* Stencil* *Interlock* Origin* Pixel* Early* NonCoherent*",
     "OpExecutionMode(entry,E) 0|1*OpExecutionMode(entry,add(E,1|2|0xffffffff))", "Fragment"},
    {"Spacing* VertexOrder* Quads Isolines Input* Output*",
     "OpExecutionMode(entry,E) 0|1*OpExecutionMode(entry,add(E,1))",
     "TessellationControl TessellationEvaluation Geometry MeshEXT"},
    {"DerivativeGroup* TileShadingRateQCOM LocalSize*",
     "OpExecutionMode(entry,E) 0|1*OpExecutionMode(entry,LocalSizeId) 0|1*OpDPdx", "GLCompute"},
    {"MaximallyReconvergesKHR",
     "OpExecutionMode(entry,E) loop(0)|OpGroupNonUniformElect|OpTraceRayKHR",
     "GLCompute RayGenerationKHR"},
    {"FPFastMathDefault",
     "OpExecutionMode(entry,E) "
     "OpExecutionMode(entry,E|ContractionOff|SignedZeroInfNanPreserve)|OpDecorate(OpFMul,"
     "NoContraction|FPFastMathMode)",
     ""},
};

static const RuleRow capabilities[] = {
    {"*", "OpCapability(E)", ""},
};

static const RuleRow models[] = {
    {"*", "OpEntryPoint(E,fn(void)|entry,'main'|'other')", ""},
};

static const RuleRow storage_classes[] = {
    {"*", "1|2*located(E,data(1)|words|leaf)", ""},
    {"*", "OpStore(var(E,T=u32|words),T)", ""},
};

static const RuleRow loop_controls[] = {
    {"*", "loop(E)", ""},
    {"*Length *Iterations *Multiple *Count", "loop(add(E,1|2))", ""}, // with a word on unrolling
};

static const RuleRow formats[] = {
    {"*",
     "OpImageRead(vec(T=number32|u64,4),OpTypeImage(T,1,0,0,0,2,E),vec(i32,2),0|0|SignExtend|"
     "ZeroExtend)",
     "shader"},
};

const RuleTable annotation_rules[] = {
    RULE_TABLE(RULES_DEFINITIONS, "", terms),
    RULE_TABLE(RULES_USES, "BuiltIn", builtins),
    RULE_TABLE(RULES_PARAMETERS, "Decoration", decoration_parameters),
    RULE_TABLE(RULES_USES, "Decoration", decorations),
    RULE_TABLE(RULES_PARAMETERS, "ExecutionMode", mode_parameters),
    RULE_TABLE(RULES_USES, "ExecutionMode", modes),
    RULE_TABLE(RULES_USES, "Capability", capabilities),
    RULE_TABLE(RULES_USES, "ExecutionModel", models),
    RULE_TABLE(RULES_USES, "StorageClass", storage_classes),
    RULE_TABLE(RULES_USES, "LoopControl", loop_controls),
    RULE_TABLE(RULES_USES, "ImageFormat", formats),
    {0},
};
