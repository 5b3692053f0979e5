module @jit_power_iteration attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<6x4x!pphlo.secret<f32>>) -> (tensor<4x!pphlo.secret<f32>>, tensor<4x!pphlo.secret<f32>>) {
    %0 = pphlo.constant dense<1> : tensor<i32>
    %1 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = pphlo.constant dense<4> : tensor<i32>
    %3 = pphlo.constant dense<0> : tensor<i32>
    %4 = pphlo.constant dense<1.000000e+00> : tensor<4xf32>
    %5 = pphlo.constant dense<0.000000e+00> : tensor<4xf32>
    %6 = pphlo.convert %4 : (tensor<4xf32>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %4 : tensor<4xf32>
    %7 = pphlo.convert %5 : (tensor<4xf32>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %5 : tensor<4xf32>
    %8:3 = pphlo.while(%arg1 = %3, %arg2 = %6, %arg3 = %7) : tensor<i32>, tensor<4x!pphlo.secret<f32>>, tensor<4x!pphlo.secret<f32>>
     cond {
      %9 = pphlo.broadcast_as %2, %arg1 : tensor<i32>
      %10 = pphlo.less %arg1, %9 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %9 : tensor<i32>
      pphlo.return %10 : tensor<i1>
    } do {
      %9 = pphlo.broadcast_as %0, %arg1 : tensor<i32>
      %10 = pphlo.add %arg1, %9 : tensor<i32>
      pphlo.free %9 : tensor<i32>
      %11 = pphlo.transpose %arg0, dims = [1, 0] {result_layout = dense<[0, 1]> : tensor<2xindex>, xla_shape = "f32[4,6]{0,1}"} : (tensor<6x4x!pphlo.secret<f32>>) -> tensor<4x6x!pphlo.secret<f32>>
      %12 = pphlo.reshape %arg2 : (tensor<4x!pphlo.secret<f32>>) -> tensor<4x1x!pphlo.secret<f32>>
      %13 = pphlo.dot %arg0, %12 : (tensor<6x4x!pphlo.secret<f32>>, tensor<4x1x!pphlo.secret<f32>>) -> tensor<6x1x!pphlo.secret<f32>>
      pphlo.free %12 : tensor<4x1x!pphlo.secret<f32>>
      %14 = pphlo.reshape %13 : (tensor<6x1x!pphlo.secret<f32>>) -> tensor<6x!pphlo.secret<f32>>
      pphlo.free %13 : tensor<6x1x!pphlo.secret<f32>>
      %15 = pphlo.reshape %14 : (tensor<6x!pphlo.secret<f32>>) -> tensor<6x1x!pphlo.secret<f32>>
      pphlo.free %14 : tensor<6x!pphlo.secret<f32>>
      %16 = pphlo.dot %11, %15 : (tensor<4x6x!pphlo.secret<f32>>, tensor<6x1x!pphlo.secret<f32>>) -> tensor<4x1x!pphlo.secret<f32>>
      pphlo.free %15 : tensor<6x1x!pphlo.secret<f32>>
      pphlo.free %11 : tensor<4x6x!pphlo.secret<f32>>
      %17 = pphlo.reshape %16 : (tensor<4x1x!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<f32>>
      pphlo.free %16 : tensor<4x1x!pphlo.secret<f32>>
      %18 = pphlo.multiply %17, %17 : tensor<4x!pphlo.secret<f32>>
      %19 = pphlo.convert %1 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
      %20 = pphlo.reduce(%18 init: %19) applies pphlo.add across dimensions = [0] : (tensor<4x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<f32>>
      pphlo.free %19 : tensor<!pphlo.secret<f32>>
      pphlo.free %18 : tensor<4x!pphlo.secret<f32>>
      %21 = pphlo.sqrt %20 : tensor<!pphlo.secret<f32>>
      %22 = pphlo.rsqrt %20 : tensor<!pphlo.secret<f32>>
      pphlo.free %20 : tensor<!pphlo.secret<f32>>
      %23 = pphlo.broadcast %22, dims = [] : (tensor<!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<f32>>
      pphlo.free %22 : tensor<!pphlo.secret<f32>>
      %24 = pphlo.multiply %17, %23 : tensor<4x!pphlo.secret<f32>>
      pphlo.free %23 : tensor<4x!pphlo.secret<f32>>
      pphlo.free %17 : tensor<4x!pphlo.secret<f32>>
      %25 = pphlo.reshape %21 : (tensor<!pphlo.secret<f32>>) -> tensor<1x!pphlo.secret<f32>>
      pphlo.free %21 : tensor<!pphlo.secret<f32>>
      %26 = pphlo.broadcast_as %3, %arg1 : tensor<i32>
      %27 = pphlo.less %arg1, %26 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %26 : tensor<i32>
      %28 = pphlo.broadcast_as %2, %arg1 : tensor<i32>
      %29 = pphlo.add %arg1, %28 : tensor<i32>
      pphlo.free %28 : tensor<i32>
      %30 = pphlo.select %27, %29, %arg1 : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
      pphlo.free %29 : tensor<i32>
      pphlo.free %27 : tensor<i1>
      %31 = pphlo.dynamic_update_slice %arg3, %25, %30 : (tensor<4x!pphlo.secret<f32>>, tensor<1x!pphlo.secret<f32>>, tensor<i32>) -> tensor<4x!pphlo.secret<f32>>
      pphlo.free %30 : tensor<i32>
      pphlo.free %25 : tensor<1x!pphlo.secret<f32>>
      pphlo.return %10, %24, %31 : tensor<i32>, tensor<4x!pphlo.secret<f32>>, tensor<4x!pphlo.secret<f32>>
    }
    pphlo.free %7 : tensor<4x!pphlo.secret<f32>>
    pphlo.free %6 : tensor<4x!pphlo.secret<f32>>
    pphlo.free %3 : tensor<i32>
    return %8#1, %8#2 : tensor<4x!pphlo.secret<f32>>, tensor<4x!pphlo.secret<f32>>
  }
}
