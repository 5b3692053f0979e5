module @jit_embedding_bag attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<6x4x!pphlo.secret<f32>>, %arg1: tensor<2x3x!pphlo.secret<i32>>) -> (tensor<6x!pphlo.secret<i32>>, tensor<2x4x!pphlo.secret<f32>>) {
    %0 = pphlo.constant dense<6> : tensor<i32>
    %1 = pphlo.constant dense<0.000000e+00> : tensor<6x1x4xf32>
    %2 = pphlo.constant dense<1> : tensor<i32>
    %3 = pphlo.constant dense<0> : tensor<1xi32>
    %4 = pphlo.constant dense<5> : tensor<1xi32>
    %5 = pphlo.constant dense<1> : tensor<3xi32>
    %6 = pphlo.constant dense<3> : tensor<i32>
    %7 = pphlo.constant dense<0.333333343> : tensor<2x4xf32>
    %8 = pphlo.constant dense<6> : tensor<2x3xi32>
    %9 = pphlo.constant dense<0> : tensor<2x3xi32>
    %10 = pphlo.constant dense<6> : tensor<3xi32>
    %11 = pphlo.constant dense<0> : tensor<3xi32>
    %12 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = pphlo.constant dense<0> : tensor<i32>
    %14 = pphlo.constant dense<0> : tensor<6xi32>
    %15 = pphlo.slice %arg1 [0:1:1, 0:1:3] : (tensor<2x3x!pphlo.secret<i32>>) -> tensor<1x3x!pphlo.secret<i32>>
    %16 = pphlo.reshape %15 : (tensor<1x3x!pphlo.secret<i32>>) -> tensor<3x!pphlo.secret<i32>>
    pphlo.free %15 : tensor<1x3x!pphlo.secret<i32>>
    %17 = pphlo.less %16, %11 : (tensor<3x!pphlo.secret<i32>>, tensor<3xi32>) -> tensor<3x!pphlo.secret<i1>>
    pphlo.free %11 : tensor<3xi32>
    %18 = pphlo.add %16, %10 : (tensor<3x!pphlo.secret<i32>>, tensor<3xi32>) -> tensor<3x!pphlo.secret<i32>>
    pphlo.free %10 : tensor<3xi32>
    %19 = pphlo.select %17, %18, %16 : (tensor<3x!pphlo.secret<i1>>, tensor<3x!pphlo.secret<i32>>, tensor<3x!pphlo.secret<i32>>) -> tensor<3x!pphlo.secret<i32>>
    pphlo.free %16 : tensor<3x!pphlo.secret<i32>>
    pphlo.free %18 : tensor<3x!pphlo.secret<i32>>
    pphlo.free %17 : tensor<3x!pphlo.secret<i1>>
    %20 = pphlo.convert %14 : (tensor<6xi32>) -> tensor<6x!pphlo.secret<i32>>
    pphlo.free %14 : tensor<6xi32>
    %21:2 = pphlo.while(%arg2 = %13, %arg3 = %20) : tensor<i32>, tensor<6x!pphlo.secret<i32>>
     cond {
      %32 = pphlo.broadcast_as %6, %arg2 : tensor<i32>
      %33 = pphlo.less %arg2, %32 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %32 : tensor<i32>
      pphlo.return %33 : tensor<i1>
    } do {
      %32 = pphlo.broadcast_as %2, %arg2 : tensor<i32>
      %33 = pphlo.add %arg2, %32 : tensor<i32>
      pphlo.free %32 : tensor<i32>
      %34 = pphlo.dynamic_slice %19, %arg2 sizes = [1] : (tensor<3x!pphlo.secret<i32>>, tensor<i32>) -> tensor<1x!pphlo.secret<i32>>
      %35 = pphlo.broadcast_as %3, %34 : (tensor<1xi32>, tensor<1x!pphlo.secret<i32>>) -> tensor<1xi32>
      %36 = pphlo.less %34, %35 : (tensor<1x!pphlo.secret<i32>>, tensor<1xi32>) -> tensor<1x!pphlo.secret<i1>>
      pphlo.free %35 : tensor<1xi32>
      %37 = pphlo.not %36 : tensor<1x!pphlo.secret<i1>>
      pphlo.free %36 : tensor<1x!pphlo.secret<i1>>
      %38 = pphlo.broadcast_as %4, %34 : (tensor<1xi32>, tensor<1x!pphlo.secret<i32>>) -> tensor<1xi32>
      %39 = pphlo.less %38, %34 : (tensor<1xi32>, tensor<1x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i1>>
      pphlo.free %38 : tensor<1xi32>
      %40 = pphlo.not %39 : tensor<1x!pphlo.secret<i1>>
      pphlo.free %39 : tensor<1x!pphlo.secret<i1>>
      %41 = pphlo.and %37, %40 : tensor<1x!pphlo.secret<i1>>
      pphlo.free %40 : tensor<1x!pphlo.secret<i1>>
      pphlo.free %37 : tensor<1x!pphlo.secret<i1>>
      %42 = pphlo.reshape %34 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %34 : tensor<1x!pphlo.secret<i32>>
      %43 = pphlo.dynamic_slice %arg3, %42 sizes = [1] : (tensor<6x!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      %44 = pphlo.dynamic_slice %5, %arg2 sizes = [1] : (tensor<3xi32>, tensor<i32>) -> tensor<1xi32>
      %45 = pphlo.add %43, %44 : (tensor<1x!pphlo.secret<i32>>, tensor<1xi32>) -> tensor<1x!pphlo.secret<i32>>
      pphlo.free %44 : tensor<1xi32>
      %46 = pphlo.select %41, %45, %43 : (tensor<1x!pphlo.secret<i1>>, tensor<1x!pphlo.secret<i32>>, tensor<1x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      pphlo.free %43 : tensor<1x!pphlo.secret<i32>>
      pphlo.free %45 : tensor<1x!pphlo.secret<i32>>
      pphlo.free %41 : tensor<1x!pphlo.secret<i1>>
      %47 = pphlo.dynamic_update_slice %arg3, %46, %42 : (tensor<6x!pphlo.secret<i32>>, tensor<1x!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<6x!pphlo.secret<i32>>
      pphlo.free %42 : tensor<!pphlo.secret<i32>>
      pphlo.free %46 : tensor<1x!pphlo.secret<i32>>
      pphlo.return %33, %47 : tensor<i32>, tensor<6x!pphlo.secret<i32>>
    }
    pphlo.free %20 : tensor<6x!pphlo.secret<i32>>
    %22 = pphlo.less %arg1, %9 : (tensor<2x3x!pphlo.secret<i32>>, tensor<2x3xi32>) -> tensor<2x3x!pphlo.secret<i1>>
    pphlo.free %9 : tensor<2x3xi32>
    %23 = pphlo.add %arg1, %8 : (tensor<2x3x!pphlo.secret<i32>>, tensor<2x3xi32>) -> tensor<2x3x!pphlo.secret<i32>>
    pphlo.free %8 : tensor<2x3xi32>
    %24 = pphlo.select %22, %23, %arg1 : (tensor<2x3x!pphlo.secret<i1>>, tensor<2x3x!pphlo.secret<i32>>, tensor<2x3x!pphlo.secret<i32>>) -> tensor<2x3x!pphlo.secret<i32>>
    pphlo.free %23 : tensor<2x3x!pphlo.secret<i32>>
    pphlo.free %22 : tensor<2x3x!pphlo.secret<i1>>
    %25 = pphlo.reshape %24 : (tensor<2x3x!pphlo.secret<i32>>) -> tensor<6x1x!pphlo.secret<i32>>
    pphlo.free %24 : tensor<2x3x!pphlo.secret<i32>>
    %26 = pphlo.convert %1 : (tensor<6x1x4xf32>) -> tensor<6x1x4x!pphlo.secret<f32>>
    pphlo.free %1 : tensor<6x1x4xf32>
    %27:2 = pphlo.while(%arg2 = %13, %arg3 = %26) : tensor<i32>, tensor<6x1x4x!pphlo.secret<f32>>
     cond {
      %32 = pphlo.broadcast_as %0, %arg2 : tensor<i32>
      %33 = pphlo.less %arg2, %32 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      pphlo.free %32 : tensor<i32>
      pphlo.return %33 : tensor<i1>
    } do {
      %32 = pphlo.broadcast_as %2, %arg2 : tensor<i32>
      %33 = pphlo.add %arg2, %32 : tensor<i32>
      pphlo.free %32 : tensor<i32>
      %34 = pphlo.dynamic_slice %25, %arg2, %13 sizes = [1, 1] : (tensor<6x1x!pphlo.secret<i32>>, tensor<i32>, tensor<i32>) -> tensor<1x1x!pphlo.secret<i32>>
      %35 = pphlo.reshape %34 : (tensor<1x1x!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
      pphlo.free %34 : tensor<1x1x!pphlo.secret<i32>>
      %36 = pphlo.convert %13 : (tensor<i32>) -> tensor<!pphlo.secret<i32>>
      %37 = pphlo.reshape %35 : (tensor<1x!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
      pphlo.free %35 : tensor<1x!pphlo.secret<i32>>
      %38 = pphlo.dynamic_slice %arg0, %37, %36 sizes = [1, 4] : (tensor<6x4x!pphlo.secret<f32>>, tensor<!pphlo.secret<i32>>, tensor<!pphlo.secret<i32>>) -> tensor<1x4x!pphlo.secret<f32>>
      pphlo.free %36 : tensor<!pphlo.secret<i32>>
      pphlo.free %37 : tensor<!pphlo.secret<i32>>
      %39 = pphlo.reshape %38 : (tensor<1x4x!pphlo.secret<f32>>) -> tensor<1x1x4x!pphlo.secret<f32>>
      pphlo.free %38 : tensor<1x4x!pphlo.secret<f32>>
      %40 = pphlo.dynamic_update_slice %arg3, %39, %arg2, %13, %13 : (tensor<6x1x4x!pphlo.secret<f32>>, tensor<1x1x4x!pphlo.secret<f32>>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<6x1x4x!pphlo.secret<f32>>
      pphlo.free %39 : tensor<1x1x4x!pphlo.secret<f32>>
      pphlo.return %33, %40 : tensor<i32>, tensor<6x1x4x!pphlo.secret<f32>>
    }
    pphlo.free %26 : tensor<6x1x4x!pphlo.secret<f32>>
    pphlo.free %13 : tensor<i32>
    %28 = pphlo.reshape %27#1 : (tensor<6x1x4x!pphlo.secret<f32>>) -> tensor<2x3x4x!pphlo.secret<f32>>
    pphlo.free %27#1 : tensor<6x1x4x!pphlo.secret<f32>>
    %29 = pphlo.convert %12 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %12 : tensor<f32>
    %30 = pphlo.reduce(%28 init: %29) applies pphlo.add across dimensions = [1] : (tensor<2x3x4x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<2x4x!pphlo.secret<f32>>
    pphlo.free %29 : tensor<!pphlo.secret<f32>>
    pphlo.free %28 : tensor<2x3x4x!pphlo.secret<f32>>
    %31 = pphlo.multiply %30, %7 : (tensor<2x4x!pphlo.secret<f32>>, tensor<2x4xf32>) -> tensor<2x4x!pphlo.secret<f32>>
    pphlo.free %7 : tensor<2x4xf32>
    pphlo.free %30 : tensor<2x4x!pphlo.secret<f32>>
    return %21#1, %31 : tensor<6x!pphlo.secret<i32>>, tensor<2x4x!pphlo.secret<f32>>
  }
}
