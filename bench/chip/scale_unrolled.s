// c = S0 * a, unrolled. Member m is rows 4m to 4m + 3.
    set_indx I2, b11111, 0; mov_irf_dim 0 S1, I0
    nop; mov_irf_dim 0 S2, I1
    nop
    nop
    nop; mul.i32 S1, S1, 4
    nop
    nop
    nop
    set_indx I2, b00010, S1
    loop 0, S2, 1, <, done
    nop; mov b11111 I3, I2
    ld_tnsr V0, 0, I2; add.i32 b00010 I2, 1, I2
    ld_tnsr V1, 0, I2; add.i32 b00010 I2, 1, I2
    ld_tnsr V2, 0, I2; add.i32 b00010 I2, 1, I2
    ld_tnsr V3, 0, I2; add.i32 b00010 I2, 1, I2
    nop; nop; mul.bf16 V0, V0, S0
    nop; add.i32 b00010 I3, 1, I3; mul.bf16 V1, V1, S0; st_tnsr 1, I3, V0
    nop; add.i32 b00010 I3, 1, I3; mul.bf16 V2, V2, S0; st_tnsr 1, I3, V1
    nop; add.i32 b00010 I3, 1, I3; mul.bf16 V3, V3, S0; st_tnsr 1, I3, V2
    nop; add.i32 b00010 I3, 1, I3; nop; st_tnsr 1, I3, V3
done:
    halt
