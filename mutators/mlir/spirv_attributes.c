// Patterns for the spirv dialect's attributes, most of which are decorations, and its rules.
#include "mutators/mlir/requirements.h"
#include "mutators/mlir/spirv_tables.h"

#define VARIABLE " spirv.GlobalVariable "
#define FLOATS " spirv.FAdd spirv.FSub spirv.FMul spirv.FDiv spirv.FNegate spirv.Dot "
#define ACCESSES " spirv.Load spirv.Store "

const AttributePattern spirv_attributes[] = {
    {" spirv.module ", "vce_triple", "~{requirements}"},
    {" spirv.module ", "spirv.target_env",
     "#spirv.target_env<~{requirements}, #spirv.resource_limits<>>"},
    {" spirv.module ", "addressing_model",
     "#spirv.addressing_model<`Logical|Physical32|Physical64|PhysicalStorageBuffer64`>"},
    {" spirv.module ", "memory_model", "#spirv.memory_model<`Simple|GLSL450|OpenCL|Vulkan`>"},
    {" spirv.func ", "function_control", "#spirv.function_control<~c>"},
    {" spirv.func" VARIABLE, "linkage_attributes",
     "#spirv.linkage_attributes<linkage_name = \"~s\", linkage_type = <`Export|LinkOnceODR`>>"},
    {VARIABLE, "binding descriptor_set location index offset xfb_buffer xfb_stride", "~z : i32"},
    {VARIABLE, "built_in",
     "\"`GlobalInvocationId|LocalInvocationId|NumWorkgroups|SubgroupSize|Position|FragCoord`\""},
    {VARIABLE,
     "aliased restrict flat no_perspective non_readable non_writable invariant patch coherent "
     "relaxed_precision constant",
     "unit"},
    {" spirv.Variable ", "aliased_pointer restrict_pointer relaxed_precision", "unit"},
    {ACCESSES, "memory_access", "#spirv.memory_access<`Volatile|Nontemporal`>"},
    {" spirv.AccessChain spirv.PtrAccessChain spirv.Variable ", "cache_control_load_intel",
     "[#spirv.cache_control_load_intel<cache_level = ~z, "
     "load_cache_control = `Uncached|Cached|Streaming`>]"},
    {" spirv.AccessChain spirv.PtrAccessChain spirv.Variable ", "cache_control_store_intel",
     "[#spirv.cache_control_store_intel<cache_level = ~z, "
     "store_cache_control = `Uncached|WriteThrough|WriteBack`>]"},
    {" spirv.IAdd spirv.IMul spirv.ISub spirv.ShiftLeftLogical ", "no_signed_wrap no_unsigned_wrap",
     "unit"},
    {NULL, "relaxed_precision", "unit"},
    {FLOATS, "no_contraction", "unit"},
    {FLOATS, "fp_fast_math_mode", "#spirv.fastmath_mode<`NotNaN|NSZ|Fast|AllowRecip`>"},
    {" spirv.FConvert spirv.ConvertSToF ", "fp_rounding_mode",
     "#spirv.fp_rounding_mode<`RTE|RTZ|RTP|RTN`>"},
    {" spirv.mlir.loop ", "loop_control",
     "#spirv.loop_control<`Unroll|DontUnroll|DependencyInfinite`>"},
    {" spirv.mlir.selection ", "selection_control",
     "#spirv.selection_control<`Flatten|DontFlatten`>"},
    {0},
};

const Rule spirv_rules[] = {
    {"semantics", "`None|Acquire|SequentiallyConsistent`"},
    {"semantics", "AcquireRelease|`WorkgroupMemory|UniformMemory|ImageMemory`"},
    {"requirements", SHADER_REQUIREMENTS},
    {"requirements", KERNEL_REQUIREMENTS},
    {"image", "!spirv.image<`f32|i32`, `Dim1D|Dim2D|Dim3D|Cube|Rect|Buffer`, `NoDepth|IsDepth`, "
              "`NonArrayed|Arrayed`, `SingleSampled|MultiSampled`, `NeedSampler|NoSampler`, "
              "`Unknown|Rgba32f|R32i`>"},
    {"interface", "`~T|~T|~{image}|!spirv.sampled_image<$G>|!spirv.rtarray<~f, stride=8>`"},
    {"interface", "!spirv.struct<(!spirv.rtarray<~f, stride=8> [0`|, NonWritable|, NonReadable`])"
                  "`|, Block|, BufferBlock`>"},
    {"interface", "!spirv.struct<(~f [0, RelaxedPrecision], "
                  "$x [16, `ColMajor|RowMajor`, MatrixStride=32])>"},
    {"interface", "!spirv.struct<$s, (~e, !spirv.ptr<!spirv.struct<$s>, PhysicalStorageBuffer>)>"},
    {"binding", "{spirv.interface_var_abi = #spirv.interface_var_abi<(0, ~z)>}"},
    {"tensor", "!spirv.arm.tensor<`*x|2x|1x2x2x``i8|i32|f32`>"},
    {"constant", "`~z : ~i|true|false|1.5 : ~f`"},
    {0},
};
