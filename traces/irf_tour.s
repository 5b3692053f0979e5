// A tour of the IRF: dimmasks, income, predicates, latencies, and three slots in one register. It walks a 2 x 3 corner
// of the input with the coordinates transposed, and doubles each row.
    set_indx I2, b11111, 0; mov.i32 S1, 0b00110; nop; set_indx I3, b11111, 9
    set_indx I3, b00001, 1; add.i32 b00110 I3, 2, I3; nop; set_indx I3, b10000, 5
    mov.i32 S2, 0x4650; cmp_less.i32 b00001 SP1, I2, 1     // S2 swaps dimensions 1 and 2
    nop
    nop
    mov M1, S1
    nop; mul.i32 M1 I4, 3, I3, SP1                         // lanes 1 and 2 land four bundles later
    nop; mul.i32 M1 I5, 3, I3, !SP1                        // I5 keeps its income
    loop 0, 2, 1, <, done
    nop
    loop 0, 3, 1, <, done
    set_indx I2, b00010, S32
    set_indx I2, b00100, S33
    prmt_indx I6, I2, S2
    nop
    nop
    nop
    ld_tnsr V1, 0, I6
    nop
    nop
    nop
    nop; nop; add.i32 no_carry_gen V2, V1, V1
    st_tnsr 1, I2, V2
done:
    halt
