declare spir_func i32 @_Z16get_image_height31ocl_image2d_array_msaa_depth_ro(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0))
define spir_func void @f.1(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %0) {
  %2 = call spir_func i32 @_Z16get_image_height31ocl_image2d_array_msaa_depth_ro(target("spirv.Image", void, 1, 1, 1, 1, 0, 0, 0) %0)
  ret void
}
