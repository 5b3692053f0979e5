program: irf_tour.s
inputs: [{file: x.npy}]
outputs: [{name: doubled, shape: [3, 2, 4], dtype: i32, expect: doubled.npy}]
