// Typing rules for cooperative matrices and vectors, tensors and graphs.
#include "mutators/spirv/generator/rule_set.h"

static const RuleRow terms[] = {
    {"anycoopmat", "coopmat(number,16,16,0|1|2)", ""},
    {"elements", "ptr(Workgroup|StorageBuffer,number32)", ""},
    {"elementarray",
     "ptr(Workgroup,array(number32|f16,64))|OpAccessChain(ptr(StorageBuffer,B=laid(array(u32,64))),"
     "var(StorageBuffer,first(K=OpTypeStruct(B),OpDecorate(@K,Block),OpMemberDecorate(@K,0,Offset,"
     "0))),0)",
     ""},
    {"localsize", "OpExecutionMode(entry,LocalSizeId,3*speclength)", ""},
    {"tensorlayout(N)", "OpTypeTensorLayoutNV(N,0|1|2)", ""},
    {"tensorview", "OpTypeTensorViewNV(2,const(bool),0,1)", ""},
    {"decoder(T)", "fn(T,ptr(PhysicalStorageBuffer,u32),A=array(u32,2),A)", ""},
    // These start a graph G from type T to type T, and end it.
    {"graph",
     "!needs(GraphARM,TensorsARM) T=tensor(number32,1|2) G=OpGraphARM(OpTypeGraphARM(1,T,T))", ""},
    {"arraygraph",
     "!needs(GraphARM,TensorsARM) U=tensor(number32,1) T=array(U,2) "
     "G=OpGraphARM(OpTypeGraphARM(1,T,T))",
     ""},
    {"endgraph", "OpGraphEndARM() OpGraphEntryPointARM(G,'graph',2*var(UniformConstant,T))", ""},
    // A whole graph G, which passes its input I on.
    {"wholegraph", "graph I=OpGraphInputARM(T,0) OpGraphSetOutputARM(I,0) endgraph", ""},
};

static const RuleRow tensor_addressing[] = {
    {"TensorView", "tensorview", ""},
    {"DecodeFunc", "decoder(T)", ""},
    {"DecodeVectorFunc", "decoder(vec(T,2|4))", ""},
};

static const RuleRow tensor_operands[] = {
    {"OutOfBoundsValueARM", "T", ""},
    {"MakeElement*", "Workgroup", ""},
};

static const RuleRow matrices[] = {
    {"TypeCooperativeMatrixKHR", "number|oddscalar Subgroup|Workgroup 16|speclength 16 0|1|2", ""},
    {"TypeCooperativeMatrixKHR", "!0|1*localsize number Workgroup 16 16 0|1|2 >0|1*localsize",
     "GLCompute loose"},
    {"TypeCooperativeMatrixNV", "number Subgroup 8|speclength 8", ""},
    {"CooperativeMatrixLoadKHR", "anycoopmat elements 0|1 u32", "GLCompute"},
    {"CooperativeMatrixStoreKHR", "elements anycoopmat 0|1 u32", "GLCompute"},
    {"CooperativeMatrixLoadKHR",
     "!needs(CooperativeMatrixLayoutsARM) coopmat(number,16|6|3,16|6|3,0|1|2) elements 4202|4203 "
     "1|2|4",
     "GLCompute loose"},
    {"CooperativeMatrixLoadNV", "coopmatnv(number,8,8) elements u32 const(bool)", "GLCompute"},
    {"CooperativeMatrixStoreNV", "elements coopmatnv(number,8,8) u32 const(bool)", "GLCompute"},
    {"CooperativeMatrixLengthKHR", "u32 @anycoopmat", ""},
    {"CooperativeMatrixGetCoordinateEXT", "vec(u32,2) anycoopmat u32", ""},
    {"CooperativeMatrixLengthNV", "u32 @coopmatnv(number,8,8)", ""},
    {"CooperativeMatrixMulAddKHR",
     "C=coopmat(T=number,M=8|16,N=8|16,2) coopmat(T,M,K=8|16,0) coopmat(T,K,N,1) C", ""},
    {"CooperativeMatrixMulAddNV",
     "C=coopmatnv(T=number,M=8|16,N=8|16) coopmatnv(T,M,K=8|16) coopmatnv(T,K,N) C", ""},
    {"CooperativeMatrixConvertNV", "coopmat(T=number,16,8,0|1) coopmat(T,16,8,2)", ""},
    {"CooperativeMatrixTransposeNV", "coopmat(T=number,16,8,1) coopmat(T,8,16,2)", ""},
    {"CooperativeMatrixReduceNV", "M=coopmat(T=number,16,16,2) M 1|2|3 fn(T,T,T)", ""},
    {"CooperativeMatrixReduceNV", "coopmat(T=number,8,8,2) coopmat(T,16,16,2) 4 fn(T,T,T)", ""},
    {"CooperativeMatrixPerElementOpNV", "M=coopmat(T=number,16,16,2) M fn(T,u32,u32,T)", ""},
    {"CooperativeMatrixPerElementOpNV", "M=coopmat(T=number,16,16,2) M fn(T,u32,u32,T,T) T|M", ""},
    {"CooperativeMatrixLoadTensorNV",
     "M=coopmat(T=number,16,16,2) elements M tensorlayout(2) 0 "
     "0|TensorView|DecodeFunc|DecodeFunc+DecodeVectorFunc|_",
     "GLCompute loose"},
    {"CooperativeMatrixStoreTensorNV",
     "elements coopmat(T=number,16,16,2) tensorlayout(2) 0 0|TensorView", "GLCompute"},
    {"CompositeConstructCoopMatQCOM",
     "coopmat(T=f32|f16|u8|u32,8|16|32,8|16|32,0|1|2) array(T|u32,8|16|32)", "shader loose"},
    {"CompositeExtractCoopMatQCOM",
     "array(first(U=f32|f16|u8|u32)|u32,8|16|32) coopmat(U|f32,8|16|32,8|16|32,0|1|2)",
     "shader loose"},
    {"ExtractSubArrayQCOM", "array(T=number32|f16,4) array(T,8) i32", ""},
    {"BitCastArrayQCOM", "array(number32,4) array(number32,4)|array(f16,8)", ""},
};

static const RuleRow vectors[] = {
    {"TypeVectorIdEXT", "number 4|8|speclength", ""},
    {"CooperativeVectorLoadNV", "coopvec(number,4) elementarray u32", "GLCompute"},
    {"CooperativeVectorStoreNV", "elementarray u32 coopvec(number,4)", "GLCompute"},
    {"CooperativeVectorReduceSumAccumulateNV", "elementarray u32 coopvec(f16,4)", "GLCompute"},
    {"CooperativeVectorOuterProductAccumulateNV", "elementarray u32 V=coopvec(f16,4) V 3 0 0|1*u32",
     "GLCompute"},
    {"CooperativeVectorMatrixMulNV",
     "coopvec(f16|number32,M=4|8) coopvec(f16,K=4|8) 0 elementarray u32 0 M K 0 const(bool) "
     "0|1*u32",
     "GLCompute"},
    {"CooperativeVectorMatrixMulAddNV",
     "coopvec(f16|number32,M=4|8) coopvec(f16,K=4|8) 0 elementarray u32 0 elementarray u32 0 M K 0 "
     "const(bool) 0|1*u32",
     "GLCompute"},
};

static const RuleRow layouts[] = {
    {"TypeTensorLayoutNV", "1|2|5 0|1|4", ""},
    {"TypeTensorViewNV", "2 const(bool) 1 0", ""},
    {"CreateTensorLayoutNV", "tensorlayout(several)", ""},
    {"CreateTensorViewNV", "tensorview", ""},
    {"TensorLayoutSetDimensionNV TensorLayoutSetStrideNV TensorLayoutSetBlockSizeNV",
     "L=tensorlayout(N=1|2) L N*u32", ""},
    {"TensorLayoutSliceNV", "L=tensorlayout(N=1|2) L add(N,N)*u32", ""},
    {"TensorLayoutSetClampValueNV", "L=tensorlayout(2) L u32", ""},
    {"TensorViewSetDimensionNV TensorViewSetStrideNV", "V=tensorview V 2*u32", ""},
    {"TensorViewSetClipNV", "V=tensorview V 4*u32", ""},
};

static const RuleRow tensors[] = {
    {"TypeTensorARM", "scalar N=1|2 0|1*shape(N)", ""},
    {"TensorReadARM", "!T=number T|array(T,2) tensor(T,N=1|2) array(u32,N)", "shader"},
    {"TensorWriteARM", "tensor(T=number,N=1|2) array(u32,N) T|array(T,2)", "shader"},
    {"TensorQuerySizeARM", "u32 tensor(number,2) 0|1", "shader"},
    {"ConstantComposite", "tensor(T=number,1) T T", "shader"},
    {"ConstantComposite", "tensor(T=number,2) 2*OpConstantComposite(tensor(T,1),T,T)", "shader"},
    {"ConstantComposite", "tensor(T=number,2|3) 2*OpConstantNull(tensor(T,1|2))", "shader loose"},
    {"*ConstantCompositeReplicateEXT CompositeConstructReplicateEXT",
     "tensor(T=number,1|2) T|OpConstantNull(tensor(T,1))", "shader loose"},
    {"TypeGraphARM", "N=0|1|2 add(N,1)*tensor(number,1)|array(tensor(f32,1),2)", "shader loose"},
    {"GraphConstantARM",
     "U=tensor(number,1|2) 0|1 >graph >OpGraphSetOutputARM(OpGraphInputARM(T,0),0) >endgraph",
     "shader"},
    {"GraphARM",
     "!T=tensor(number32,1) OpTypeGraphARM(1,T,T) >G=R "
     ">OpGraphSetOutputARM(OpGraphInputARM(T,0),0) >endgraph",
     "shader last"},
    {"GraphInputARM", "!graph T 0 >OpGraphSetOutputARM(R,0) >endgraph", "shader last"},
    {"GraphInputARM", "!arraygraph U 0 0|1 >OpGraphSetOutputARM(R,0,0) >endgraph", "shader last"},
    {"GraphSetOutputARM", "!graph OpGraphInputARM(T,0) 0 >endgraph", "shader last"},
    {"GraphSetOutputARM", "!arraygraph OpGraphInputARM(U,0,0) 0 0|1 >endgraph", "shader last"},
    {"CompositeExtract",
     "!arraygraph U OpGraphInputARM(T,0) 0|1 >OpGraphSetOutputARM(R,0,0) >endgraph",
     "shader last loose"},
    {"GraphEndARM",
     "!graph !OpGraphSetOutputARM(OpGraphInputARM(T,0),0) "
     ">OpGraphEntryPointARM(G,'graph',2*var(UniformConstant,T))",
     "shader last"},
    {"GraphEntryPointARM",
     "!graph !OpGraphSetOutputARM(OpGraphInputARM(T,0),0) !OpGraphEndARM() G 'graph' "
     "2*var(UniformConstant,T)",
     "shader last"},
};

static const RuleRow graph_debug[] = {
    {"DebugGraph", "!wholegraph void G 'name'", "shader last"},
    {"DebugOperation", "!wholegraph void %DebugGraph(void,G,'graph') 'name' 1|2*I", "shader last"},
    {"DebugTensor", "!wholegraph void I 'name'", "shader last"},
    {"DebugTensor", "!wholegraph void OpConstantNull(array(T,2)) 'name' 0|1", "shader last"},
};

const RuleTable tensor_rules[] = {
    RULE_TABLE(RULES_DEFINITIONS, "", terms),
    RULE_TABLE(RULES_PARAMETERS, "TensorAddressingOperands", tensor_addressing),
    RULE_TABLE(RULES_PARAMETERS, "TensorOperands", tensor_operands),
    RULE_TABLE(RULES_INSTRUCTIONS, "", matrices),
    RULE_TABLE(RULES_INSTRUCTIONS, "", vectors),
    RULE_TABLE(RULES_INSTRUCTIONS, "", layouts),
    RULE_TABLE(RULES_INSTRUCTIONS, "", tensors),
    RULE_TABLE(RULES_INSTRUCTIONS, "NonSemantic.Graph.DebugInfo.*", graph_debug),
    {0},
};
