// Member m copies row m of a to row index[m] of c. A row is at most one vector.
    gen_addr AD0, 1, I0; mov_irf_dim 0 S1, I0
    set_indx I2, b11111, 0; mov_irf_dim 0 S2, I1; nop; set_indx I3, b11111, 0
    nop
    nop
    set_indx I2, b00010, S1
    loop 0, S2, 1, <, done
    nop
    ld_g inc_4 b00010 I3, AD0
    nop
    nop
    nop
    ld_tnsr V0, 0, I2
    nop; add.i32 b00010 I2, 1, I2; nop; st_tnsr 2, I3, V0
done:
    halt
