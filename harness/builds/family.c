#include "harness/builds/family.h"

#include "base/memory.h"

#define LLVM_DYLIB_OPTIONS "-DLLVM_BUILD_LLVM_DYLIB=ON -DLLVM_LINK_LLVM_DYLIB=ON"

static const Family FAMILIES[] = {
    {.name = "spirv-tools",
     .files = "libSPIRV-Tools*",
     .recipes = {{"libSPIRV-Tools.so", .archives = {"libSPIRV-Tools.a"}},
                 {"libSPIRV-Tools-opt.so", .archives = {"libSPIRV-Tools-opt.a"}},
                 {"libSPIRV-Tools-link.so", .archives = {"libSPIRV-Tools-link.a"}}},
     .unused_library = "libSPIRV-Tools-shared.so",
     .has_cxx_interface = true,
     .shared_options = "-DBUILD_SHARED_LIBS=ON -DSPIRV_TOOLS_BUILD_STATIC=OFF"},
    {.name = "spirv-cross",
     .files = "libspirv-cross-*",
     .recipes = {{"libspirv-cross-c-shared.so",
                  .archives = {"libspirv-cross-c.a", "libspirv-cross-core.a",
                               "libspirv-cross-glsl.a", "libspirv-cross-hlsl.a",
                               "libspirv-cross-msl.a", "libspirv-cross-cpp.a",
                               "libspirv-cross-reflect.a"}}},
     .shared_options = "-DSPIRV_CROSS_SHARED=ON"},
    {.name = "translator",
     .files = "libLLVMSPIRVLib.*",
     .recipes = {{"libLLVMSPIRVLib.so", {"libLLVMSPIRVLib.a"}, .dependency = "libLLVM"}},
     .stand_in = "llvm-spirv",
     .has_cxx_interface = true,
     .shared_options = "-DBUILD_SHARED_LIBS=ON, against an LLVM that has " LLVM_DYLIB_OPTIONS},
    // Their hundreds of archives are for LLVM's own build to link.
    {.name = "llvm",
     .files = "libLLVMSPIRVCodeGen.*",
     .has_cxx_interface = true,
     .shared_options = LLVM_DYLIB_OPTIONS " and SPIRV among LLVM_TARGETS_TO_BUILD"},
    {.name = "mlir",
     .files = "libMLIRSPIRVDialect.*",
     .has_cxx_interface = true,
     .shared_options = LLVM_DYLIB_OPTIONS " -DLLVM_ENABLE_PROJECTS=mlir"},
    {.name = "mesa", .files = "libvulkan_*.so", .shared_options = "-Dvulkan-drivers=swrast"},
};

static const Family ADAPTER = {.files = "",
                               .recipes = {{"libadapter.so", .archives = {"libadapter.a"}}},
                               .shared_options = "-DBUILD_SHARED_LIBS=ON"};

const Family *family_of(const Target *target) {
    for (size_t i = 0; target->family && i < COUNT_OF(FAMILIES); i++)
        if (text_equal(FAMILIES[i].name, target->family))
            return &FAMILIES[i];
    return &ADAPTER;
}

const LinkRecipe *family_recipe(const Target *target) {
    const LinkRecipe *recipes = family_of(target)->recipes;
    if (!target->family)
        return recipes;
    for (size_t r = 0; r < FAMILY_RECIPES_MAX && recipes[r].library; r++)
        for (size_t i = 0; i < COUNT_OF(target->libraries) && target->libraries[i]; i++)
            if (text_equal(recipes[r].library, target->libraries[i]))
                return &recipes[r];
    return NULL;
}
