; spvhound-settings: --spirv-debug-info-version=nonsemantic-shader-100
; Subject: llvm-to-spirv@23
; The text has no seventh line.
target triple = "spir64-unknown-unknown"
define spir_kernel void @k() {
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug, retainedTypes: !{!3})
!1 = !DIFile(filename: "k.cl", directory: "/src", source: "enum E {};")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "E", file: !1, line: 7, baseType: !4, size: 32, elements: !{})
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
