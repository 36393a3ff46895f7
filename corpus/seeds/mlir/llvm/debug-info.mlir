// A function with line and variable information.
#file = #llvm.di_file<"twice.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#scope = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "twice", file = #file, subprogramFlags = Definition, type = #llvm.di_subroutine_type<types = #int, #int>>
#x = #llvm.di_local_variable<scope = #scope, name = "x", arg = 1, type = #int>
llvm.func @twice(%x: i32) -> i32 {
  llvm.intr.dbg.value #x = %x : i32 loc("twice.c":1:11)
  %y = llvm.add %x, %x : i32 loc("twice.c":2:3)
  llvm.return %y : i32 loc("twice.c":2:3)
} loc(fused<#scope>["twice.c":1:1])
