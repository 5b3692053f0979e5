// Every cause of a stall: a busy port, a full queue, a taken jump, and a last load that is still on its way.
    ld_tnsr V1, 0, I0
    ld_tnsr V2, 0, I0; nop; nop; st_tnsr 1, I0, V_LANE_ID_32
    loop 0, 8, 1, <, counted
    nop
    nop; nop; mov.i32 V3, S32
counted:
    nop; jmpr last
    nop; mov.i32 S1, 1
last:
    ld_tnsr V4, 0, I0
    halt
