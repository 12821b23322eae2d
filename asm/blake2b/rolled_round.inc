// One round of rolled.S, in the order that SLOTHY found for Cortex-A55. Sets Z in the last round.
// To change it, edit scripts/solver/round.S and run `scripts/schedule --solve`.
    cmp row, last_row
    ldrb index_0_w, [row, #1]
    ldrb index_1_w, [row, #3]
    add state_0, state_0, fetched_0
    ldrb index_2_w, [row, #5]
    add state_1, state_1, fetched_1
    ldrb index_3_w, [row, #7]
    add state_2, state_2, fetched_2
    add state_3, state_3, fetched_3
    ldr fetched_0, [message, index_0]
    add state_0, state_0, state_4
    ldr fetched_1, [message, index_1]
    add state_1, state_1, state_5
    ldr fetched_2, [message, index_2]
    add state_2, state_2, state_6
    ldr fetched_3, [message, index_3]
    add state_3, state_3, state_7
    ldrb index_0_w, [row, #8]
    ror state_12, state_12, #32
    ldrb index_1_w, [row, #10]
    ror state_13, state_13, #32
    ldrb index_2_w, [row, #12]
    ror state_14, state_14, #32
    ldrb index_3_w, [row, #14]
    ror state_15, state_15, #32
    eor state_12, state_12, state_0, ror #32
    eor state_13, state_13, state_1, ror #32
    eor state_14, state_14, state_2, ror #32
    eor state_15, state_15, state_3, ror #32
    ror state_4, state_4, #24
    ror state_5, state_5, #24
    ror state_6, state_6, #24
    ror state_7, state_7, #24
    add state_8, state_8, state_12
    add state_9, state_9, state_13
    add state_10, state_10, state_14
    add state_11, state_11, state_15
    eor state_4, state_4, state_8, ror #24
    eor state_5, state_5, state_9, ror #24
    eor state_6, state_6, state_10, ror #24
    eor state_7, state_7, state_11, ror #24
    add state_0, state_0, fetched_0
    ldr fetched_0, [message, index_0]
    add state_1, state_1, fetched_1
    ldr fetched_1, [message, index_1]
    add state_2, state_2, fetched_2
    ldr fetched_2, [message, index_2]
    add state_3, state_3, fetched_3
    ldr fetched_3, [message, index_3]
    add state_0, state_0, state_4
    ldrb index_0_w, [row, #9]
    add state_1, state_1, state_5
    ldrb index_1_w, [row, #11]
    add state_2, state_2, state_6
    ldrb index_2_w, [row, #13]
    add state_3, state_3, state_7
    ldrb index_3_w, [row, #15]
    ror state_12, state_12, #16
    ror state_13, state_13, #16
    ror state_14, state_14, #16
    ror state_15, state_15, #16
    eor state_12, state_12, state_0, ror #16
    eor state_13, state_13, state_1, ror #16
    eor state_14, state_14, state_2, ror #16
    eor state_15, state_15, state_3, ror #16
    ror state_4, state_4, #63
    ror state_5, state_5, #63
    ror state_6, state_6, #63
    ror state_7, state_7, #63
    add state_8, state_8, state_12
    add state_9, state_9, state_13
    add state_10, state_10, state_14
    add state_11, state_11, state_15
    eor state_4, state_4, state_8, ror #63
    eor state_5, state_5, state_9, ror #63
    eor state_6, state_6, state_10, ror #63
    eor state_7, state_7, state_11, ror #63
    add state_0, state_0, fetched_0
    ldr fetched_0, [message, index_0]
    add state_1, state_1, fetched_1
    ldr fetched_1, [message, index_1]
    add state_2, state_2, fetched_2
    ldr fetched_2, [message, index_2]
    add state_3, state_3, fetched_3
    ldr fetched_3, [message, index_3]
    add state_0, state_0, state_5
    ldrb index_0_w, [row, #16]
    add state_1, state_1, state_6
    ldrb index_1_w, [row, #18]
    add state_2, state_2, state_7
    ldrb index_2_w, [row, #20]
    add state_3, state_3, state_4
    ldrb index_3_w, [row, #22]
    ror state_15, state_15, #32
    ror state_12, state_12, #32
    ror state_13, state_13, #32
    ror state_14, state_14, #32
    eor state_15, state_15, state_0, ror #32
    eor state_12, state_12, state_1, ror #32
    eor state_13, state_13, state_2, ror #32
    eor state_14, state_14, state_3, ror #32
    ror state_5, state_5, #24
    ror state_7, state_7, #24
    ror state_4, state_4, #24
    add state_10, state_10, state_15
    add state_11, state_11, state_12
    add state_8, state_8, state_13
    add state_9, state_9, state_14
    eor state_7, state_7, state_8, ror #24
    add state_0, state_0, fetched_0
    eor state_5, state_5, state_10, ror #24
    ldr fetched_0, [message, index_0]
    eor state_4, state_4, state_9, ror #24
    add state_1, state_1, fetched_1
    ldr fetched_1, [message, index_1]
    add state_2, state_2, fetched_2
    ldr fetched_2, [message, index_2]
    add state_3, state_3, fetched_3
    ldr fetched_3, [message, index_3]
    add state_0, state_0, state_5
    add state_2, state_2, state_7
    ror state_6, state_6, #24
    eor state_6, state_6, state_11, ror #24
    add state_1, state_1, state_6
    add state_3, state_3, state_4
    ror state_15, state_15, #16
    ror state_12, state_12, #16
    ror state_13, state_13, #16
    ror state_14, state_14, #16
    eor state_15, state_15, state_0, ror #16
    eor state_12, state_12, state_1, ror #16
    eor state_13, state_13, state_2, ror #16
    eor state_14, state_14, state_3, ror #16
    ror state_5, state_5, #63
    ror state_6, state_6, #63
    ror state_7, state_7, #63
    ror state_4, state_4, #63
    add state_10, state_10, state_15
    add state_11, state_11, state_12
    add state_8, state_8, state_13
    add state_9, state_9, state_14
    eor state_5, state_5, state_10, ror #63
    eor state_6, state_6, state_11, ror #63
    eor state_7, state_7, state_8, ror #63
    eor state_4, state_4, state_9, ror #63
    add row, row, #16
