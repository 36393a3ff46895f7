; Subject: llvm-to-spirv@23
; The translator writes a length that no array has.
target triple = "spir64-unknown-unknown"
define spir_kernel void @k() {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug, retainedTypes: !{!3})
!1 = !DIFile(filename: "k.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, elements: !{!DISubrange(count: 0)})
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
