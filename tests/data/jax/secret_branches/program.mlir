module @jit_secret_branches attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<!pphlo.secret<i32>>, %arg1: tensor<5x!pphlo.secret<f32>>) -> (tensor<5x!pphlo.secret<f32>>, tensor<5x!pphlo.secret<f32>>) {
    %0 = pphlo.constant dense<1> : tensor<i32>
    %1 = pphlo.constant dense<-5.000000e-01> : tensor<5xf32>
    %2 = pphlo.constant dense<5.000000e-01> : tensor<5xf32>
    %3 = pphlo.constant dense<1.000000e+00> : tensor<5xf32>
    %4 = pphlo.constant dense<2.000000e-02> : tensor<5xf32>
    %5 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %6 = pphlo.constant dense<0> : tensor<i32>
    %7 = pphlo.constant dense<2> : tensor<i32>
    %8 = pphlo.less %6, %arg0 : (tensor<i32>, tensor<!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i1>>
    %9 = pphlo.multiply %8, %arg0 : (tensor<!pphlo.secret<i1>>, tensor<!pphlo.secret<i32>>) -> tensor<!pphlo.secret<i32>>
    pphlo.free %8 : tensor<!pphlo.secret<i1>>
    %10 = pphlo.less %9, %7 : (tensor<!pphlo.secret<i32>>, tensor<i32>) -> tensor<!pphlo.secret<i1>>
    %11 = pphlo.select %10, %9, %7 : (tensor<!pphlo.secret<i1>>, tensor<!pphlo.secret<i32>>, tensor<i32>) -> tensor<!pphlo.secret<i32>>
    pphlo.free %9 : tensor<!pphlo.secret<i32>>
    pphlo.free %10 : tensor<!pphlo.secret<i1>>
    %12 = pphlo.multiply %arg1, %4 : (tensor<5x!pphlo.secret<f32>>, tensor<5xf32>) -> tensor<5x!pphlo.secret<f32>>
    pphlo.free %4 : tensor<5xf32>
    %13 = pphlo.round_nearest_even %arg1 : tensor<5x!pphlo.secret<f32>>
    %14 = pphlo.add %13, %3 : (tensor<5x!pphlo.secret<f32>>, tensor<5xf32>) -> tensor<5x!pphlo.secret<f32>>
    pphlo.free %3 : tensor<5xf32>
    pphlo.free %13 : tensor<5x!pphlo.secret<f32>>
    %15 = pphlo.less %1, %arg1 : (tensor<5xf32>, tensor<5x!pphlo.secret<f32>>) -> tensor<5x!pphlo.secret<i1>>
    %16 = pphlo.select %15, %arg1, %1 : (tensor<5x!pphlo.secret<i1>>, tensor<5x!pphlo.secret<f32>>, tensor<5xf32>) -> tensor<5x!pphlo.secret<f32>>
    pphlo.free %1 : tensor<5xf32>
    pphlo.free %15 : tensor<5x!pphlo.secret<i1>>
    %17 = pphlo.less %16, %2 : (tensor<5x!pphlo.secret<f32>>, tensor<5xf32>) -> tensor<5x!pphlo.secret<i1>>
    %18 = pphlo.select %17, %16, %2 : (tensor<5x!pphlo.secret<i1>>, tensor<5x!pphlo.secret<f32>>, tensor<5xf32>) -> tensor<5x!pphlo.secret<f32>>
    pphlo.free %2 : tensor<5xf32>
    pphlo.free %16 : tensor<5x!pphlo.secret<f32>>
    pphlo.free %17 : tensor<5x!pphlo.secret<i1>>
    %19 = pphlo.clamp %6, %11, %7 : (tensor<i32>, tensor<!pphlo.secret<i32>>, tensor<i32>) -> tensor<!pphlo.secret<i32>>
    pphlo.free %7 : tensor<i32>
    pphlo.free %11 : tensor<!pphlo.secret<i32>>
    %20 = pphlo.iota dim = 0 : tensor<3xi32>
    %21 = pphlo.reshape %19 : (tensor<!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
    pphlo.free %19 : tensor<!pphlo.secret<i32>>
    %22 = pphlo.broadcast %21, dims = [0] : (tensor<1x!pphlo.secret<i32>>) -> tensor<3x!pphlo.secret<i32>>
    pphlo.free %21 : tensor<1x!pphlo.secret<i32>>
    %23 = pphlo.equal %20, %22 : (tensor<3xi32>, tensor<3x!pphlo.secret<i32>>) -> tensor<3x!pphlo.secret<i1>>
    pphlo.free %22 : tensor<3x!pphlo.secret<i32>>
    pphlo.free %20 : tensor<3xi32>
    %24 = pphlo.slice %23 [0:1:1] : (tensor<3x!pphlo.secret<i1>>) -> tensor<1x!pphlo.secret<i1>>
    %25 = pphlo.slice %23 [1:1:2] : (tensor<3x!pphlo.secret<i1>>) -> tensor<1x!pphlo.secret<i1>>
    %26 = pphlo.slice %23 [2:1:3] : (tensor<3x!pphlo.secret<i1>>) -> tensor<1x!pphlo.secret<i1>>
    pphlo.free %23 : tensor<3x!pphlo.secret<i1>>
    %27 = pphlo.broadcast %24, dims = [0] : (tensor<1x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<i1>>
    pphlo.free %24 : tensor<1x!pphlo.secret<i1>>
    %28 = pphlo.multiply %12, %27 : (tensor<5x!pphlo.secret<f32>>, tensor<5x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<f32>>
    pphlo.free %27 : tensor<5x!pphlo.secret<i1>>
    pphlo.free %12 : tensor<5x!pphlo.secret<f32>>
    %29 = pphlo.broadcast %25, dims = [0] : (tensor<1x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<i1>>
    pphlo.free %25 : tensor<1x!pphlo.secret<i1>>
    %30 = pphlo.multiply %14, %29 : (tensor<5x!pphlo.secret<f32>>, tensor<5x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<f32>>
    pphlo.free %29 : tensor<5x!pphlo.secret<i1>>
    pphlo.free %14 : tensor<5x!pphlo.secret<f32>>
    %31 = pphlo.add %28, %30 : tensor<5x!pphlo.secret<f32>>
    pphlo.free %30 : tensor<5x!pphlo.secret<f32>>
    pphlo.free %28 : tensor<5x!pphlo.secret<f32>>
    %32 = pphlo.broadcast %26, dims = [0] : (tensor<1x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<i1>>
    pphlo.free %26 : tensor<1x!pphlo.secret<i1>>
    %33 = pphlo.multiply %18, %32 : (tensor<5x!pphlo.secret<f32>>, tensor<5x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<f32>>
    pphlo.free %32 : tensor<5x!pphlo.secret<i1>>
    pphlo.free %18 : tensor<5x!pphlo.secret<f32>>
    %34 = pphlo.add %31, %33 : tensor<5x!pphlo.secret<f32>>
    pphlo.free %33 : tensor<5x!pphlo.secret<f32>>
    pphlo.free %31 : tensor<5x!pphlo.secret<f32>>
    %35 = pphlo.convert %5 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    %36 = pphlo.reduce(%arg1 init: %35) applies pphlo.add across dimensions = [0] : (tensor<5x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %35 : tensor<!pphlo.secret<f32>>
    %37 = pphlo.less %5, %36 : (tensor<f32>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
    pphlo.free %36 : tensor<!pphlo.secret<f32>>
    pphlo.free %5 : tensor<f32>
    %38 = pphlo.convert %37 : (tensor<!pphlo.secret<i1>>) -> tensor<!pphlo.secret<i32>>
    pphlo.free %37 : tensor<!pphlo.secret<i1>>
    %39 = pphlo.reverse %arg1, dims = [0] : tensor<5x!pphlo.secret<f32>>
    %40 = pphlo.negate %34 : tensor<5x!pphlo.secret<f32>>
    %41 = pphlo.add %arg1, %40 : tensor<5x!pphlo.secret<f32>>
    pphlo.free %40 : tensor<5x!pphlo.secret<f32>>
    %42 = pphlo.clamp %6, %38, %0 : (tensor<i32>, tensor<!pphlo.secret<i32>>, tensor<i32>) -> tensor<!pphlo.secret<i32>>
    pphlo.free %0 : tensor<i32>
    pphlo.free %38 : tensor<!pphlo.secret<i32>>
    pphlo.free %6 : tensor<i32>
    %43 = pphlo.iota dim = 0 : tensor<2xi32>
    %44 = pphlo.reshape %42 : (tensor<!pphlo.secret<i32>>) -> tensor<1x!pphlo.secret<i32>>
    pphlo.free %42 : tensor<!pphlo.secret<i32>>
    %45 = pphlo.broadcast %44, dims = [0] : (tensor<1x!pphlo.secret<i32>>) -> tensor<2x!pphlo.secret<i32>>
    pphlo.free %44 : tensor<1x!pphlo.secret<i32>>
    %46 = pphlo.equal %43, %45 : (tensor<2xi32>, tensor<2x!pphlo.secret<i32>>) -> tensor<2x!pphlo.secret<i1>>
    pphlo.free %45 : tensor<2x!pphlo.secret<i32>>
    pphlo.free %43 : tensor<2xi32>
    %47 = pphlo.slice %46 [0:1:1] : (tensor<2x!pphlo.secret<i1>>) -> tensor<1x!pphlo.secret<i1>>
    %48 = pphlo.slice %46 [1:1:2] : (tensor<2x!pphlo.secret<i1>>) -> tensor<1x!pphlo.secret<i1>>
    pphlo.free %46 : tensor<2x!pphlo.secret<i1>>
    %49 = pphlo.broadcast %47, dims = [0] : (tensor<1x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<i1>>
    pphlo.free %47 : tensor<1x!pphlo.secret<i1>>
    %50 = pphlo.multiply %39, %49 : (tensor<5x!pphlo.secret<f32>>, tensor<5x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<f32>>
    pphlo.free %49 : tensor<5x!pphlo.secret<i1>>
    pphlo.free %39 : tensor<5x!pphlo.secret<f32>>
    %51 = pphlo.broadcast %48, dims = [0] : (tensor<1x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<i1>>
    pphlo.free %48 : tensor<1x!pphlo.secret<i1>>
    %52 = pphlo.multiply %41, %51 : (tensor<5x!pphlo.secret<f32>>, tensor<5x!pphlo.secret<i1>>) -> tensor<5x!pphlo.secret<f32>>
    pphlo.free %51 : tensor<5x!pphlo.secret<i1>>
    pphlo.free %41 : tensor<5x!pphlo.secret<f32>>
    %53 = pphlo.add %50, %52 : tensor<5x!pphlo.secret<f32>>
    pphlo.free %52 : tensor<5x!pphlo.secret<f32>>
    pphlo.free %50 : tensor<5x!pphlo.secret<f32>>
    return %34, %53 : tensor<5x!pphlo.secret<f32>>, tensor<5x!pphlo.secret<f32>>
  }
}
