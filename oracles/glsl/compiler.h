// How to ask a reference tool that compiles GLSL. A request's flags are the name of the stage, and
// its environment is one of these. The message of a refusal is glslang's log.
#pragma once

#define GLSL_FOR_VULKAN "vulkan1.2" // the last in which `discard` is OpKill
#define GLSL_FOR_OPENGL "opengl"    // under the further rules of GL_ARB_gl_spirv
#define GLSL_WITHOUT_SPIRV ""       // as OpenGL reads it. There is no output
