package dev.rocprofsys.nativebridge.machine;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/** x86-64 with the System V calling convention. */
final class X64 implements InstructionSet {
    /** rdi, rsi, rdx, rcx, r8 and r9. */
    private static final int[] NUMBERS = {7, 6, 2, 1, 8, 9};

    @Override
    public byte[] enter(int slots) {
        // push rbp; mov rbp, rsp; sub rsp, size
        return withOperand("55 4889e5 4881ec", 4, (slots + 1) / 2 * 16L);
    }

    @Override
    public byte[] leave() {
        return code("4889f8 c9 c3"); // mov rax, rdi; leave; ret
    }

    @Override
    public boolean passesStructByAddress() {
        return false;
    }

    @Override
    public byte[] addressOfStruct() {
        return code("488d7d10"); // lea rdi, [rbp + 16]
    }

    @Override
    public byte[] addressOfSlot(int slot) {
        return onSlot(/* lea */ 0x8d, 0, slot);
    }

    @Override
    public byte[] constant(int register, long value) {
        int number = NUMBERS[register];
        return withOperand(new byte[] {(byte) (0x48 | number >> 3), (byte) (/* mov */ 0xb8 | (number & 7))}, 8, value);
    }

    @Override
    public byte[] load(int register, int slot) {
        return onSlot(/* mov */ 0x8b, register, slot);
    }

    @Override
    public byte[] store(int register, int slot) {
        return onSlot(/* mov */ 0x89, register, slot);
    }

    @Override
    public byte[] add() {
        return code("4801f7"); // add rdi, rsi
    }

    @Override
    public byte[] multiply() {
        return code("480faffe"); // imul rdi, rsi
    }

    @Override
    public byte[] and() {
        return code("4821f7"); // and rdi, rsi
    }

    @Override
    public byte[] read(int bytes) {
        return code(bytes == Long.BYTES ? "488b3f" : "8b3f"); // mov rdi or edi, [rdi]
    }

    @Override
    public byte[] write(int bytes) {
        return code(bytes == Long.BYTES ? "488937" : "8937"); // mov [rdi], rsi or esi
    }

    @Override
    public byte[] compareAndExchange() {
        return code("4889f0 f0480fb117 4889c7"); // mov rax, rsi; lock cmpxchg [rdi], rdx; mov rdi, rax
    }

    @Override
    public byte[] branch(Comparison comparison, int distance) {
        String jump = switch (comparison) {
            case EQUAL -> "0f84"; // je
            case UNEQUAL -> "0f85"; // jne
            case LESS -> "0f8c"; // jl
            case AT_LEAST -> "0f8d"; // jge
        };
        return withOperand(/* cmp rdi, rsi */ "4839f7" + jump, 4, distance);
    }

    @Override
    public byte[] call() {
        // A function with variable arguments reads the number of vector arguments from al.
        return code("31c0 41ffd1 4889c7"); // xor eax, eax; call r9; mov rdi, rax
    }

    /** An instruction on a register and {@code [rsp + 8 * slot]}. */
    private static byte[] onSlot(int opcode, int register, int slot) {
        int number = NUMBERS[register];
        byte[] start = {(byte) (0x48 | number >> 3 << 2), (byte) opcode, (byte) (0x84 | (number & 7) << 3), 0x24};
        return withOperand(start, 4, (long) slot * Long.BYTES);
    }

    private static byte[] withOperand(String hex, int bytes, long operand) {
        return withOperand(code(hex), bytes, operand);
    }

    private static byte[] withOperand(byte[] start, int bytes, long operand) {
        ByteBuffer code = ByteBuffer.allocate(start.length + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        return Arrays.copyOf(code.put(start).putLong(operand).array(), start.length + bytes);
    }

    private static byte[] code(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}
