; Structs and arrays, in memory and as values.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64-unknown-unknown"

%struct.Row = type { i32, [3 x float] }

@first = internal addrspace(2) constant %struct.Row { i32 7, [3 x float] [float 1.0, float 2.0, float 4.0] }

define spir_func float @cell(i64 %column, i32 %key) {
  %copy = alloca %struct.Row, align 4
  %row = load %struct.Row, %struct.Row addrspace(2)* @first, align 4
  %keyed = insertvalue %struct.Row %row, i32 %key, 0
  store %struct.Row %keyed, %struct.Row* %copy, align 4
  %place = getelementptr inbounds %struct.Row, %struct.Row* %copy, i64 0, i32 1, i64 %column
  %value = load float, float* %place, align 4
  ret float %value
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
