// The builtins of OpenCL C that compute with numbers, load and store them, and convert them.
#include "mutators/llvm/builtins/family.h"

// Most are also instructions of OpenCL.std, which SPIR-V friendly IR names with a prefix.
#define BOTH(names) "{,__spirv_ocl_}{" names "} "
#define RELATIONS_OF_ONE "isnan isinf isfinite isnormal signbit"
#define RELATIONS_OF_TWO                                                                           \
    "is{equal,notequal,greater,greaterequal,less,lessequal,lessgreater,ordered,unordered}"
#define ROUNDING "{,_rte,_rtz,_rtp,_rtn}"

const Family opencl_number_families[] = {
    {"Fn Fn",
     .names = BOTH("acos,acosh,acospi,asin,asinh,asinpi,atan,atanh,atanpi,cos,cosh,cospi,sin,sinh,"
                   "sinpi,tan,tanh,tanpi,degrees,radians")},
    {"Fn Fn", .names = BOTH("cbrt,ceil,erf,erfc,exp,exp2,exp10,expm1,fabs,floor,lgamma,log,log2,"
                            "log10,log1p,logb,rint,round,rsqrt,sqrt,tgamma,trunc,sign")},
    {"floatn floatn", .names = "{,__spirv_ocl_}{half,native}_"
                               "{cos,exp,exp2,exp10,log,log2,log10,recip,rsqrt,sin,sqrt,tan}"},
    {"floatn floatn floatn", .names = "{,__spirv_ocl_}{half,native}_{divide,powr}"},
    {"Fn Fn Fn", .names = BOTH("atan2,atan2pi,copysign,fdim,fmax,fmin,fmod,hypot,maxmag,minmag,"
                               "nextafter,pow,powr,remainder,step")},
    {"Fn Fn Fn", .names = "__spirv_ocl_f{min,max}_common"},
    {"Tn Tn Tn", .names = "min max"},
    {"Tv Tv T", .names = "min max"},
    {"Fv Fv F", .names = "fmin fmax"},
    {"Fv F Fv", .names = "step"},
    {"Fv Fv Fv F", .names = "mix"},
    {"Fv F F Fv", .names = "smoothstep"},
    {"Fn Fn Fn Fn", .names = BOTH("fma,mad,mix,smoothstep") "__spirv_ocl_fclamp"},
    {"Tn Tn Tn Tn", .names = "clamp " BOTH("bitselect")},
    {"Tv Tv T T", .names = "clamp"},
    {"Tn Tn Tn Sn", .names = BOTH("select")},
    {"Tn Tn Tn Un", .names = "select"},
    {"Fn Fn Fn*", .names = BOTH("fract,modf,sincos")},
    {"Fn Fn intn*", .names = BOTH("frexp,lgamma_r")},
    {"Fn Fn Fn intn*", .names = BOTH("remquo")},
    {"Fn Fn intn", .names = BOTH("ldexp,pown,rootn")},
    {"Fv Fv int", .names = "ldexp"},
    {"intn Fn", .names = BOTH("ilogb")},
    {"Fn Un", .names = BOTH("nan")},

    {"Fn Fn", .names = BOTH("normalize"), .lanes = POINTS},
    {"Fn Fn", .names = BOTH("fast_normalize"), .scalars = TYPE_HALF | TYPE_FLOAT, .lanes = POINTS},
    {"Fn Fn Fn", .names = BOTH("cross"), .lanes = LANES(3) | LANES(4)},
    {"F Fn Fn", .names = "dot " BOTH("distance"), .lanes = POINTS},
    {"F Fn Fn", .names = BOTH("fast_distance"), .scalars = TYPE_HALF | TYPE_FLOAT, .lanes = POINTS},
    {"F Fn", .names = BOTH("length"), .lanes = POINTS},
    {"F Fn", .names = BOTH("fast_length"), .scalars = TYPE_HALF | TYPE_FLOAT, .lanes = POINTS},

    {"int F", .names = RELATIONS_OF_ONE},
    {"Sv Fv", .names = RELATIONS_OF_ONE},
    {"int F F", .names = RELATIONS_OF_TWO},
    {"Sv Fv Fv", .names = RELATIONS_OF_TWO},
    {"int In", .names = "any all", .scalars = SIGNED},

    {"In In", .names = "abs bit_reverse __spirv_ocl_{s,u}_abs " BOTH("clz,ctz,popcount")},
    {"In In In", .names = "{,__spirv_ocl_s_,__spirv_ocl_u_}"
                          "{abs_diff,add_sat,sub_sat,hadd,rhadd,mul_hi} " BOTH("rotate")},
    {"In In In", .names = "__spirv_ocl_{s,u}_{min,max}"},
    {"In In In In", .names = "{,__spirv_ocl_s_,__spirv_ocl_u_}{mad_hi,mad_sat} "
                             "__spirv_ocl_{s,u}_clamp"},
    {"In In In", .names = "{,__spirv_ocl_s_,__spirv_ocl_u_}mul24", .scalars = INTS},
    {"In In In In", .names = "{,__spirv_ocl_s_,__spirv_ocl_u_}mad24", .scalars = INTS},
    {"Wn In Un", .names = "{,__spirv_ocl_s_,__spirv_ocl_u_}upsample"},
    {"In In In uint uint", .names = "bitfield_insert"},
    {"In In uint uint", .names = "bitfield_extract_{signed,unsigned}"},
    {"int I4 J4", .names = "dot", .scalars = BYTES, .others = BYTES},
    {"int I4 J4 int", .names = "dot_acc_sat", .scalars = BYTES, .others = BYTES},
    {"int uint uint", .names = "dot_4x8packed_{uu_uint,ss_int,us_int,su_int}"},
    {"int uint uint int", .names = "dot_acc_sat_4x8packed_{uu_uint,ss_int,us_int,su_int}"},

    {"Tv Tm Uv", .names = BOTH("shuffle"), .lanes = POWERS_OF_TWO},
    {"Tv Tm Tm Uv", .names = BOTH("shuffle2"), .lanes = POWERS_OF_TWO},

    {"In Xn", .names = "convert_<T><n>{,_sat}" ROUNDING},
    {"Fn Xn", .names = "convert_<T><n>" ROUNDING},
    {"ushortn floatn", .names = "intel_convert_bfloat16<n>_as_ushort<n>"},
    {"floatn ushortn", .names = "intel_convert_as_bfloat16<n>_float<n>"},

    {"Tv size T*01234", .names = "vload<n>"},
    {"void Tv size T*", .names = "vstore<n>"},
    {"floatn size half*01234", .names = "vload_half<n>"},
    {"floatv size half*01234", .names = "vloada_half<n>"},
    {"void Fn size half*", .names = "vstore_half<n>" ROUNDING, .scalars = TYPE_FLOAT | TYPE_DOUBLE},
    {"void Fv size half*", .names = "vstorea_half<n>" ROUNDING,
     .scalars = TYPE_FLOAT | TYPE_DOUBLE},
    {"T4 size T*01234 four", .names = "__spirv_ocl_vloadn_R<T>4"},
    {"void Tv size T*", .names = "__spirv_ocl_vstoren"},
    {"float size half*01234", .names = "__spirv_ocl_vload_half"},
    {"float2 size half*01234 two", .names = "__spirv_ocl_vload{,a}_halfn_Rfloat2"},
    {"void F size half* rounding", .names = "__spirv_ocl_vstore_half_r",
     .scalars = TYPE_FLOAT | TYPE_DOUBLE},
    {"void Fv size half* rounding", .names = "__spirv_ocl_vstore{,a}_halfn_r",
     .scalars = TYPE_FLOAT | TYPE_DOUBLE},
    {"void Tn*1 size", .names = BOTH("prefetch")},
    {0},
};
