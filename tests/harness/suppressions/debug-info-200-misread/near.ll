; spvhound-settings: --spirv-debug-info-version=nonsemantic-shader-100
; Subject: llvm-to-spirv@23
; Version 100 wants a constant for the number of an argument, and gets a literal.
target triple = "spir64-unknown-unknown"
define spir_func void @twice() {
    #dbg_value(i32 poison, !4, !DIExpression(), !10)
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "twice.cl", directory: "/src", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = !DILocalVariable(name: "x", arg: 1, scope: !5, file: !1, line: 1, type: !8)
!5 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 1, type: !6, spFlags: DISPFlagDefinition, unit: !0, declaration: !9)
!6 = !DISubroutineType(types: !7)
!7 = !{!8, !8}
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !DISubprogram(name: "twice", scope: !1, file: !1, line: 1, type: !6, spFlags: 0)
!10 = !DILocation(line: 2, column: 3, scope: !5)
