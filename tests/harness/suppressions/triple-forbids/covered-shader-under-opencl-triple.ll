; Subject: llc@22
; The default triple is that of OpenCL.
define void @main() #0 {
  br label %1
1:
  br label %1
}
attributes #0 = { "hlsl.shader"="compute" }
