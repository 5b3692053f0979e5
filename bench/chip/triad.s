// c = a + S0 * b, not unrolled. Member m is row m.
    set_indx I2, b11111, 0; mov_irf_dim 0 S1, I0
    nop; mov_irf_dim 0 S2, I1
    nop
    nop
    set_indx I2, b00010, S1
    loop 0, S2, 1, <, done
    nop
    ld_tnsr V0, 0, I2
    ld_tnsr V1, 1, I2
    nop
    nop
    nop
    nop; nop; mac.bf16 V0, V1, S0
    nop; add.i32 b00010 I2, 1, I2; nop; st_tnsr 2, I2, V0
done:
    halt
