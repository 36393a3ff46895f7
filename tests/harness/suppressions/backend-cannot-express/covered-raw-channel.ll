; Subject: llc@22
; The channel type 4323 is CLK_UNSIGNED_INT_RAW10_EXT.
declare spir_func i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
define spir_func i1 @is_raw(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %type = call spir_func i32 @_Z27get_image_channel_data_type14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
  %same = icmp eq i32 %type, 4323
  ret i1 %same
}
