target triple = "spir64-unknown-unknown"
%structtype.4 = type { i32, i32, i32 }
%structtype.3 = type { %structtype.4 }
define spir_kernel void @scan() {
  %1 = extractvalue %structtype.3 zeroinitializer, 0
  %2 = extractvalue %structtype.4 %1, 1
  store i32 %2, ptr addrspace(1) null, align 4
  ret void
}
