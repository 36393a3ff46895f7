// Valid modules for mutations to work on.
#pragma once

#define SHADER_HEAD                                                                                \
    "; SPIR-V\n; Version: 1.3\n"                                                                   \
    "OpCapability Shader\n"                                                                        \
    "OpMemoryModel Logical GLSL450\n"                                                              \
    "OpEntryPoint GLCompute %main \"main\"\n"                                                      \
    "OpExecutionMode %main LocalSize 1 1 1\n"

// It has nothing to mutate, so a mutation must build what it needs.
static const char EMPTY_SHADER[] = SHADER_HEAD "%void = OpTypeVoid\n"
                                               "%action = OpTypeFunction %void\n"
                                               "%main = OpFunction %void None %action\n"
                                               "%entry = OpLabel\n"
                                               "OpReturn\n"
                                               "OpFunctionEnd\n";

static const char BUSY_SHADER[] = SHADER_HEAD "OpName %twice \"twice\"\n"
                                              "OpDecorate %Data Block\n"
                                              "OpMemberDecorate %Data 0 Offset 0\n"
                                              "OpMemberDecorate %Data 1 Offset 4\n"
                                              "OpDecorate %data DescriptorSet 0\n"
                                              "OpDecorate %data Binding 0\n"
                                              "%void = OpTypeVoid\n"
                                              "%bool = OpTypeBool\n"
                                              "%uint = OpTypeInt 32 0\n"
                                              "%action = OpTypeFunction %void\n"
                                              "%mapping = OpTypeFunction %uint %uint\n"
                                              "%Data = OpTypeStruct %uint %uint\n"
                                              "%DataPointer = OpTypePointer StorageBuffer %Data\n"
                                              "%WordPointer = OpTypePointer StorageBuffer %uint\n"
                                              "%one = OpConstant %uint 1\n"
                                              "%unused = OpConstant %uint 77\n"
                                              "%data = OpVariable %DataPointer StorageBuffer\n"
                                              "%main = OpFunction %void None %action\n"
                                              "%entry = OpLabel\n"
                                              "%place = OpAccessChain %WordPointer %data %one\n"
                                              "%old = OpLoad %uint %place\n"
                                              "%is_one = OpIEqual %bool %old %one\n"
                                              "OpSelectionMerge %merge None\n"
                                              "OpBranchConditional %is_one %then %merge\n"
                                              "%then = OpLabel\n"
                                              "%doubled = OpFunctionCall %uint %twice %old\n"
                                              "OpBranch %merge\n"
                                              "%merge = OpLabel\n"
                                              "%new = OpPhi %uint %doubled %then %old %entry\n"
                                              "OpStore %place %new\n"
                                              "OpReturn\n"
                                              "OpFunctionEnd\n"
                                              "%twice = OpFunction %uint None %mapping\n"
                                              "%x = OpFunctionParameter %uint\n"
                                              "%body = OpLabel\n"
                                              "%sum = OpIAdd %uint %x %x\n"
                                              "OpReturnValue %sum\n"
                                              "OpFunctionEnd\n";

static const char KERNEL[] = "; SPIR-V\n; Version: 1.0\n"
                             "OpCapability Addresses\n"
                             "OpCapability Kernel\n"
                             "OpMemoryModel Physical64 OpenCL\n"
                             "OpEntryPoint Kernel %main \"main\"\n"
                             "%void = OpTypeVoid\n"
                             "%action = OpTypeFunction %void\n"
                             "%main = OpFunction %void None %action\n"
                             "%entry = OpLabel\n"
                             "OpReturn\n"
                             "OpFunctionEnd\n";
