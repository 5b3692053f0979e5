module @jit_transformer_block attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<16x8xf32>, %arg1: tensor<2x4x8xf32>, %arg2: tensor<8x3x2x4xf32>, %arg3: tensor<8x16xf32>, %arg4: tensor<4x8x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>> {
    %0 = pphlo.constant dense<0.564189494> : tensor<4x16xf32>
    %1 = pphlo.constant dense<-0.282076746> : tensor<4x16xf32>
    %2 = pphlo.constant dense<0.42184633> : tensor<4x16xf32>
    %3 = pphlo.constant dense<-1.01526523> : tensor<4x16xf32>
    %4 = pphlo.constant dense<2.92101908> : tensor<4x16xf32>
    %5 = pphlo.constant dense<-7.49551868> : tensor<4x16xf32>
    %6 = pphlo.constant dense<1.297720e+01> : tensor<4x16xf32>
    %7 = pphlo.constant dense<-10.477664> : tensor<4x16xf32>
    %8 = pphlo.constant dense<0.563825965> : tensor<4x16xf32>
    %9 = pphlo.constant dense<-0.274112701> : tensor<4x16xf32>
    %10 = pphlo.constant dense<3.404880e-01> : tensor<4x16xf32>
    %11 = pphlo.constant dense<-0.494451523> : tensor<4x16xf32>
    %12 = pphlo.constant dense<0.621000468> : tensor<4x16xf32>
    %13 = pphlo.constant dense<-0.582473278> : tensor<4x16xf32>
    %14 = pphlo.constant dense<0.368742466> : tensor<4x16xf32>
    %15 = pphlo.constant dense<-0.138703942> : tensor<4x16xf32>
    %16 = pphlo.constant dense<2.326820e-02> : tensor<4x16xf32>
    %17 = pphlo.constant dense<-88.7228394> : tensor<4x16xf32>
    %18 = pphlo.constant dense<2.000000e+00> : tensor<4x16xf32>
    %19 = pphlo.constant dense<0.000000e+00> : tensor<4x16xf32>
    %20 = pphlo.constant dense<1.12837911> : tensor<4x16xf32>
    %21 = pphlo.constant dense<-0.37612626> : tensor<4x16xf32>
    %22 = pphlo.constant dense<0.112835854> : tensor<4x16xf32>
    %23 = pphlo.constant dense<-0.0268538129> : tensor<4x16xf32>
    %24 = pphlo.constant dense<0.00518832775> : tensor<4x16xf32>
    %25 = pphlo.constant dense<-8.0101937E-4> : tensor<4x16xf32>
    %26 = pphlo.constant dense<7.85386146E-5> : tensor<4x16xf32>
    %27 = pphlo.constant dense<1.000000e+00> : tensor<4x16xf32>
    %28 = pphlo.constant dense<0.707106769> : tensor<4x16xf32>
    %29 = pphlo.constant dense<5.000000e-01> : tensor<4x16xf32>
    %30 = pphlo.constant dense<0xFF800000> : tensor<2x4xf32>
    %31 = pphlo.constant dense<-1.000000e+09> : tensor<2x4x4xf32>
    %32 = pphlo.constant dense<5.000000e-01> : tensor<2x4x4xf32>
    %33 = pphlo.constant dense<9.99999974E-6> : tensor<4xf32>
    %34 = pphlo.constant dense<1.250000e-01> : tensor<4xf32>
    %35 = pphlo.constant dense<0xFF800000> : tensor<f32>
    %36 = pphlo.constant dense<0.000000e+00> : tensor<f32>
    %37 = pphlo.transpose %arg2, dims = [1, 2, 3, 0] {result_layout = dense<[2, 1, 0, 3]> : tensor<4xindex>, xla_shape = "f32[3,2,4,8]{2,1,0,3}"} : (tensor<8x3x2x4xf32>) -> tensor<3x2x4x8xf32>
    %38 = pphlo.reshape %37 : (tensor<3x2x4x8xf32>) -> tensor<24x8xf32>
    pphlo.free %37 : tensor<3x2x4x8xf32>
    %39 = pphlo.convert %36 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %36 : tensor<f32>
    %40 = pphlo.reduce(%arg4 init: %39) applies pphlo.add across dimensions = [1] : (tensor<4x8x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<f32>>
    %41 = pphlo.multiply %40, %34 : (tensor<4x!pphlo.secret<f32>>, tensor<4xf32>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %40 : tensor<4x!pphlo.secret<f32>>
    %42 = pphlo.broadcast %41, dims = [0] : (tensor<4x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %41 : tensor<4x!pphlo.secret<f32>>
    %43 = pphlo.negate %42 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %42 : tensor<4x8x!pphlo.secret<f32>>
    %44 = pphlo.add %arg4, %43 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %43 : tensor<4x8x!pphlo.secret<f32>>
    %45 = pphlo.multiply %44, %44 : tensor<4x8x!pphlo.secret<f32>>
    %46 = pphlo.reduce(%45 init: %39) applies pphlo.add across dimensions = [1] : (tensor<4x8x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %45 : tensor<4x8x!pphlo.secret<f32>>
    %47 = pphlo.multiply %46, %34 : (tensor<4x!pphlo.secret<f32>>, tensor<4xf32>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %46 : tensor<4x!pphlo.secret<f32>>
    %48 = pphlo.add %47, %33 : (tensor<4x!pphlo.secret<f32>>, tensor<4xf32>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %47 : tensor<4x!pphlo.secret<f32>>
    %49 = pphlo.rsqrt %48 : tensor<4x!pphlo.secret<f32>>
    pphlo.free %48 : tensor<4x!pphlo.secret<f32>>
    %50 = pphlo.broadcast %49, dims = [0] : (tensor<4x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %49 : tensor<4x!pphlo.secret<f32>>
    %51 = pphlo.multiply %44, %50 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %50 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %44 : tensor<4x8x!pphlo.secret<f32>>
    %52 = pphlo.transpose %51, dims = [1, 0] {result_layout = dense<[0, 1]> : tensor<2xindex>, xla_shape = "f32[8,4]{0,1}"} : (tensor<4x8x!pphlo.secret<f32>>) -> tensor<8x4x!pphlo.secret<f32>>
    pphlo.free %51 : tensor<4x8x!pphlo.secret<f32>>
    %53 = pphlo.dot %38, %52 : (tensor<24x8xf32>, tensor<8x4x!pphlo.secret<f32>>) -> tensor<24x4x!pphlo.secret<f32>>
    pphlo.free %52 : tensor<8x4x!pphlo.secret<f32>>
    pphlo.free %38 : tensor<24x8xf32>
    %54 = pphlo.reshape %53 : (tensor<24x4x!pphlo.secret<f32>>) -> tensor<3x2x4x4x!pphlo.secret<f32>>
    pphlo.free %53 : tensor<24x4x!pphlo.secret<f32>>
    %55 = pphlo.transpose %54, dims = [0, 1, 3, 2] {result_layout = dense<[2, 3, 1, 0]> : tensor<4xindex>, xla_shape = "f32[3,2,4,4]{2,3,1,0}"} : (tensor<3x2x4x4x!pphlo.secret<f32>>) -> tensor<3x2x4x4x!pphlo.secret<f32>>
    pphlo.free %54 : tensor<3x2x4x4x!pphlo.secret<f32>>
    %56 = pphlo.slice %55 [2:1:3, 0:1:2, 0:1:4, 0:1:4] : (tensor<3x2x4x4x!pphlo.secret<f32>>) -> tensor<1x2x4x4x!pphlo.secret<f32>>
    %57 = pphlo.reshape %56 : (tensor<1x2x4x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %56 : tensor<1x2x4x4x!pphlo.secret<f32>>
    %58 = pphlo.iota dim = 0 : tensor<4xi32>
    %59 = pphlo.broadcast %58, dims = [0] : (tensor<4xi32>) -> tensor<4x4xi32>
    %60 = pphlo.broadcast %58, dims = [1] : (tensor<4xi32>) -> tensor<4x4xi32>
    pphlo.free %58 : tensor<4xi32>
    %61 = pphlo.less %59, %60 : (tensor<4x4xi32>, tensor<4x4xi32>) -> tensor<4x4xi1>
    pphlo.free %60 : tensor<4x4xi32>
    pphlo.free %59 : tensor<4x4xi32>
    %62 = pphlo.not %61 : tensor<4x4xi1>
    pphlo.free %61 : tensor<4x4xi1>
    %63 = pphlo.broadcast %62, dims = [1, 2] : (tensor<4x4xi1>) -> tensor<2x4x4xi1>
    pphlo.free %62 : tensor<4x4xi1>
    %64 = pphlo.slice %55 [0:1:1, 0:1:2, 0:1:4, 0:1:4] : (tensor<3x2x4x4x!pphlo.secret<f32>>) -> tensor<1x2x4x4x!pphlo.secret<f32>>
    %65 = pphlo.reshape %64 : (tensor<1x2x4x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %64 : tensor<1x2x4x4x!pphlo.secret<f32>>
    %66 = pphlo.slice %55 [1:1:2, 0:1:2, 0:1:4, 0:1:4] : (tensor<3x2x4x4x!pphlo.secret<f32>>) -> tensor<1x2x4x4x!pphlo.secret<f32>>
    pphlo.free %55 : tensor<3x2x4x4x!pphlo.secret<f32>>
    %67 = pphlo.reshape %66 : (tensor<1x2x4x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %66 : tensor<1x2x4x4x!pphlo.secret<f32>>
    %68 = pphlo.transpose %67, dims = [0, 2, 1] {result_layout = dense<[1, 2, 0]> : tensor<3xindex>, xla_shape = "f32[2,4,4]{1,2,0}"} : (tensor<2x4x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %67 : tensor<2x4x4x!pphlo.secret<f32>>
    %69 = pphlo.dot_general %65, %68, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<2x4x4x!pphlo.secret<f32>>, tensor<2x4x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %68 : tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %65 : tensor<2x4x4x!pphlo.secret<f32>>
    %70 = pphlo.multiply %69, %32 : (tensor<2x4x4x!pphlo.secret<f32>>, tensor<2x4x4xf32>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %32 : tensor<2x4x4xf32>
    pphlo.free %69 : tensor<2x4x4x!pphlo.secret<f32>>
    %71 = pphlo.select %63, %70, %31 : (tensor<2x4x4xi1>, tensor<2x4x4x!pphlo.secret<f32>>, tensor<2x4x4xf32>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %31 : tensor<2x4x4xf32>
    pphlo.free %70 : tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %63 : tensor<2x4x4xi1>
    %72 = pphlo.convert %35 : (tensor<f32>) -> tensor<!pphlo.secret<f32>>
    pphlo.free %35 : tensor<f32>
    %73 = pphlo.reduce(%71 init: %72) across dimensions = [2] : (tensor<2x4x4x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<2x4x!pphlo.secret<f32>>
     reducer(%arg5: tensor<!pphlo.secret<f32>>, %arg6: tensor<!pphlo.secret<f32>>)  {
      %173 = pphlo.less %arg6, %arg5 : (tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<i1>>
      %174 = pphlo.select %173, %arg5, %arg6 : (tensor<!pphlo.secret<i1>>, tensor<!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<!pphlo.secret<f32>>
      pphlo.free %173 : tensor<!pphlo.secret<i1>>
      pphlo.return %174 : tensor<!pphlo.secret<f32>>
    }
    pphlo.free %72 : tensor<!pphlo.secret<f32>>
    %74 = pphlo.less %30, %73 : (tensor<2x4xf32>, tensor<2x4x!pphlo.secret<f32>>) -> tensor<2x4x!pphlo.secret<i1>>
    %75 = pphlo.select %74, %73, %30 : (tensor<2x4x!pphlo.secret<i1>>, tensor<2x4x!pphlo.secret<f32>>, tensor<2x4xf32>) -> tensor<2x4x!pphlo.secret<f32>>
    pphlo.free %30 : tensor<2x4xf32>
    pphlo.free %73 : tensor<2x4x!pphlo.secret<f32>>
    pphlo.free %74 : tensor<2x4x!pphlo.secret<i1>>
    %76 = pphlo.broadcast %75, dims = [0, 1] : (tensor<2x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %75 : tensor<2x4x!pphlo.secret<f32>>
    %77 = pphlo.negate %76 : tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %76 : tensor<2x4x4x!pphlo.secret<f32>>
    %78 = pphlo.add %71, %77 : tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %77 : tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %71 : tensor<2x4x4x!pphlo.secret<f32>>
    %79 = pphlo.exponential %78 : tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %78 : tensor<2x4x4x!pphlo.secret<f32>>
    %80 = pphlo.reduce(%79 init: %39) applies pphlo.add across dimensions = [2] : (tensor<2x4x4x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<2x4x!pphlo.secret<f32>>
    %81 = pphlo.broadcast %80, dims = [0, 1] : (tensor<2x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %80 : tensor<2x4x!pphlo.secret<f32>>
    %82 = pphlo.divide %79, %81 : tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %81 : tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %79 : tensor<2x4x4x!pphlo.secret<f32>>
    %83 = pphlo.transpose %57, dims = [0, 2, 1] : (tensor<2x4x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %57 : tensor<2x4x4x!pphlo.secret<f32>>
    %84 = pphlo.transpose %82, dims = [0, 2, 1] : (tensor<2x4x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %82 : tensor<2x4x4x!pphlo.secret<f32>>
    %85 = pphlo.dot_general %83, %84, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<2x4x4x!pphlo.secret<f32>>, tensor<2x4x4x!pphlo.secret<f32>>) -> tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %84 : tensor<2x4x4x!pphlo.secret<f32>>
    pphlo.free %83 : tensor<2x4x4x!pphlo.secret<f32>>
    %86 = pphlo.transpose %85, dims = [2, 0, 1] {result_layout = dense<[0, 2, 1]> : tensor<3xindex>, xla_shape = "f32[4,2,4]{0,2,1}"} : (tensor<2x4x4x!pphlo.secret<f32>>) -> tensor<4x2x4x!pphlo.secret<f32>>
    pphlo.free %85 : tensor<2x4x4x!pphlo.secret<f32>>
    %87 = pphlo.reshape %86 : (tensor<4x2x4x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %86 : tensor<4x2x4x!pphlo.secret<f32>>
    %88 = pphlo.reshape %arg1 : (tensor<2x4x8xf32>) -> tensor<8x8xf32>
    %89 = pphlo.dot %87, %88 : (tensor<4x8x!pphlo.secret<f32>>, tensor<8x8xf32>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %88 : tensor<8x8xf32>
    pphlo.free %87 : tensor<4x8x!pphlo.secret<f32>>
    %90 = pphlo.add %arg4, %89 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %89 : tensor<4x8x!pphlo.secret<f32>>
    %91 = pphlo.reduce(%90 init: %39) applies pphlo.add across dimensions = [1] : (tensor<4x8x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<f32>>
    %92 = pphlo.multiply %91, %34 : (tensor<4x!pphlo.secret<f32>>, tensor<4xf32>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %91 : tensor<4x!pphlo.secret<f32>>
    %93 = pphlo.broadcast %92, dims = [0] : (tensor<4x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %92 : tensor<4x!pphlo.secret<f32>>
    %94 = pphlo.negate %93 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %93 : tensor<4x8x!pphlo.secret<f32>>
    %95 = pphlo.add %90, %94 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %94 : tensor<4x8x!pphlo.secret<f32>>
    %96 = pphlo.multiply %95, %95 : tensor<4x8x!pphlo.secret<f32>>
    %97 = pphlo.reduce(%96 init: %39) applies pphlo.add across dimensions = [1] : (tensor<4x8x!pphlo.secret<f32>>, tensor<!pphlo.secret<f32>>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %39 : tensor<!pphlo.secret<f32>>
    pphlo.free %96 : tensor<4x8x!pphlo.secret<f32>>
    %98 = pphlo.multiply %97, %34 : (tensor<4x!pphlo.secret<f32>>, tensor<4xf32>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %34 : tensor<4xf32>
    pphlo.free %97 : tensor<4x!pphlo.secret<f32>>
    %99 = pphlo.add %98, %33 : (tensor<4x!pphlo.secret<f32>>, tensor<4xf32>) -> tensor<4x!pphlo.secret<f32>>
    pphlo.free %33 : tensor<4xf32>
    pphlo.free %98 : tensor<4x!pphlo.secret<f32>>
    %100 = pphlo.rsqrt %99 : tensor<4x!pphlo.secret<f32>>
    pphlo.free %99 : tensor<4x!pphlo.secret<f32>>
    %101 = pphlo.broadcast %100, dims = [0] : (tensor<4x!pphlo.secret<f32>>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %100 : tensor<4x!pphlo.secret<f32>>
    %102 = pphlo.multiply %95, %101 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %101 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %95 : tensor<4x8x!pphlo.secret<f32>>
    %103 = pphlo.dot %102, %arg3 : (tensor<4x8x!pphlo.secret<f32>>, tensor<8x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %102 : tensor<4x8x!pphlo.secret<f32>>
    %104 = pphlo.multiply %103, %29 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %29 : tensor<4x16xf32>
    %105 = pphlo.negate %103 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %103 : tensor<4x16x!pphlo.secret<f32>>
    %106 = pphlo.multiply %105, %28 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %28 : tensor<4x16xf32>
    pphlo.free %105 : tensor<4x16x!pphlo.secret<f32>>
    %107 = pphlo.abs %106 : tensor<4x16x!pphlo.secret<f32>>
    %108 = pphlo.less %107, %27 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<i1>>
    %109 = pphlo.multiply %106, %106 : tensor<4x16x!pphlo.secret<f32>>
    %110 = pphlo.multiply %109, %26 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %26 : tensor<4x16xf32>
    %111 = pphlo.add %110, %25 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %25 : tensor<4x16xf32>
    pphlo.free %110 : tensor<4x16x!pphlo.secret<f32>>
    %112 = pphlo.multiply %111, %109 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %111 : tensor<4x16x!pphlo.secret<f32>>
    %113 = pphlo.add %112, %24 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %24 : tensor<4x16xf32>
    pphlo.free %112 : tensor<4x16x!pphlo.secret<f32>>
    %114 = pphlo.multiply %113, %109 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %113 : tensor<4x16x!pphlo.secret<f32>>
    %115 = pphlo.add %114, %23 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %23 : tensor<4x16xf32>
    pphlo.free %114 : tensor<4x16x!pphlo.secret<f32>>
    %116 = pphlo.multiply %115, %109 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %115 : tensor<4x16x!pphlo.secret<f32>>
    %117 = pphlo.add %116, %22 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %22 : tensor<4x16xf32>
    pphlo.free %116 : tensor<4x16x!pphlo.secret<f32>>
    %118 = pphlo.multiply %117, %109 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %117 : tensor<4x16x!pphlo.secret<f32>>
    %119 = pphlo.add %118, %21 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %21 : tensor<4x16xf32>
    pphlo.free %118 : tensor<4x16x!pphlo.secret<f32>>
    %120 = pphlo.multiply %119, %109 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %119 : tensor<4x16x!pphlo.secret<f32>>
    %121 = pphlo.add %120, %20 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %20 : tensor<4x16xf32>
    pphlo.free %120 : tensor<4x16x!pphlo.secret<f32>>
    %122 = pphlo.multiply %106, %121 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %121 : tensor<4x16x!pphlo.secret<f32>>
    %123 = pphlo.negate %122 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %122 : tensor<4x16x!pphlo.secret<f32>>
    %124 = pphlo.add %123, %27 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %27 : tensor<4x16xf32>
    pphlo.free %123 : tensor<4x16x!pphlo.secret<f32>>
    %125 = pphlo.less %106, %19 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<i1>>
    pphlo.free %106 : tensor<4x16x!pphlo.secret<f32>>
    %126 = pphlo.negate %109 : tensor<4x16x!pphlo.secret<f32>>
    %127 = pphlo.less %126, %17 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<i1>>
    pphlo.free %17 : tensor<4x16xf32>
    %128 = pphlo.exponential %126 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %126 : tensor<4x16x!pphlo.secret<f32>>
    %129 = pphlo.reciprocal %107 : tensor<4x16x!pphlo.secret<f32>>
    %130 = pphlo.multiply %128, %129 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %129 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %128 : tensor<4x16x!pphlo.secret<f32>>
    %131 = pphlo.less %107, %18 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<i1>>
    pphlo.free %107 : tensor<4x16x!pphlo.secret<f32>>
    %132 = pphlo.reciprocal %109 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %109 : tensor<4x16x!pphlo.secret<f32>>
    %133 = pphlo.multiply %132, %16 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %16 : tensor<4x16xf32>
    %134 = pphlo.add %133, %15 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %15 : tensor<4x16xf32>
    pphlo.free %133 : tensor<4x16x!pphlo.secret<f32>>
    %135 = pphlo.multiply %134, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %134 : tensor<4x16x!pphlo.secret<f32>>
    %136 = pphlo.add %135, %14 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %14 : tensor<4x16xf32>
    pphlo.free %135 : tensor<4x16x!pphlo.secret<f32>>
    %137 = pphlo.multiply %136, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %136 : tensor<4x16x!pphlo.secret<f32>>
    %138 = pphlo.add %137, %13 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %13 : tensor<4x16xf32>
    pphlo.free %137 : tensor<4x16x!pphlo.secret<f32>>
    %139 = pphlo.multiply %138, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %138 : tensor<4x16x!pphlo.secret<f32>>
    %140 = pphlo.add %139, %12 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %12 : tensor<4x16xf32>
    pphlo.free %139 : tensor<4x16x!pphlo.secret<f32>>
    %141 = pphlo.multiply %140, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %140 : tensor<4x16x!pphlo.secret<f32>>
    %142 = pphlo.add %141, %11 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %11 : tensor<4x16xf32>
    pphlo.free %141 : tensor<4x16x!pphlo.secret<f32>>
    %143 = pphlo.multiply %142, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %142 : tensor<4x16x!pphlo.secret<f32>>
    %144 = pphlo.add %143, %10 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %10 : tensor<4x16xf32>
    pphlo.free %143 : tensor<4x16x!pphlo.secret<f32>>
    %145 = pphlo.multiply %144, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %144 : tensor<4x16x!pphlo.secret<f32>>
    %146 = pphlo.add %145, %9 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %9 : tensor<4x16xf32>
    pphlo.free %145 : tensor<4x16x!pphlo.secret<f32>>
    %147 = pphlo.multiply %146, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %146 : tensor<4x16x!pphlo.secret<f32>>
    %148 = pphlo.add %147, %8 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %8 : tensor<4x16xf32>
    pphlo.free %147 : tensor<4x16x!pphlo.secret<f32>>
    %149 = pphlo.multiply %132, %7 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %7 : tensor<4x16xf32>
    %150 = pphlo.add %149, %6 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %6 : tensor<4x16xf32>
    pphlo.free %149 : tensor<4x16x!pphlo.secret<f32>>
    %151 = pphlo.multiply %150, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %150 : tensor<4x16x!pphlo.secret<f32>>
    %152 = pphlo.add %151, %5 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %5 : tensor<4x16xf32>
    pphlo.free %151 : tensor<4x16x!pphlo.secret<f32>>
    %153 = pphlo.multiply %152, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %152 : tensor<4x16x!pphlo.secret<f32>>
    %154 = pphlo.add %153, %4 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %4 : tensor<4x16xf32>
    pphlo.free %153 : tensor<4x16x!pphlo.secret<f32>>
    %155 = pphlo.multiply %154, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %154 : tensor<4x16x!pphlo.secret<f32>>
    %156 = pphlo.add %155, %3 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %3 : tensor<4x16xf32>
    pphlo.free %155 : tensor<4x16x!pphlo.secret<f32>>
    %157 = pphlo.multiply %156, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %156 : tensor<4x16x!pphlo.secret<f32>>
    %158 = pphlo.add %157, %2 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %2 : tensor<4x16xf32>
    pphlo.free %157 : tensor<4x16x!pphlo.secret<f32>>
    %159 = pphlo.multiply %158, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %158 : tensor<4x16x!pphlo.secret<f32>>
    %160 = pphlo.add %159, %1 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %1 : tensor<4x16xf32>
    pphlo.free %159 : tensor<4x16x!pphlo.secret<f32>>
    %161 = pphlo.multiply %160, %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %132 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %160 : tensor<4x16x!pphlo.secret<f32>>
    %162 = pphlo.add %161, %0 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %0 : tensor<4x16xf32>
    pphlo.free %161 : tensor<4x16x!pphlo.secret<f32>>
    %163 = pphlo.select %131, %148, %162 : (tensor<4x16x!pphlo.secret<i1>>, tensor<4x16x!pphlo.secret<f32>>, tensor<4x16x!pphlo.secret<f32>>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %162 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %148 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %131 : tensor<4x16x!pphlo.secret<i1>>
    %164 = pphlo.multiply %130, %163 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %163 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %130 : tensor<4x16x!pphlo.secret<f32>>
    %165 = pphlo.select %127, %19, %164 : (tensor<4x16x!pphlo.secret<i1>>, tensor<4x16xf32>, tensor<4x16x!pphlo.secret<f32>>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %164 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %19 : tensor<4x16xf32>
    pphlo.free %127 : tensor<4x16x!pphlo.secret<i1>>
    %166 = pphlo.negate %165 : tensor<4x16x!pphlo.secret<f32>>
    %167 = pphlo.add %166, %18 : (tensor<4x16x!pphlo.secret<f32>>, tensor<4x16xf32>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %18 : tensor<4x16xf32>
    pphlo.free %166 : tensor<4x16x!pphlo.secret<f32>>
    %168 = pphlo.select %125, %167, %165 : (tensor<4x16x!pphlo.secret<i1>>, tensor<4x16x!pphlo.secret<f32>>, tensor<4x16x!pphlo.secret<f32>>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %165 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %167 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %125 : tensor<4x16x!pphlo.secret<i1>>
    %169 = pphlo.select %108, %124, %168 : (tensor<4x16x!pphlo.secret<i1>>, tensor<4x16x!pphlo.secret<f32>>, tensor<4x16x!pphlo.secret<f32>>) -> tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %168 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %124 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %108 : tensor<4x16x!pphlo.secret<i1>>
    %170 = pphlo.multiply %104, %169 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %169 : tensor<4x16x!pphlo.secret<f32>>
    pphlo.free %104 : tensor<4x16x!pphlo.secret<f32>>
    %171 = pphlo.dot %170, %arg0 : (tensor<4x16x!pphlo.secret<f32>>, tensor<16x8xf32>) -> tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %170 : tensor<4x16x!pphlo.secret<f32>>
    %172 = pphlo.add %90, %171 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %171 : tensor<4x8x!pphlo.secret<f32>>
    pphlo.free %90 : tensor<4x8x!pphlo.secret<f32>>
    return %172 : tensor<4x8x!pphlo.secret<f32>>
  }
}
