module @jit_mlp_train attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<8x!pphlo.secret<f32>>, %arg1: tensor<6x8x!pphlo.secret<f32>>, %arg2: tensor<8x3x!pphlo.secret<f32>>, %arg3: tensor<4x6x!pphlo.secret<f32>>, %arg4: tensor<4x!pphlo.secret<i32>>) -> (tensor<!pphlo.secret<f32>>, tensor<8x!pphlo.secret<f32>>, tensor<6x8x!pphlo.secret<f32>>, tensor<8x3x!pphlo.secret<f32>>) {
    %0 = pphlo.constant dense<1.000000e-01> : tensor<8x3xf32>
    %1 = pphlo.constant dense<1.000000e-01> : tensor<6x8xf32>
    %2 = pphlo.constant dense<1.000000e-01> : tensor<8xf32>
    %3 = pphlo.constant dense<-2.500000e-01> : tensor<4x3xf32>
    %4 = pphlo.constant dense<0xFF800000> : tensor<4xf32>
    %5 = pphlo.constant dense<0.000000e+00> : tensor<4x8xf32>
    %6 = pphlo.constant dense<2.500000e-01> : tensor<f32>
    %7 = pphlo.constant dense<0xFF800000> : tensor<f32>
    %8 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = pphlo.broadcast %arg4, dims = [0] : (tensor<4x!pphlo.secret<i32>>) -> tensor<4x3x!pphlo.secret<i32>>
    %10 = pphlo.iota dim = 0 : tensor<3xi32>
    %11 = pphlo.broadcast %10, dims = [1] : (tensor<3xi32>) -> tensor<4x3xi32>
    pphlo.free %10 : tensor<3xi32>
    %12 = pphlo.equal %9, %11 : (tensor<4x3x!pphlo.secret<i32>>, tensor<4x3xi32>) -> tensor<4x3x!pphlo.secret<i1>>
    pphlo.free %11 : tensor<4x3xi32>
    pphlo.free %9 : tensor<4x3x!pphlo.secret<i32>>
    %13 = pphlo.dot %arg3, %arg1 : (tensor<4x6x!pphlo.secret<f32>>, tensor<6x8x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    %14 = pphlo.broadcast %arg0, dims = [1] : (tensor<8x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    %15 = pphlo.add %13, %14 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %14 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %13 : tensor<4x8x!pphlo.secret<f32>>
    %16 = pphlo.less %5, %15 : (tensor<4x8xf32>, tensor<4x8x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<i1>>
    pphlo.free %5 : tensor<4x8xf32>
    %17 = pphlo.multiply %16, %15 : (tensor<4x8x!pphlo.secret<i1>>, tensor<4x8x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %15 : tensor<4x8x!pphlo.secret<f32>>
    %18 = pphlo.dot %17, %arg2 : (tensor<4x8x!pphlo.secret<f32>>, tensor<8x3x!pphlo.secret<f32>>) -> tensor<4x3x!pphlo.secret<f32>>
    %19 = pphlo.convert %7 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %7 : tensor<f32>
    %20 = pphlo.reduce(%18 init: %19) across dimensions = [1] : (tensor<4x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<f32>>
     reducer(%arg5: tensor<!pphlo.secret<f32>>, %arg6: tensor<!pphlo.secret<f32>>)  {
      %61 = pphlo.less %arg6, %arg5 : (tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
      %62 = pphlo.select %61, %arg5, %arg6 : (tensor<!pphlo.secret<i1>>, tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<f32>>
      pphlo.free %61 : tensor<!pphlo.secret<i1>>
      pphlo.return %62 : tensor<!pphlo.secret<f32>>
    }
    pphlo.free %19 : tensor<!pphlo.secret<f32>>
    %21 = pphlo.less %4, %20 : (tensor<4xf32>, tensor<4x!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<i1>>
    %22 = pphlo.select %21, %20, %4 : (tensor<4x!pphlo.secret<i1>>, tensor<4x!pphlo.secret<f32>>, tensor<4xf32>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %4 : tensor<4xf32>
    pphlo.free %20 : tensor<4x!pphlo.secret<f32>>
    pphlo.free %21 : tensor<4x!pphlo.secret<i1>>
    %23 = pphlo.broadcast %22, dims = [0] : (tensor<4x!pphlo.secret<f32>>) -> tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %22 : tensor<4x!pphlo.secret<f32>>
    %24 = pphlo.negate %23 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %23 : tensor<4x3x!pphlo.secret<f32>>
    %25 = pphlo.add %18, %24 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %24 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %18 : tensor<4x3x!pphlo.secret<f32>>
    %26 = pphlo.exponential %25 : tensor<4x3x!pphlo.secret<f32>>
    %27 = pphlo.convert %8 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %8 : tensor<f32>
    %28 = pphlo.reduce(%26 init: %27) applies pphlo.add across dimensions = [1] : (tensor<4x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<f32>>
    %29 = pphlo.log %28 : tensor<4x!pphlo.secret<f32>>
    %30 = pphlo.broadcast %29, dims = [0] : (tensor<4x!pphlo.secret<f32>>) -> tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %29 : tensor<4x!pphlo.secret<f32>>
    %31 = pphlo.negate %30 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %30 : tensor<4x3x!pphlo.secret<f32>>
    %32 = pphlo.add %25, %31 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %31 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %25 : tensor<4x3x!pphlo.secret<f32>>
    %33 = pphlo.multiply %12, %32 : (tensor<4x3x!pphlo.secret<i1>>, tensor<4x3x!pphlo.secret<f32>>) -> tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %32 : tensor<4x3x!pphlo.secret<f32>>
    %34 = pphlo.reduce(%33 init: %27) applies pphlo.add across dimensions = [0, 1] : (tensor<4x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %33 : tensor<4x3x!pphlo.secret<f32>>
    %35 = pphlo.multiply %34, %6 : (tensor<!pphlo.secret<f32>>, tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %6 : tensor<f32>
    pphlo.free %34 : tensor<!pphlo.secret<f32>>
    %36 = pphlo.negate %35 : tensor<!pphlo.secret<f32>>
    pphlo.free %35 : tensor<!pphlo.secret<f32>>
    %37 = pphlo.multiply %12, %3 : (tensor<4x3x!pphlo.secret<i1>>, tensor<4x3xf32>) -> tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %3 : tensor<4x3xf32>
    pphlo.free %12 : tensor<4x3x!pphlo.secret<i1>>
    %38 = pphlo.reduce(%37 init: %27) applies pphlo.add across dimensions = [1] : (tensor<4x3x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<f32>>
    %39 = pphlo.negate %38 : tensor<4x!pphlo.secret<f32>>
    pphlo.free %38 : tensor<4x!pphlo.secret<f32>>
    %40 = pphlo.divide %39, %28 : tensor<4x!pphlo.secret<f32>>
    pphlo.free %28 : tensor<4x!pphlo.secret<f32>>
    pphlo.free %39 : tensor<4x!pphlo.secret<f32>>
    %41 = pphlo.broadcast %40, dims = [0] : (tensor<4x!pphlo.secret<f32>>) -> tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %40 : tensor<4x!pphlo.secret<f32>>
    %42 = pphlo.multiply %41, %26 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %26 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %41 : tensor<4x3x!pphlo.secret<f32>>
    %43 = pphlo.add %37, %42 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %42 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %37 : tensor<4x3x!pphlo.secret<f32>>
    %44 = pphlo.transpose %arg2, dims = [1, 0] : (tensor<8x3x!pphlo.secret<f32>>) -> tensor<3x8x!pphlo.secret<f32>>
    %45 = pphlo.dot %43, %44 : (tensor<4x3x!pphlo.secret<f32>>, tensor<3x8x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %44 : tensor<3x8x!pphlo.secret<f32>>
    %46 = pphlo.multiply %16, %45 : (tensor<4x8x!pphlo.secret<i1>>, tensor<4x8x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %45 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %16 : tensor<4x8x!pphlo.secret<i1>>
    %47 = pphlo.reduce(%46 init: %27) applies pphlo.add across dimensions = [0] : (tensor<4x8x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<8x!pphlo.secret<f32>>
    pphlo.free %27 : tensor<!pphlo.secret<f32>>
    %48 = pphlo.multiply %47, %2 : (tensor<8x!pphlo.secret<f32>>, tensor<8xf32>) -> tensor<8x!pphlo.secret<f32>>
    pphlo.free %2 : tensor<8xf32>
    pphlo.free %47 : tensor<8x!pphlo.secret<f32>>
    %49 = pphlo.negate %48 : tensor<8x!pphlo.secret<f32>>
    pphlo.free %48 : tensor<8x!pphlo.secret<f32>>
    %50 = pphlo.add %arg0, %49 : tensor<8x!pphlo.secret<f32>>
    pphlo.free %49 : tensor<8x!pphlo.secret<f32>>
    %51 = pphlo.transpose %arg3, dims = [1, 0] : (tensor<4x6x!pphlo.secret<f32>>) -> tensor<6x4x!pphlo.secret<f32>>
    %52 = pphlo.dot %51, %46 : (tensor<6x4x!pphlo.secret<f32>>, tensor<4x8x!pphlo.secret<f32>>) -> tensor<6x8x!pphlo.secret<f32>>
    pphlo.free %46 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %51 : tensor<6x4x!pphlo.secret<f32>>
    %53 = pphlo.multiply %52, %1 {result_layout = dense<[0, 1]> : tensor<2xindex>, xla_shape = "f32[6,8]{0,1}"} : (tensor<6x8x!pphlo.secret<f32>>, tensor<6x8xf32>) -> tensor<6x8x!pphlo.secret<f32>>
    pphlo.free %1 : tensor<6x8xf32>
    pphlo.free %52 : tensor<6x8x!pphlo.secret<f32>>
    %54 = pphlo.negate %53 : tensor<6x8x!pphlo.secret<f32>>
    pphlo.free %53 : tensor<6x8x!pphlo.secret<f32>>
    %55 = pphlo.add %arg1, %54 : tensor<6x8x!pphlo.secret<f32>>
    pphlo.free %54 : tensor<6x8x!pphlo.secret<f32>>
    %56 = pphlo.transpose %17, dims = [1, 0] : (tensor<4x8x!pphlo.secret<f32>>) -> tensor<8x4x!pphlo.secret<f32>>
    pphlo.free %17 : tensor<4x8x!pphlo.secret<f32>>
    %57 = pphlo.dot %56, %43 : (tensor<8x4x!pphlo.secret<f32>>, tensor<4x3x!pphlo.secret<f32>>) -> tensor<8x3x!pphlo.secret<f32>>
    pphlo.free %43 : tensor<4x3x!pphlo.secret<f32>>
    pphlo.free %56 : tensor<8x4x!pphlo.secret<f32>>
    %58 = pphlo.multiply %57, %0 {result_layout = dense<[0, 1]> : tensor<2xindex>, xla_shape = "f32[8,3]{0,1}"} : (tensor<8x3x!pphlo.secret<f32>>, tensor<8x3xf32>) -> tensor<8x3x!pphlo.secret<f32>>
    pphlo.free %0 : tensor<8x3xf32>
    pphlo.free %57 : tensor<8x3x!pphlo.secret<f32>>
    %59 = pphlo.negate %58 : tensor<8x3x!pphlo.secret<f32>>
    pphlo.free %58 : tensor<8x3x!pphlo.secret<f32>>
    %60 = pphlo.add %arg2, %59 : tensor<8x3x!pphlo.secret<f32>>
    pphlo.free %59 : tensor<8x3x!pphlo.secret<f32>>
    return %36, %50, %55, %60 : tensor<!pphlo.secret<f32>>, tensor<8x!pphlo.secret<f32>>, tensor<6x8x!pphlo.secret<f32>>, tensor<8x3x!pphlo.secret<f32>>
  }
}
