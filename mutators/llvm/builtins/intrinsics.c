// The intrinsics that take ordinary values. text/kernel_rules.c has those that need more.
#include "mutators/llvm/builtins/family.h"

const Family intrinsic_families[] = {
    {"Fn", .names = "sqrt {,a}{sin,cos,tan} {sin,cos,tan}h atan2 sincos pow exp{,2,10} log{,2,10}"},
    {"Fn", .names = "fabs floor ceil trunc rint nearbyint round roundeven copysign modf"},
    {"Fn", .names = "{min,max}{num,imum,imumnum} fma fmuladd canonicalize arithmetic.fence"},
    {"In", .names = "abs {s,u}{min,max} ctpop ctlz cttz bitreverse fshl fshr expect is.constant"},
    {"In", .names = "{s,u}{add,sub,shl}.sat {s,u}{add,sub,mul}.with.overflow"},
    {"In", .names = "bswap", .scalars = INTEGERS & ~BYTES},
    {"In", .names = "bitreverse fshl fshr sadd.with.overflow", .scalars = INTEGERS},
    {"In Gn", .names = "fpto{s,u}i.sat"},
    {"I G", .names = "l{,l}{round,rint}", .scalars = WORDS},
    {"intn In", .names = "scmp ucmp"},
    {"Fn int", .names = "powi"},
    {"Fn intn", .names = "ldexp frexp"},
    {"Iv", .names = "vector.reduce.{add,mul,and,or,xor,smax,smin,umax,umin}"},
    {"Fv", .names = "vector.reduce.{fadd,fmul,fmax,fmin,fmaximum,fminimum}"},
    {"T* X*01234 size", .names = "memcpy memmove"},
    {"T* int", .names = "memset"},
    {"T*", .names = "invariant.start prefetch launder.invariant.group"},
    {"long T*", .names = "objectsize"},
    {"", .names = "assume trap debugtrap ubsantrap donothing sideeffect readcyclecounter"},
    {0},
};

// Those of the backend that Clang writes for OpenCL.
const Family kernel_intrinsic_families[] = {
    {"Fv", .names = "spv.{length,distance}", .scalars = FLOATS, .lanes = POINTS},
    {"Fn", .names = "spv.{smoothstep,faceforward}", .scalars = FLOATS},
    {"char*013", .names = "spv.generic.cast.to.ptr.explicit"},
    {"", .names = "spv.{subgroup.size,num.subgroups,subgroup.id,subgroup.local.invocation.id,"
                  "subgroup.max.size}"},
    {0},
};

// With the types that HLSL has for them.
const Family shader_intrinsic_families[] = {
    {"Fn",
     .names = "spv.{frac,rsqrt,normalize,saturate,lerp,step,degrees,radians,smoothstep,"
              "faceforward,isinf,isnan}",
     .scalars = TYPE_HALF | TYPE_FLOAT},
    {"Fn", .names = "spv.{ddx,ddy}{,.coarse,.fine} spv.fwidth", .scalars = TYPE_HALF | TYPE_FLOAT},
    {"Fv", .names = "spv.{reflect,length,distance}", .scalars = TYPE_HALF | TYPE_FLOAT},
    {"Fv F", .names = "spv.refract", .scalars = TYPE_HALF | TYPE_FLOAT},
    {"F3", .names = "spv.cross", .scalars = TYPE_HALF | TYPE_FLOAT},
    {"Fn", .names = "spv.nclamp", .scalars = FLOATS},
    {"Fv", .names = "spv.fdot", .scalars = FLOATS},
    {"Tn", .names = "spv.{any,all,sign} spv.wave.{readlane,reduce.sum,reduce.min,reduce.max}",
     .scalars = NUMBERS & ~BYTES},
    {"booln", .names = "spv.{any,all,wave.readlane}", .scalars = TYPE_BOOL},
    {"In", .names = "spv.{s,u}clamp spv.wave.reduce.u{min,max} spv.firstbit{uhigh,shigh,low}",
     .scalars = INTEGERS & ~BYTES},
    {"Iv", .names = "spv.{s,u}dot", .scalars = INTEGERS & ~BYTES},
    {"float2", .names = "spv.unpackhalf2x16"},
    {"", .names = "spv.{discard,flattened.thread.id.in.group,group.memory.barrier.with.group.sync} "
                  "spv.dot4add.{i,u}8packed spv.{subgroup.size,num.subgroups,subgroup.id}"},
    {"", .names = "spv.wave.{active.countbits,all,any,ballot,is.first.lane,get.lane.count} "
                  "spv.subgroup.local.invocation.id"},
    {0},
};
