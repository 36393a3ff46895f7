// Typing rules for the extended instruction sets.
#include "mutators/spirv/generator/rule_set.h"

static const RuleRow terms[] = {
    {"real32", "vec(f32|f32|f16,lanes)", ""},
    {"clreals", "vec(real,N=lanes|lanes|8|16)", ""},
    {"clints", "vec(integer,N=lanes|lanes|8|16)", ""},
    {"source", "ptr(writable|UniformConstant,T)", ""},
    {"debugtype",
     "%DebugTypeBasic|%DebugTypeBasic|%DebugTypeVector|%DebugTypePointer|%DebugTypeComposite|%"
     "DebugTypeArray",
     ""},
    {"debugscope", "%DebugCompilationUnit|%DebugCompilationUnit|%DebugFunction|%DebugLexicalBlock",
     ""},
};

static const RuleRow glsl[] = {
    {"SAbs SSign UMin UMax SMin SMax UClamp SClamp", "T=ints T T T", "shader"},
    {"Find*", "T=vec(i32,lanes) T", "shader"},
    {"Determinant", "T=real matrix(T,N=several,N)", "shader"},
    {"MatrixInverse", "M=matrix(real,N=several,N) M", "shader"},
    {"Modf", "T=reals T ptr(Function,T)", "shader"},
    {"ModfStruct", "OpTypeStruct(T=reals,T) T", "shader"},
    {"Frexp", "T=vec(real,N=lanes) T ptr(Function,vec(i32,N))", "shader"},
    {"FrexpStruct", "OpTypeStruct(T=vec(real,N=lanes),vec(i32,N)) T", "shader"},
    {"Ldexp", "T=vec(real,N=lanes) T vec(i32,N)", "shader"},
    {"Pack*4x8", "i32 vec(f32,4)", "shader"},
    {"Pack*2x16", "i32 vec(f32,2)", "shader"},
    {"PackDouble2x32", "f64 vec(i32,2)", "shader"},
    {"Unpack*4x8", "vec(f32,4) i32", "shader"},
    {"Unpack*2x16", "vec(f32,2) i32", "shader"},
    {"UnpackDouble2x32", "vec(i32,2) f64", "shader"},
    {"Length Distance", "T=real V=vec(T,lanes) V", "shader"},
    {"Cross", "V=vec(real,3) V V", "shader"},
    {"Refract", "V=vec(T=real,lanes) V V T", "shader"},
    {"InterpolateAtCentroid InterpolateAtSample", "T=vec(f32,lanes) var(Input,T) i32", "Fragment"},
    {"InterpolateAtOffset", "T=vec(f32,lanes) var(Input,T) vec(f32,2)", "Fragment"},
    {"Round* Trunc F* Ceil Sqrt InverseSqrt *Step N* Reflect", "T=reals T T T", "shader otherwise"},
    {"IMix", "T=ints T T T", "shader loose"},
    {"*", "T=real32 T T T", "shader otherwise"},
};

static const RuleRow opencl[] = {
    {"fract modf sincos", "T=clreals T ptr(writable,T)", "kernel"},
    {"frexp lgamma_r", "T=clreals T ptr(writable,vec(u32,N))", "kernel"},
    {"remquo", "T=clreals T T ptr(writable,vec(u32,N))", "kernel"},
    {"ilogb", "!T=clreals vec(u32,N) T", "kernel"},
    {"ldexp pown rootn", "T=clreals T vec(u32,N)", "kernel"},
    {"nan", "vec(float(W=32|64),N=lanes) vec(int(W,0),N)", "kernel"},
    {"*_upsample", "vec(u32,N=lanes) T=vec(u16,N) T", "kernel"},
    {"*24", "T=vec(u32,lanes) T T T", "kernel"},
    {"s_* u_* clz ctz rotate popcount", "T=clints T T T", "kernel otherwise"},
    {"cross", "T=vec(real,3|4) T T", "kernel"},
    {"*distance *length", "T=f32 V=vec(T,lanes) V", "kernel"},
    {"*normalize half_* native_*", "T=vec(f32,lanes) T T", "kernel"},
    {"bitselect", "T=clreals|clints T T T", "kernel"},
    {"select", "T=vec(int(W=32|64,0)|float(W=32|64),N=lanes) T T vec(int(W,0),N)", "kernel"},
    {"vloadn", "vec(T=number,N=several) size source N", "kernel"},
    {"vstoren", "void vec(T=number,several) size ptr(writable,T)", "kernel"},
    {"vload_half", "!T=f16 f32 size source", "kernel"},
    {"vload_halfn vloada_halfn", "!T=f16 vec(f32,N=several) size source N", "kernel"},
    {"vstore_half vstore_half_r", "void f32|f64 size ptr(writable,f16)", "kernel"},
    {"vstore*_halfn*", "void vec(f32|f64,several) size ptr(writable,f16)", "kernel"},
    {"shuffle", "vec(T=number32,N=2|4) vec(T,2|4) vec(u32,N)", "kernel"},
    {"shuffle2", "vec(T=number32,N=2|4) V=vec(T,2|4) V vec(u32,N)", "kernel"},
    {"printf", "u32 ptr(UniformConstant,u8) 0|1|2*numbers", "kernel"},
    {"printf",
     "!needs('SPV_EXT_relaxed_printf_string_address_space') u32 ptr(writable,u8) 0|1*numbers",
     "kernel"},
    {"prefetch", "void ptr(CrossWorkgroup,numbers) size", "kernel"},
    {"*", "T=clreals T T T", "kernel otherwise"},
    {"sqrt", "T=clreals T >OpDecorate(R,FPRoundingMode)", "kernel loose"},
};

static const RuleRow minmax[] = {
    {"F*", "T=reals T T T", "shader"},
    {"*", "T=ints T T T", "shader otherwise"},
};

static const RuleRow printing[] = {
    {"*", "void 'text' 0|1|2*numbers", ""},
};

static const RuleRow debug_operands[] = {
    {"*Name File Identifier Path CompilerSignature Command-lineArguments", "'name'", ""},
    {"Text", "'one\ntwo lines\nof text\n'|'text'", ""},
    {"Source", "%DebugSource", ""},
    {"Parent Scope", "debugscope", ""},
    {"CompilationUnit", "%DebugCompilationUnit", ""},
    {"BaseType ComponentType UnderlyingType ActualType", "%DebugTypeBasic", ""},
    {"Type ReturnType ParameterTypes MemberType", "debugtype", ""},
    {"Members", "%DebugTypeMember", ""},
    {"StaticMemberDeclaration", "%DebugTypeMember", ""},
    {"Declaration", "%DebugFunctionDeclaration", ""},
    {"Inlined InlinedAt", "%DebugInlinedAt", ""},
    {"LocalVariable", "%DebugLocalVariable", ""},
    {"Expression", "%DebugExpression", ""},
    {"Parameters TemplateParameters", "%DebugTypeTemplateParameter", ""},
    {"VectorType", "%DebugTypeVector", ""},
    {"EntryPoint", "%DebugFunction", ""},
    {"Function Definition", "entry", ""},
    {"Macro", "%DebugMacroDef", ""},
    {"Entity Target", "%DebugTypeComposite", ""},
    {"Line* Column Column* ScopeLine ArgNumber", "1|1|2", ""},
    {"Size", "32", ""},
    {"ComponentCount* VectorCount Rows Columns", "several", ""},
    {"*Version Language Encoding Flags Tag Offset Value Indexes StorageClass TypeQualifier OpCode "
     "Discriminator Use",
     "1", ""},
};

static const RuleRow opencl_debug[] = {
    {"DebugTypeMember", "void _ _ _ _ _ %DebugTypeComposite(void,_,_,_,_,_,_,_,_,_)", "global"},
};

static const RuleRow debug[] = {
    {"DebugScope DebugNoScope", "void", ""},
    {"DebugLine", "void _ 1|2 2 1|1|3|20 3|3|20", ""},
    {"DebugSourceContinued", "!%DebugSource(void,'name',_) void", "global"},
    {"DebugNoLine", "void", ""},
    {"DebugFunctionDefinition", "void %DebugFunction entry", ""},
    {"DebugDeclare", "void _ var(Function,u32)", ""},
    {"DebugValue", "void _ u32", ""},
    {"DebugFunction DebugFunctionDeclaration", "void _ %DebugTypeFunction", "global"},
    {"DebugTypeFunction", "void _ @void|debugtype", "global"},
    {"DebugTypeArray", "void _ 1|2*4|4|4|%DebugGlobalVariable|%DebugLocalVariable", "global"},
    {"DebugTypeCooperativeMatrixKHR", "void _ Subgroup", "global"},
    {"DebugTypeMatrix", "void _ _ const(bool)", "global"},
    {"DebugTypeEnum", "void _ _ _ _ _ _ _ _ 0|1*1 0|1*'name'", "global"},
    {"DebugTypeInheritance", "void 1|2*%DebugTypeComposite", "global loose"},
    {"DebugGlobalVariable", "void _ _ _ _ _ _ _ var(Workgroup,u32)|%DebugInfoNone|1", "global"},
    {"DebugExpression", "void 0|1|2*%DebugOperation", "global"},
    {"DebugOperation", "void 0|3 0|1*1", "global"},
    {"*", "void", "global otherwise"},
};

static const RuleRow reflection_operands[] = {
    {"Decl Kernel", "%Kernel", ""},
    {"ArgInfo", "%ArgumentInfo", ""},
    {"*Name Attributes Data FormatString", "'main'", ""},
    {"Variable", "var(Workgroup,u32)", ""},
    {"*", "0|1|4", ""},
};

static const RuleRow reflection[] = {
    {"ArgumentInfo", "void 'name' 'type' 0|1|2|3*1", "GLCompute last"},
    {"Kernel", "void entry", "GLCompute last"},
    {"*", "void", "GLCompute last otherwise"},
};

#define SOURCE_DEBUG_SETS "DebugInfo OpenCL.DebugInfo.* NonSemantic.Shader.DebugInfo.*"

const RuleTable extended_rules[] = {
    RULE_TABLE(RULES_DEFINITIONS, "", terms),
    RULE_TABLE(RULES_INSTRUCTIONS, "GLSL.std.450", glsl),
    RULE_TABLE(RULES_INSTRUCTIONS, "OpenCL.std", opencl),
    RULE_TABLE(RULES_INSTRUCTIONS, "SPV_AMD_shader_trinary_minmax", minmax),
    RULE_TABLE(RULES_INSTRUCTIONS, "NonSemantic.DebugPrintf", printing),
    RULE_TABLE(RULES_OPERANDS, SOURCE_DEBUG_SETS, debug_operands),
    RULE_TABLE(RULES_INSTRUCTIONS, "OpenCL.DebugInfo.100", opencl_debug),
    RULE_TABLE(RULES_INSTRUCTIONS, SOURCE_DEBUG_SETS, debug),
    RULE_TABLE(RULES_OPERANDS, "NonSemantic.Clspv*", reflection_operands),
    RULE_TABLE(RULES_INSTRUCTIONS, "NonSemantic.Clspv*", reflection),
    {0},
};
