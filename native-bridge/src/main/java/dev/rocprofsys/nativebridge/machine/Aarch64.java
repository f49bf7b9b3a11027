package dev.rocprofsys.nativebridge.machine;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** AArch64 with the standard calling convention. It uses only instructions of ARMv8.0. */
final class Aarch64 implements InstructionSet {
    @Override
    public byte[] enter(int slots) {
        return code(
                0xa9bf7bfd, // stp x29, x30, [sp, -16]!
                0x910003fd, // mov x29, sp
                0xd10003ff | ((slots + 1) / 2 * 16) << 10); // sub sp, sp, size
    }

    @Override
    public byte[] leave() {
        return code(
                0x910003bf, // mov sp, x29
                0xa8c17bfd, // ldp x29, x30, [sp], 16
                0xd65f03c0); // ret
    }

    @Override
    public boolean passesStructByAddress() {
        return true;
    }

    @Override
    public byte[] addressOfStruct() {
        return code();
    }

    @Override
    public byte[] addressOfSlot(int slot) {
        return code(0x910003e0 | (slot * Long.BYTES) << 10); // add x0, sp, offset
    }

    @Override
    public byte[] constant(int register, long value) {
        int[] quarters = new int[4];
        for (int i = 0; i < quarters.length; i++) {
            int opcode = i == 0 ? /* movz */ 0xd2800000 : /* movk */ 0xf2800000;
            quarters[i] = opcode | i << 21 | ((int) (value >>> (16 * i)) & 0xffff) << 5 | register;
        }
        return code(quarters);
    }

    @Override
    public byte[] load(int register, int slot) {
        return code(0xf94003e0 | slot << 10 | register); // ldr register, [sp, offset]
    }

    @Override
    public byte[] store(int register, int slot) {
        return code(0xf90003e0 | slot << 10 | register); // str register, [sp, offset]
    }

    @Override
    public byte[] add() {
        return code(0x8b010000); // add x0, x0, x1
    }

    @Override
    public byte[] multiply() {
        return code(0x9b017c00); // mul x0, x0, x1
    }

    @Override
    public byte[] and() {
        return code(0x8a010000); // and x0, x0, x1
    }

    @Override
    public byte[] read(int bytes) {
        return code(bytes == Long.BYTES ? 0xc8dffc00 : 0x88dffc00); // ldar x0 or w0, [x0]
    }

    @Override
    public byte[] write(int bytes) {
        return code(bytes == Long.BYTES ? 0xc89ffc01 : 0x889ffc01); // stlr x1 or w1, [x0]
    }

    @Override
    public byte[] compareAndExchange() {
        return code(
                0xc85ffc09, // again: ldaxr x9, [x0]
                0xeb01013f, // cmp x9, x1
                0x54000061, // b.ne done
                0xc80afc02, // stlxr w10, x2, [x0]
                0x35ffff8a, // cbnz w10, again
                0xaa0903e0); // done: mov x0, x9
    }

    @Override
    public byte[] branch(Comparison comparison, int distance) {
        int condition = switch (comparison) {
            case EQUAL -> 0;
            case UNEQUAL -> 1;
            case LESS -> 11;
            case AT_LEAST -> 10;
        };
        // The processor counts in instructions, from the start of the branch.
        int instructions = distance / Integer.BYTES + 1;
        return code(
                0xeb01001f, // cmp x0, x1
                0x54000000 | (instructions & 0x7ffff) << 5 | condition); // b.cond
    }

    @Override
    public byte[] call() {
        return code(0xd63f00a0); // blr x5
    }

    private static byte[] code(int... instructions) {
        ByteBuffer code = ByteBuffer.allocate(instructions.length * Integer.BYTES);
        code.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(instructions);
        return code.array();
    }
}
