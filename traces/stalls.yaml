program: stalls.s
inputs: [{file: x.npy}]
outputs: [{name: lanes, shape: [4], dtype: i32}]
