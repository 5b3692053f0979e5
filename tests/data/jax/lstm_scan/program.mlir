module @jit_lstm_scan attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<7x16xf32>, %arg1: tensor<16xf32>, %arg2: tensor<3x2x3x!pphlo.secret<f32>>) -> (tensor<2x4x!pphlo.secret<f32>>, tensor<3x2x4x!pphlo.secret<f32>>) {
    %0 = pphlo.constant dense<1> : tensor<i32>
    %1 = pphlo.constant dense<1.000000e+00> : tensor<2x4xf32>
    %2 = pphlo.constant dense<3> : tensor<i32>
    %3 = pphlo.constant dense<0> : tensor<i32>
    %4 = pphlo.constant dense<0.000000e+00> : tensor<2x4xf32>
    %5 = pphlo.constant dense<0.000000e+00> : tensor<3x2x4xf32>
    %6 = pphlo.convert %4 : (tensor<2x4xf32>) -> tensor<2x4x!pphlo.secret<f32>>
    pphlo.free %4 : tensor<2x4xf32>
    %7 = pphlo.convert %5 : (tensor<3x2x4xf32>) -> tensor<3x2x4x!pphlo.secret<f32>>
    pphlo.free %5 : tensor<3x2x4xf32>
    %8:4 = pphlo.while(%arg3 = %3, %arg4 = %6, %arg5 = %6, %arg6 = %7) : tensor<i32>, tensor<2x4x!pphlo.secret<f32>>, tensor<2x4x!pphlo.secret<f32>>, tensor<3x2x4x!pphlo.secret<f32>>
     cond {
      %9 = pphlo.broadcast_as %2, %arg3 : tensor<i32>
      %10 = pphlo.less %arg3, %9 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %9 : tensor<i32>
      pphlo.return %10 : tensor<i1>
    } do {
      %9 = pphlo.broadcast_as %0, %arg3 : tensor<i32>
      %10 = pphlo.add %arg3, %9 : tensor<i32>
      pphlo.free %9 : tensor<i32>
      %11 = pphlo.broadcast_as %3, %arg3 : tensor<i32>
      %12 = pphlo.less %arg3, %11 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %11 : tensor<i32>
      %13 = pphlo.broadcast_as %2, %arg3 : tensor<i32>
      %14 = pphlo.add %arg3, %13 : tensor<i32>
      pphlo.free %13 : tensor<i32>
      %15 = pphlo.select %12, %14, %arg3 : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
      pphlo.free %14 : tensor<i32>
      pphlo.free %12 : tensor<i1>
      %16 = pphlo.dynamic_slice %arg2, %15, %3, %3 sizes = [1, 2, 3] : (tensor<3x2x3x!pphlo.secret<f32>>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x2x3x!pphlo.secret<f32>>
      %17 = pphlo.reshape %16 : (tensor<1x2x3x!pphlo.secret<f32>>) -> tensor<2x3x!pphlo.secret<f32>>
      pphlo.free %16 : tensor<1x2x3x!pphlo.secret<f32>>
      %18 = pphlo.concatenate %17, %arg4 dim = 1 : (tensor<2x3x!pphlo.secret<f32>>, tensor<2x4x!pphlo.secret<f32>>) -> tensor<2x7x!pphlo.secret<f32>>
      pphlo.free %17 : tensor<2x3x!pphlo.secret<f32>>
      %19 = pphlo.dot %18, %arg0 : (tensor<2x7x!pphlo.secret<f32>>, tensor<7x16xf32>) -> tensor<2x16x!pphlo.secret<f32>>
      pphlo.free %18 : tensor<2x7x!pphlo.secret<f32>>
      %20 = pphlo.broadcast %arg1, dims = [1] : (tensor<16xf32>) -> tensor<2x16xf32>
      %21 = pphlo.add %19, %20 : (tensor<2x16x!pphlo.secret<f32>>, tensor<2x16xf32>) -> tensor<2x16x!pphlo.secret<f32>>
      pphlo.free %20 : tensor<2x16xf32>
      pphlo.free %19 : tensor<2x16x!pphlo.secret<f32>>
      %22 = pphlo.slice %21 [0:1:2, 12:1:16] : (tensor<2x16x!pphlo.secret<f32>>) -> tensor<2x4x!pphlo.secret<f32>>
      %23 = pphlo.negate %22 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %22 : tensor<2x4x!pphlo.secret<f32>>
      %24 = pphlo.exponential %23 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %23 : tensor<2x4x!pphlo.secret<f32>>
      %25 = pphlo.broadcast_as %1, %24 : (tensor<2x4xf32>, tensor<2x4x!pphlo.secret<f32>>) -> tensor<2x4xf32>
      %26 = pphlo.add %24, %25 : (tensor<2x4x!pphlo.secret<f32>>, tensor<2x4xf32>) -> tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %25 : tensor<2x4xf32>
      pphlo.free %24 : tensor<2x4x!pphlo.secret<f32>>
      %27 = pphlo.reciprocal %26 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %26 : tensor<2x4x!pphlo.secret<f32>>
      %28 = pphlo.slice %21 [0:1:2, 4:1:8] : (tensor<2x16x!pphlo.secret<f32>>) -> tensor<2x4x!pphlo.secret<f32>>
      %29 = pphlo.negate %28 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %28 : tensor<2x4x!pphlo.secret<f32>>
      %30 = pphlo.exponential %29 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %29 : tensor<2x4x!pphlo.secret<f32>>
      %31 = pphlo.broadcast_as %1, %30 : (tensor<2x4xf32>, tensor<2x4x!pphlo.secret<f32>>) -> tensor<2x4xf32>
      %32 = pphlo.add %30, %31 : (tensor<2x4x!pphlo.secret<f32>>, tensor<2x4xf32>) -> tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %31 : tensor<2x4xf32>
      pphlo.free %30 : tensor<2x4x!pphlo.secret<f32>>
      %33 = pphlo.reciprocal %32 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %32 : tensor<2x4x!pphlo.secret<f32>>
      %34 = pphlo.multiply %33, %arg5 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %33 : tensor<2x4x!pphlo.secret<f32>>
      %35 = pphlo.slice %21 [0:1:2, 0:1:4] : (tensor<2x16x!pphlo.secret<f32>>) -> tensor<2x4x!pphlo.secret<f32>>
      %36 = pphlo.negate %35 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %35 : tensor<2x4x!pphlo.secret<f32>>
      %37 = pphlo.exponential %36 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %36 : tensor<2x4x!pphlo.secret<f32>>
      %38 = pphlo.broadcast_as %1, %37 : (tensor<2x4xf32>, tensor<2x4x!pphlo.secret<f32>>) -> tensor<2x4xf32>
      %39 = pphlo.add %37, %38 : (tensor<2x4x!pphlo.secret<f32>>, tensor<2x4xf32>) -> tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %38 : tensor<2x4xf32>
      pphlo.free %37 : tensor<2x4x!pphlo.secret<f32>>
      %40 = pphlo.reciprocal %39 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %39 : tensor<2x4x!pphlo.secret<f32>>
      %41 = pphlo.slice %21 [0:1:2, 8:1:12] : (tensor<2x16x!pphlo.secret<f32>>) -> tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %21 : tensor<2x16x!pphlo.secret<f32>>
      %42 = pphlo.tanh %41 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %41 : tensor<2x4x!pphlo.secret<f32>>
      %43 = pphlo.multiply %40, %42 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %42 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %40 : tensor<2x4x!pphlo.secret<f32>>
      %44 = pphlo.add %34, %43 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %43 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %34 : tensor<2x4x!pphlo.secret<f32>>
      %45 = pphlo.tanh %44 : tensor<2x4x!pphlo.secret<f32>>
      %46 = pphlo.multiply %27, %45 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %45 : tensor<2x4x!pphlo.secret<f32>>
      pphlo.free %27 : tensor<2x4x!pphlo.secret<f32>>
      %47 = pphlo.reshape %46 : (tensor<2x4x!pphlo.secret<f32>>) -> tensor<1x2x4x!pphlo.secret<f32>>
      %48 = pphlo.dynamic_update_slice %arg6, %47, %15, %3, %3 : (tensor<3x2x4x!pphlo.secret<f32>>, tensor<1x2x4x!pphlo.secret<f32>>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3x2x4x!pphlo.secret<f32>>
      pphlo.free %15 : tensor<i32>
      pphlo.free %47 : tensor<1x2x4x!pphlo.secret<f32>>
      pphlo.return %10, %46, %44, %48 : tensor<i32>, tensor<2x4x!pphlo.secret<f32>>, tensor<2x4x!pphlo.secret<f32>>, tensor<3x2x4x!pphlo.secret<f32>>
    }
    pphlo.free %7 : tensor<3x2x4x!pphlo.secret<f32>>
    pphlo.free %6 : tensor<2x4x!pphlo.secret<f32>>
    pphlo.free %3 : tensor<i32>
    return %8#2, %8#3 : tensor<2x4x!pphlo.secret<f32>>, tensor<3x2x4x!pphlo.secret<f32>>
  }
}
