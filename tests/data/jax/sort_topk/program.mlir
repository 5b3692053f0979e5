module @jit_sort_topk attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<2x8x!pphlo.secret<f32>>) -> (tensor<2x3x!pphlo.secret<f32>>, tensor<2x3x!pphlo.secret<i32>>, tensor<8x!pphlo.secret<i32>>, tensor<2x8x!pphlo.secret<f32>>) {
    %0:2 = pphlo.custom_call @mhlo.topk(%arg0) {mhlo.attributes = {k = 3 : i64, largest = true}} : (tensor<2x8x!pphlo.secret<f32>>) -> (tensor<2x3x!pphlo.secret<f32>>, tensor<2x3x!pphlo.secret<i32>>)
    %1 = pphlo.slice %arg0 [0:1:1, 0:1:8] : (tensor<2x8x!pphlo.secret<f32>>) -> tensor<1x8x!pphlo.secret<f32>>
    %2 = pphlo.negate %1 : tensor<1x8x!pphlo.secret<f32>>
    pphlo.free %1 : tensor<1x8x!pphlo.secret<f32>>
    %3 = pphlo.reshape %2 : (tensor<1x8x!pphlo.secret<f32>>) -> tensor<8x!pphlo.secret<f32>>
    pphlo.free %2 : tensor<1x8x!pphlo.secret<f32>>
    %4 = pphlo.iota dim = 0 : tensor<8xi32>
    %5:2 = pphlo.simple_sort %3, %4  ASC, dim = 0, num_keys = 1 : (tensor<8x!pphlo.secret<f32>>, tensor<8xi32>) -> (tensor<8x!pphlo.secret<f32>>, tensor<8x!pphlo.secret<i32>>)
    pphlo.free %4 : tensor<8xi32>
    pphlo.free %3 : tensor<8x!pphlo.secret<f32>>
    %6 = pphlo.simple_sort %arg0  ASC, dim = 1, num_keys = 1 : (tensor<2x8x!pphlo.secret<f32>>) -> tensor<2x8x!pphlo.secret<f32>>
    return %0#0, %0#1, %5#1, %6 : tensor<2x3x!pphlo.secret<f32>>, tensor<2x3x!pphlo.secret<i32>>, tensor<8x!pphlo.secret<i32>>, tensor<2x8x!pphlo.secret<f32>>
  }
}
