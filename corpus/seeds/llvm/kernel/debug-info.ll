; A function with line and variable information.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

declare void @llvm.dbg.value(metadata, metadata, metadata)

define spir_func i32 @twice(i32 %x) !dbg !4 {
  call void @llvm.dbg.value(metadata i32 %x, metadata !7, metadata !DIExpression()), !dbg !8
  %y = shl i32 %x, 1, !dbg !8
  ret i32 %y, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "twice.cl", directory: "/src", checksumkind: CSK_MD5, checksum: "0123456789abcdef0123456789abcdef")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 7, !"Dwarf Version", i32 4}
!4 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0, declaration: !9)
!5 = !DISubroutineType(types: !{!6, !6})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocalVariable(name: "x", arg: 1, scope: !4, file: !1, line: 1, type: !6)
!8 = !DILocation(line: 2, column: 3, scope: !4)
!9 = !DISubprogram(name: "twice", scope: !1, file: !1, line: 1, type: !5, spFlags: 0)
