target triple = "spir64-unknown-unknown"
declare spir_func <2 x i16> @_Z15convert_ushort2Dv2_t(<2 x i16>)
define spir_func i16 @weight() {
  %1 = call spir_func <2 x i16> @_Z15convert_ushort2Dv2_t(<2 x i16> zeroinitializer)
  ret i16 0
}
