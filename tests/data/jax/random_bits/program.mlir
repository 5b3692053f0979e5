module @jit_random_bits attributes {mhlo.cross_program_prefetches = [], mhlo.frontend_attributes = {xla.sdy.meshes = "{}"}, mhlo.input_output_alias = [], mhlo.is_dynamic = false, mhlo.use_auto_spmd_partitioning = false, pphlo.version = "0.9.5"} {
  func.func @main(%arg0: tensor<2x!pphlo.secret<ui32>>, %arg1: tensor<2x5x!pphlo.secret<f32>>) -> (tensor<6x!pphlo.secret<ui32>>, tensor<2x5x!pphlo.secret<f32>>) {
    %0 = pphlo.constant dense<0.699999988> : tensor<10xf32>
    %1 = pphlo.constant dense<-1.000000e+00> : tensor<10xf32>
    %2 = pphlo.constant dense<1065353216> : tensor<10xui32>
    %3 = pphlo.constant dense<9> : tensor<10xui32>
    %4 = pphlo.constant dense<5> : tensor<5xui32>
    %5 = pphlo.constant dense<4> : tensor<5xui32>
    %6 = pphlo.constant dense<2> : tensor<5xui32>
    %7 = pphlo.constant dense<8> : tensor<5xui32>
    %8 = pphlo.constant dense<24> : tensor<5xui32>
    %9 = pphlo.constant dense<16> : tensor<5xui32>
    %10 = pphlo.constant dense<3> : tensor<5xui32>
    %11 = pphlo.constant dense<29> : tensor<5xui32>
    %12 = pphlo.constant dense<1> : tensor<5xui32>
    %13 = pphlo.constant dense<6> : tensor<5xui32>
    %14 = pphlo.constant dense<26> : tensor<5xui32>
    %15 = pphlo.constant dense<17> : tensor<5xui32>
    %16 = pphlo.constant dense<15> : tensor<5xui32>
    %17 = pphlo.constant dense<19> : tensor<5xui32>
    %18 = pphlo.constant dense<13> : tensor<5xui32>
    %19 = pphlo.constant dense<0.000000e+00> : tensor<10xf32>
    %20 = pphlo.constant dense<5> : tensor<3xui32>
    %21 = pphlo.constant dense<4> : tensor<3xui32>
    %22 = pphlo.constant dense<2> : tensor<3xui32>
    %23 = pphlo.constant dense<8> : tensor<3xui32>
    %24 = pphlo.constant dense<24> : tensor<3xui32>
    %25 = pphlo.constant dense<16> : tensor<3xui32>
    %26 = pphlo.constant dense<3> : tensor<3xui32>
    %27 = pphlo.constant dense<29> : tensor<3xui32>
    %28 = pphlo.constant dense<1> : tensor<3xui32>
    %29 = pphlo.constant dense<6> : tensor<3xui32>
    %30 = pphlo.constant dense<26> : tensor<3xui32>
    %31 = pphlo.constant dense<17> : tensor<3xui32>
    %32 = pphlo.constant dense<15> : tensor<3xui32>
    %33 = pphlo.constant dense<19> : tensor<3xui32>
    %34 = pphlo.constant dense<13> : tensor<3xui32>
    %35 = pphlo.constant dense<466688986> : tensor<ui32>
    %36 = pphlo.iota dim = 0 : tensor<6xui32>
    %37 = pphlo.slice %36 [0:1:3] : (tensor<6xui32>) -> tensor<3xui32>
    %38 = pphlo.slice %arg0 [0:1:1] : (tensor<2x!pphlo.secret<ui32>>) -> tensor<1x!pphlo.secret<ui32>>
    %39 = pphlo.reshape %38 : (tensor<1x!pphlo.secret<ui32>>) -> tensor<!pphlo.secret<ui32>>
    pphlo.free %38 : tensor<1x!pphlo.secret<ui32>>
    %40 = pphlo.broadcast %39, dims = [] : (tensor<!pphlo.secret<ui32>>) -> tensor<3x!pphlo.secret<ui32>>
    %41 = pphlo.add %37, %40 : (tensor<3xui32>, tensor<3x!pphlo.secret<ui32>>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %37 : tensor<3xui32>
    %42 = pphlo.slice %36 [3:1:6] : (tensor<6xui32>) -> tensor<3xui32>
    pphlo.free %36 : tensor<6xui32>
    %43 = pphlo.slice %arg0 [1:1:2] : (tensor<2x!pphlo.secret<ui32>>) -> tensor<1x!pphlo.secret<ui32>>
    %44 = pphlo.reshape %43 : (tensor<1x!pphlo.secret<ui32>>) -> tensor<!pphlo.secret<ui32>>
    pphlo.free %43 : tensor<1x!pphlo.secret<ui32>>
    %45 = pphlo.broadcast %44, dims = [] : (tensor<!pphlo.secret<ui32>>) -> tensor<3x!pphlo.secret<ui32>>
    %46 = pphlo.add %42, %45 : (tensor<3xui32>, tensor<3x!pphlo.secret<ui32>>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %42 : tensor<3xui32>
    %47 = pphlo.add %41, %46 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %41 : tensor<3x!pphlo.secret<ui32>>
    %48 = pphlo.shift_left %46, %34 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %49 = pphlo.shift_right_logical %46, %33 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %46 : tensor<3x!pphlo.secret<ui32>>
    %50 = pphlo.or %48, %49 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %49 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %48 : tensor<3x!pphlo.secret<ui32>>
    %51 = pphlo.xor %47, %50 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %50 : tensor<3x!pphlo.secret<ui32>>
    %52 = pphlo.add %47, %51 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %47 : tensor<3x!pphlo.secret<ui32>>
    %53 = pphlo.shift_left %51, %32 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %54 = pphlo.shift_right_logical %51, %31 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %51 : tensor<3x!pphlo.secret<ui32>>
    %55 = pphlo.or %53, %54 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %54 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %53 : tensor<3x!pphlo.secret<ui32>>
    %56 = pphlo.xor %52, %55 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %55 : tensor<3x!pphlo.secret<ui32>>
    %57 = pphlo.add %52, %56 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %52 : tensor<3x!pphlo.secret<ui32>>
    %58 = pphlo.shift_left %56, %30 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %59 = pphlo.shift_right_logical %56, %29 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %56 : tensor<3x!pphlo.secret<ui32>>
    %60 = pphlo.or %58, %59 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %59 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %58 : tensor<3x!pphlo.secret<ui32>>
    %61 = pphlo.xor %57, %60 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %60 : tensor<3x!pphlo.secret<ui32>>
    %62 = pphlo.add %57, %61 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %57 : tensor<3x!pphlo.secret<ui32>>
    %63 = pphlo.add %62, %45 : tensor<3x!pphlo.secret<ui32>>
    %64 = pphlo.shift_left %61, %29 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %65 = pphlo.shift_right_logical %61, %30 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %61 : tensor<3x!pphlo.secret<ui32>>
    %66 = pphlo.or %64, %65 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %65 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %64 : tensor<3x!pphlo.secret<ui32>>
    %67 = pphlo.xor %62, %66 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %66 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %62 : tensor<3x!pphlo.secret<ui32>>
    %68 = pphlo.xor %39, %44 : tensor<!pphlo.secret<ui32>>
    %69 = pphlo.xor %68, %35 : (tensor<!pphlo.secret<ui32>>, tensor<ui32>) -> tensor<!pphlo.secret<ui32>>
    pphlo.free %35 : tensor<ui32>
    pphlo.free %68 : tensor<!pphlo.secret<ui32>>
    %70 = pphlo.broadcast %69, dims = [] : (tensor<!pphlo.secret<ui32>>) -> tensor<3x!pphlo.secret<ui32>>
    %71 = pphlo.add %67, %70 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %67 : tensor<3x!pphlo.secret<ui32>>
    %72 = pphlo.add %71, %28 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %28 : tensor<3xui32>
    pphlo.free %71 : tensor<3x!pphlo.secret<ui32>>
    %73 = pphlo.add %63, %72 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %63 : tensor<3x!pphlo.secret<ui32>>
    %74 = pphlo.shift_left %72, %31 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %75 = pphlo.shift_right_logical %72, %32 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %72 : tensor<3x!pphlo.secret<ui32>>
    %76 = pphlo.or %74, %75 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %75 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %74 : tensor<3x!pphlo.secret<ui32>>
    %77 = pphlo.xor %73, %76 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %76 : tensor<3x!pphlo.secret<ui32>>
    %78 = pphlo.add %73, %77 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %73 : tensor<3x!pphlo.secret<ui32>>
    %79 = pphlo.shift_left %77, %27 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %80 = pphlo.shift_right_logical %77, %26 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %77 : tensor<3x!pphlo.secret<ui32>>
    %81 = pphlo.or %79, %80 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %80 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %79 : tensor<3x!pphlo.secret<ui32>>
    %82 = pphlo.xor %78, %81 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %81 : tensor<3x!pphlo.secret<ui32>>
    %83 = pphlo.add %78, %82 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %78 : tensor<3x!pphlo.secret<ui32>>
    %84 = pphlo.shift_left %82, %25 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %85 = pphlo.shift_right_logical %82, %25 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %82 : tensor<3x!pphlo.secret<ui32>>
    %86 = pphlo.or %84, %85 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %85 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %84 : tensor<3x!pphlo.secret<ui32>>
    %87 = pphlo.xor %83, %86 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %86 : tensor<3x!pphlo.secret<ui32>>
    %88 = pphlo.add %83, %87 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %83 : tensor<3x!pphlo.secret<ui32>>
    %89 = pphlo.add %88, %70 : tensor<3x!pphlo.secret<ui32>>
    %90 = pphlo.shift_left %87, %24 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %91 = pphlo.shift_right_logical %87, %23 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %87 : tensor<3x!pphlo.secret<ui32>>
    %92 = pphlo.or %90, %91 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %91 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %90 : tensor<3x!pphlo.secret<ui32>>
    %93 = pphlo.xor %88, %92 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %92 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %88 : tensor<3x!pphlo.secret<ui32>>
    %94 = pphlo.add %93, %40 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %93 : tensor<3x!pphlo.secret<ui32>>
    %95 = pphlo.add %94, %22 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %22 : tensor<3xui32>
    pphlo.free %94 : tensor<3x!pphlo.secret<ui32>>
    %96 = pphlo.add %89, %95 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %89 : tensor<3x!pphlo.secret<ui32>>
    %97 = pphlo.shift_left %95, %34 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %98 = pphlo.shift_right_logical %95, %33 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %95 : tensor<3x!pphlo.secret<ui32>>
    %99 = pphlo.or %97, %98 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %98 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %97 : tensor<3x!pphlo.secret<ui32>>
    %100 = pphlo.xor %96, %99 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %99 : tensor<3x!pphlo.secret<ui32>>
    %101 = pphlo.add %96, %100 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %96 : tensor<3x!pphlo.secret<ui32>>
    %102 = pphlo.shift_left %100, %32 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %103 = pphlo.shift_right_logical %100, %31 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %100 : tensor<3x!pphlo.secret<ui32>>
    %104 = pphlo.or %102, %103 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %103 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %102 : tensor<3x!pphlo.secret<ui32>>
    %105 = pphlo.xor %101, %104 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %104 : tensor<3x!pphlo.secret<ui32>>
    %106 = pphlo.add %101, %105 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %101 : tensor<3x!pphlo.secret<ui32>>
    %107 = pphlo.shift_left %105, %30 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %108 = pphlo.shift_right_logical %105, %29 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %105 : tensor<3x!pphlo.secret<ui32>>
    %109 = pphlo.or %107, %108 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %108 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %107 : tensor<3x!pphlo.secret<ui32>>
    %110 = pphlo.xor %106, %109 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %109 : tensor<3x!pphlo.secret<ui32>>
    %111 = pphlo.add %106, %110 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %106 : tensor<3x!pphlo.secret<ui32>>
    %112 = pphlo.add %111, %40 : tensor<3x!pphlo.secret<ui32>>
    %113 = pphlo.shift_left %110, %29 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %114 = pphlo.shift_right_logical %110, %30 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %110 : tensor<3x!pphlo.secret<ui32>>
    %115 = pphlo.or %113, %114 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %114 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %113 : tensor<3x!pphlo.secret<ui32>>
    %116 = pphlo.xor %111, %115 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %115 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %111 : tensor<3x!pphlo.secret<ui32>>
    %117 = pphlo.add %116, %45 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %116 : tensor<3x!pphlo.secret<ui32>>
    %118 = pphlo.add %117, %26 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %117 : tensor<3x!pphlo.secret<ui32>>
    %119 = pphlo.add %112, %118 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %112 : tensor<3x!pphlo.secret<ui32>>
    %120 = pphlo.shift_left %118, %31 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %121 = pphlo.shift_right_logical %118, %32 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %118 : tensor<3x!pphlo.secret<ui32>>
    %122 = pphlo.or %120, %121 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %121 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %120 : tensor<3x!pphlo.secret<ui32>>
    %123 = pphlo.xor %119, %122 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %122 : tensor<3x!pphlo.secret<ui32>>
    %124 = pphlo.add %119, %123 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %119 : tensor<3x!pphlo.secret<ui32>>
    %125 = pphlo.shift_left %123, %27 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %27 : tensor<3xui32>
    %126 = pphlo.shift_right_logical %123, %26 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %26 : tensor<3xui32>
    pphlo.free %123 : tensor<3x!pphlo.secret<ui32>>
    %127 = pphlo.or %125, %126 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %126 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %125 : tensor<3x!pphlo.secret<ui32>>
    %128 = pphlo.xor %124, %127 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %127 : tensor<3x!pphlo.secret<ui32>>
    %129 = pphlo.add %124, %128 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %124 : tensor<3x!pphlo.secret<ui32>>
    %130 = pphlo.shift_left %128, %25 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %131 = pphlo.shift_right_logical %128, %25 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %25 : tensor<3xui32>
    pphlo.free %128 : tensor<3x!pphlo.secret<ui32>>
    %132 = pphlo.or %130, %131 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %131 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %130 : tensor<3x!pphlo.secret<ui32>>
    %133 = pphlo.xor %129, %132 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %132 : tensor<3x!pphlo.secret<ui32>>
    %134 = pphlo.add %129, %133 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %129 : tensor<3x!pphlo.secret<ui32>>
    %135 = pphlo.add %134, %45 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %45 : tensor<3x!pphlo.secret<ui32>>
    %136 = pphlo.shift_left %133, %24 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %24 : tensor<3xui32>
    %137 = pphlo.shift_right_logical %133, %23 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %23 : tensor<3xui32>
    pphlo.free %133 : tensor<3x!pphlo.secret<ui32>>
    %138 = pphlo.or %136, %137 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %137 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %136 : tensor<3x!pphlo.secret<ui32>>
    %139 = pphlo.xor %134, %138 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %138 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %134 : tensor<3x!pphlo.secret<ui32>>
    %140 = pphlo.add %139, %70 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %139 : tensor<3x!pphlo.secret<ui32>>
    %141 = pphlo.add %140, %21 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %21 : tensor<3xui32>
    pphlo.free %140 : tensor<3x!pphlo.secret<ui32>>
    %142 = pphlo.add %135, %141 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %135 : tensor<3x!pphlo.secret<ui32>>
    %143 = pphlo.shift_left %141, %34 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %34 : tensor<3xui32>
    %144 = pphlo.shift_right_logical %141, %33 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %33 : tensor<3xui32>
    pphlo.free %141 : tensor<3x!pphlo.secret<ui32>>
    %145 = pphlo.or %143, %144 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %144 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %143 : tensor<3x!pphlo.secret<ui32>>
    %146 = pphlo.xor %142, %145 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %145 : tensor<3x!pphlo.secret<ui32>>
    %147 = pphlo.add %142, %146 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %142 : tensor<3x!pphlo.secret<ui32>>
    %148 = pphlo.shift_left %146, %32 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %32 : tensor<3xui32>
    %149 = pphlo.shift_right_logical %146, %31 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %31 : tensor<3xui32>
    pphlo.free %146 : tensor<3x!pphlo.secret<ui32>>
    %150 = pphlo.or %148, %149 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %149 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %148 : tensor<3x!pphlo.secret<ui32>>
    %151 = pphlo.xor %147, %150 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %150 : tensor<3x!pphlo.secret<ui32>>
    %152 = pphlo.add %147, %151 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %147 : tensor<3x!pphlo.secret<ui32>>
    %153 = pphlo.shift_left %151, %30 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    %154 = pphlo.shift_right_logical %151, %29 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %151 : tensor<3x!pphlo.secret<ui32>>
    %155 = pphlo.or %153, %154 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %154 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %153 : tensor<3x!pphlo.secret<ui32>>
    %156 = pphlo.xor %152, %155 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %155 : tensor<3x!pphlo.secret<ui32>>
    %157 = pphlo.add %152, %156 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %152 : tensor<3x!pphlo.secret<ui32>>
    %158 = pphlo.add %157, %70 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %70 : tensor<3x!pphlo.secret<ui32>>
    %159 = pphlo.shift_left %156, %29 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %29 : tensor<3xui32>
    %160 = pphlo.shift_right_logical %156, %30 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %30 : tensor<3xui32>
    pphlo.free %156 : tensor<3x!pphlo.secret<ui32>>
    %161 = pphlo.or %159, %160 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %160 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %159 : tensor<3x!pphlo.secret<ui32>>
    %162 = pphlo.xor %157, %161 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %161 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %157 : tensor<3x!pphlo.secret<ui32>>
    %163 = pphlo.add %162, %40 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %40 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %162 : tensor<3x!pphlo.secret<ui32>>
    %164 = pphlo.add %163, %20 : (tensor<3x!pphlo.secret<ui32>>, tensor<3xui32>) -> tensor<3x!pphlo.secret<ui32>>
    pphlo.free %20 : tensor<3xui32>
    pphlo.free %163 : tensor<3x!pphlo.secret<ui32>>
    %165 = pphlo.concatenate %158, %164 dim = 0 : (tensor<3x!pphlo.secret<ui32>>, tensor<3x!pphlo.secret<ui32>>) -> tensor<6x!pphlo.secret<ui32>>
    pphlo.free %164 : tensor<3x!pphlo.secret<ui32>>
    pphlo.free %158 : tensor<3x!pphlo.secret<ui32>>
    %166 = pphlo.iota dim = 0 : tensor<10xui32>
    %167 = pphlo.slice %166 [0:1:5] : (tensor<10xui32>) -> tensor<5xui32>
    %168 = pphlo.broadcast %39, dims = [] : (tensor<!pphlo.secret<ui32>>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %39 : tensor<!pphlo.secret<ui32>>
    %169 = pphlo.add %167, %168 : (tensor<5xui32>, tensor<5x!pphlo.secret<ui32>>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %167 : tensor<5xui32>
    %170 = pphlo.slice %166 [5:1:10] : (tensor<10xui32>) -> tensor<5xui32>
    pphlo.free %166 : tensor<10xui32>
    %171 = pphlo.broadcast %44, dims = [] : (tensor<!pphlo.secret<ui32>>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %44 : tensor<!pphlo.secret<ui32>>
    %172 = pphlo.add %170, %171 : (tensor<5xui32>, tensor<5x!pphlo.secret<ui32>>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %170 : tensor<5xui32>
    %173 = pphlo.add %169, %172 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %169 : tensor<5x!pphlo.secret<ui32>>
    %174 = pphlo.shift_left %172, %18 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %175 = pphlo.shift_right_logical %172, %17 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %172 : tensor<5x!pphlo.secret<ui32>>
    %176 = pphlo.or %174, %175 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %175 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %174 : tensor<5x!pphlo.secret<ui32>>
    %177 = pphlo.xor %173, %176 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %176 : tensor<5x!pphlo.secret<ui32>>
    %178 = pphlo.add %173, %177 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %173 : tensor<5x!pphlo.secret<ui32>>
    %179 = pphlo.shift_left %177, %16 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %180 = pphlo.shift_right_logical %177, %15 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %177 : tensor<5x!pphlo.secret<ui32>>
    %181 = pphlo.or %179, %180 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %180 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %179 : tensor<5x!pphlo.secret<ui32>>
    %182 = pphlo.xor %178, %181 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %181 : tensor<5x!pphlo.secret<ui32>>
    %183 = pphlo.add %178, %182 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %178 : tensor<5x!pphlo.secret<ui32>>
    %184 = pphlo.shift_left %182, %14 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %185 = pphlo.shift_right_logical %182, %13 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %182 : tensor<5x!pphlo.secret<ui32>>
    %186 = pphlo.or %184, %185 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %185 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %184 : tensor<5x!pphlo.secret<ui32>>
    %187 = pphlo.xor %183, %186 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %186 : tensor<5x!pphlo.secret<ui32>>
    %188 = pphlo.add %183, %187 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %183 : tensor<5x!pphlo.secret<ui32>>
    %189 = pphlo.add %188, %171 : tensor<5x!pphlo.secret<ui32>>
    %190 = pphlo.shift_left %187, %13 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %191 = pphlo.shift_right_logical %187, %14 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %187 : tensor<5x!pphlo.secret<ui32>>
    %192 = pphlo.or %190, %191 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %191 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %190 : tensor<5x!pphlo.secret<ui32>>
    %193 = pphlo.xor %188, %192 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %192 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %188 : tensor<5x!pphlo.secret<ui32>>
    %194 = pphlo.broadcast %69, dims = [] : (tensor<!pphlo.secret<ui32>>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %69 : tensor<!pphlo.secret<ui32>>
    %195 = pphlo.add %193, %194 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %193 : tensor<5x!pphlo.secret<ui32>>
    %196 = pphlo.add %195, %12 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %12 : tensor<5xui32>
    pphlo.free %195 : tensor<5x!pphlo.secret<ui32>>
    %197 = pphlo.add %189, %196 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %189 : tensor<5x!pphlo.secret<ui32>>
    %198 = pphlo.shift_left %196, %15 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %199 = pphlo.shift_right_logical %196, %16 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %196 : tensor<5x!pphlo.secret<ui32>>
    %200 = pphlo.or %198, %199 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %199 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %198 : tensor<5x!pphlo.secret<ui32>>
    %201 = pphlo.xor %197, %200 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %200 : tensor<5x!pphlo.secret<ui32>>
    %202 = pphlo.add %197, %201 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %197 : tensor<5x!pphlo.secret<ui32>>
    %203 = pphlo.shift_left %201, %11 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %204 = pphlo.shift_right_logical %201, %10 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %201 : tensor<5x!pphlo.secret<ui32>>
    %205 = pphlo.or %203, %204 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %204 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %203 : tensor<5x!pphlo.secret<ui32>>
    %206 = pphlo.xor %202, %205 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %205 : tensor<5x!pphlo.secret<ui32>>
    %207 = pphlo.add %202, %206 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %202 : tensor<5x!pphlo.secret<ui32>>
    %208 = pphlo.shift_left %206, %9 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %209 = pphlo.shift_right_logical %206, %9 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %206 : tensor<5x!pphlo.secret<ui32>>
    %210 = pphlo.or %208, %209 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %209 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %208 : tensor<5x!pphlo.secret<ui32>>
    %211 = pphlo.xor %207, %210 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %210 : tensor<5x!pphlo.secret<ui32>>
    %212 = pphlo.add %207, %211 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %207 : tensor<5x!pphlo.secret<ui32>>
    %213 = pphlo.add %212, %194 : tensor<5x!pphlo.secret<ui32>>
    %214 = pphlo.shift_left %211, %8 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %215 = pphlo.shift_right_logical %211, %7 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %211 : tensor<5x!pphlo.secret<ui32>>
    %216 = pphlo.or %214, %215 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %215 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %214 : tensor<5x!pphlo.secret<ui32>>
    %217 = pphlo.xor %212, %216 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %216 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %212 : tensor<5x!pphlo.secret<ui32>>
    %218 = pphlo.add %217, %168 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %217 : tensor<5x!pphlo.secret<ui32>>
    %219 = pphlo.add %218, %6 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %6 : tensor<5xui32>
    pphlo.free %218 : tensor<5x!pphlo.secret<ui32>>
    %220 = pphlo.add %213, %219 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %213 : tensor<5x!pphlo.secret<ui32>>
    %221 = pphlo.shift_left %219, %18 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %222 = pphlo.shift_right_logical %219, %17 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %219 : tensor<5x!pphlo.secret<ui32>>
    %223 = pphlo.or %221, %222 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %222 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %221 : tensor<5x!pphlo.secret<ui32>>
    %224 = pphlo.xor %220, %223 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %223 : tensor<5x!pphlo.secret<ui32>>
    %225 = pphlo.add %220, %224 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %220 : tensor<5x!pphlo.secret<ui32>>
    %226 = pphlo.shift_left %224, %16 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %227 = pphlo.shift_right_logical %224, %15 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %224 : tensor<5x!pphlo.secret<ui32>>
    %228 = pphlo.or %226, %227 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %227 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %226 : tensor<5x!pphlo.secret<ui32>>
    %229 = pphlo.xor %225, %228 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %228 : tensor<5x!pphlo.secret<ui32>>
    %230 = pphlo.add %225, %229 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %225 : tensor<5x!pphlo.secret<ui32>>
    %231 = pphlo.shift_left %229, %14 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %232 = pphlo.shift_right_logical %229, %13 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %229 : tensor<5x!pphlo.secret<ui32>>
    %233 = pphlo.or %231, %232 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %232 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %231 : tensor<5x!pphlo.secret<ui32>>
    %234 = pphlo.xor %230, %233 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %233 : tensor<5x!pphlo.secret<ui32>>
    %235 = pphlo.add %230, %234 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %230 : tensor<5x!pphlo.secret<ui32>>
    %236 = pphlo.add %235, %168 : tensor<5x!pphlo.secret<ui32>>
    %237 = pphlo.shift_left %234, %13 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %238 = pphlo.shift_right_logical %234, %14 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %234 : tensor<5x!pphlo.secret<ui32>>
    %239 = pphlo.or %237, %238 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %238 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %237 : tensor<5x!pphlo.secret<ui32>>
    %240 = pphlo.xor %235, %239 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %239 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %235 : tensor<5x!pphlo.secret<ui32>>
    %241 = pphlo.add %240, %171 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %240 : tensor<5x!pphlo.secret<ui32>>
    %242 = pphlo.add %241, %10 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %241 : tensor<5x!pphlo.secret<ui32>>
    %243 = pphlo.add %236, %242 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %236 : tensor<5x!pphlo.secret<ui32>>
    %244 = pphlo.shift_left %242, %15 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %245 = pphlo.shift_right_logical %242, %16 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %242 : tensor<5x!pphlo.secret<ui32>>
    %246 = pphlo.or %244, %245 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %245 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %244 : tensor<5x!pphlo.secret<ui32>>
    %247 = pphlo.xor %243, %246 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %246 : tensor<5x!pphlo.secret<ui32>>
    %248 = pphlo.add %243, %247 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %243 : tensor<5x!pphlo.secret<ui32>>
    %249 = pphlo.shift_left %247, %11 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %11 : tensor<5xui32>
    %250 = pphlo.shift_right_logical %247, %10 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %10 : tensor<5xui32>
    pphlo.free %247 : tensor<5x!pphlo.secret<ui32>>
    %251 = pphlo.or %249, %250 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %250 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %249 : tensor<5x!pphlo.secret<ui32>>
    %252 = pphlo.xor %248, %251 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %251 : tensor<5x!pphlo.secret<ui32>>
    %253 = pphlo.add %248, %252 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %248 : tensor<5x!pphlo.secret<ui32>>
    %254 = pphlo.shift_left %252, %9 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %255 = pphlo.shift_right_logical %252, %9 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %9 : tensor<5xui32>
    pphlo.free %252 : tensor<5x!pphlo.secret<ui32>>
    %256 = pphlo.or %254, %255 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %255 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %254 : tensor<5x!pphlo.secret<ui32>>
    %257 = pphlo.xor %253, %256 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %256 : tensor<5x!pphlo.secret<ui32>>
    %258 = pphlo.add %253, %257 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %253 : tensor<5x!pphlo.secret<ui32>>
    %259 = pphlo.add %258, %171 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %171 : tensor<5x!pphlo.secret<ui32>>
    %260 = pphlo.shift_left %257, %8 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %8 : tensor<5xui32>
    %261 = pphlo.shift_right_logical %257, %7 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %7 : tensor<5xui32>
    pphlo.free %257 : tensor<5x!pphlo.secret<ui32>>
    %262 = pphlo.or %260, %261 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %261 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %260 : tensor<5x!pphlo.secret<ui32>>
    %263 = pphlo.xor %258, %262 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %262 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %258 : tensor<5x!pphlo.secret<ui32>>
    %264 = pphlo.add %263, %194 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %263 : tensor<5x!pphlo.secret<ui32>>
    %265 = pphlo.add %264, %5 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %5 : tensor<5xui32>
    pphlo.free %264 : tensor<5x!pphlo.secret<ui32>>
    %266 = pphlo.add %259, %265 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %259 : tensor<5x!pphlo.secret<ui32>>
    %267 = pphlo.shift_left %265, %18 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %18 : tensor<5xui32>
    %268 = pphlo.shift_right_logical %265, %17 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %17 : tensor<5xui32>
    pphlo.free %265 : tensor<5x!pphlo.secret<ui32>>
    %269 = pphlo.or %267, %268 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %268 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %267 : tensor<5x!pphlo.secret<ui32>>
    %270 = pphlo.xor %266, %269 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %269 : tensor<5x!pphlo.secret<ui32>>
    %271 = pphlo.add %266, %270 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %266 : tensor<5x!pphlo.secret<ui32>>
    %272 = pphlo.shift_left %270, %16 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %16 : tensor<5xui32>
    %273 = pphlo.shift_right_logical %270, %15 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %15 : tensor<5xui32>
    pphlo.free %270 : tensor<5x!pphlo.secret<ui32>>
    %274 = pphlo.or %272, %273 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %273 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %272 : tensor<5x!pphlo.secret<ui32>>
    %275 = pphlo.xor %271, %274 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %274 : tensor<5x!pphlo.secret<ui32>>
    %276 = pphlo.add %271, %275 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %271 : tensor<5x!pphlo.secret<ui32>>
    %277 = pphlo.shift_left %275, %14 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    %278 = pphlo.shift_right_logical %275, %13 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %275 : tensor<5x!pphlo.secret<ui32>>
    %279 = pphlo.or %277, %278 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %278 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %277 : tensor<5x!pphlo.secret<ui32>>
    %280 = pphlo.xor %276, %279 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %279 : tensor<5x!pphlo.secret<ui32>>
    %281 = pphlo.add %276, %280 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %276 : tensor<5x!pphlo.secret<ui32>>
    %282 = pphlo.add %281, %194 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %194 : tensor<5x!pphlo.secret<ui32>>
    %283 = pphlo.shift_left %280, %13 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %13 : tensor<5xui32>
    %284 = pphlo.shift_right_logical %280, %14 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %14 : tensor<5xui32>
    pphlo.free %280 : tensor<5x!pphlo.secret<ui32>>
    %285 = pphlo.or %283, %284 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %284 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %283 : tensor<5x!pphlo.secret<ui32>>
    %286 = pphlo.xor %281, %285 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %285 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %281 : tensor<5x!pphlo.secret<ui32>>
    %287 = pphlo.add %286, %168 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %168 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %286 : tensor<5x!pphlo.secret<ui32>>
    %288 = pphlo.add %287, %4 : (tensor<5x!pphlo.secret<ui32>>, tensor<5xui32>) -> tensor<5x!pphlo.secret<ui32>>
    pphlo.free %4 : tensor<5xui32>
    pphlo.free %287 : tensor<5x!pphlo.secret<ui32>>
    %289 = pphlo.concatenate %282, %288 dim = 0 : (tensor<5x!pphlo.secret<ui32>>, tensor<5x!pphlo.secret<ui32>>) -> tensor<10x!pphlo.secret<ui32>>
    pphlo.free %288 : tensor<5x!pphlo.secret<ui32>>
    pphlo.free %282 : tensor<5x!pphlo.secret<ui32>>
    %290 = pphlo.shift_right_logical %289, %3 : (tensor<10x!pphlo.secret<ui32>>, tensor<10xui32>) -> tensor<10x!pphlo.secret<ui32>>
    pphlo.free %3 : tensor<10xui32>
    pphlo.free %289 : tensor<10x!pphlo.secret<ui32>>
    %291 = pphlo.or %290, %2 : (tensor<10x!pphlo.secret<ui32>>, tensor<10xui32>) -> tensor<10x!pphlo.secret<ui32>>
    pphlo.free %2 : tensor<10xui32>
    pphlo.free %290 : tensor<10x!pphlo.secret<ui32>>
    %292 = pphlo.bitcast_convert %291 : (tensor<10x!pphlo.secret<ui32>>) -> tensor<10x!pphlo.secret<f32>>
    pphlo.free %291 : tensor<10x!pphlo.secret<ui32>>
    %293 = pphlo.add %292, %1 : (tensor<10x!pphlo.secret<f32>>, tensor<10xf32>) -> tensor<10x!pphlo.secret<f32>>
    pphlo.free %1 : tensor<10xf32>
    pphlo.free %292 : tensor<10x!pphlo.secret<f32>>
    %294 = pphlo.less %19, %293 : (tensor<10xf32>, tensor<10x!pphlo.secret<f32>>) -> tensor<10x!pphlo.secret<i1>>
    pphlo.free %19 : tensor<10xf32>
    %295 = pphlo.multiply %294, %293 : (tensor<10x!pphlo.secret<i1>>, tensor<10x!pphlo.secret<f32>>) -> tensor<10x!pphlo.secret<f32>>
    pphlo.free %293 : tensor<10x!pphlo.secret<f32>>
    pphlo.free %294 : tensor<10x!pphlo.secret<i1>>
    %296 = pphlo.less %295, %0 : (tensor<10x!pphlo.secret<f32>>, tensor<10xf32>) -> tensor<10x!pphlo.secret<i1>>
    pphlo.free %0 : tensor<10xf32>
    pphlo.free %295 : tensor<10x!pphlo.secret<f32>>
    %297 = pphlo.reshape %296 : (tensor<10x!pphlo.secret<i1>>) -> tensor<2x5x!pphlo.secret<i1>>
    pphlo.free %296 : tensor<10x!pphlo.secret<i1>>
    %298 = pphlo.multiply %297, %arg1 : (tensor<2x5x!pphlo.secret<i1>>, tensor<2x5x!pphlo.secret<f32>>) -> tensor<2x5x!pphlo.secret<f32>>
    pphlo.free %297 : tensor<2x5x!pphlo.secret<i1>>
    return %165, %298 : tensor<6x!pphlo.secret<ui32>>, tensor<2x5x!pphlo.secret<f32>>
  }
}
