package dev.rocprofsys.nativebridge.machine;

/**
 * The few instructions that a {@link NativeRoutine} needs. Registers 0 to 5 are those in which the C calling convention passes
 * arguments, and a slot is a word of the stack frame. Reads of memory acquire, and writes release.
 */
interface InstructionSet {
    int REGISTERS = 6;

    /** The register that holds the function to {@link #call}. */
    int CALLEE = 5;

    /** JNA is bundled for these two processors only. */
    static InstructionSet ofThisMachine() {
        return "aarch64".equals(System.getProperty("os.arch")) ? new Aarch64() : new X64();
    }

    /** Makes a frame, with a frame pointer so that profilers can walk through it. */
    byte[] enter(int slots);

    /** Returns register 0. */
    byte[] leave();

    /** Whether a large struct that is passed by value takes a register, for its address. */
    boolean passesStructByAddress();

    /** Sets register 0 to the address of the first argument, a large struct. Register 0 must be as it was on entry. */
    byte[] addressOfStruct();

    /** Sets register 0. */
    byte[] addressOfSlot(int slot);

    byte[] constant(int register, long value);

    byte[] load(int register, int slot);

    byte[] store(int register, int slot);

    // These three combine registers 0 and 1 into register 0.

    byte[] add();

    byte[] multiply();

    byte[] and();

    /** Replaces the address in register 0 by the unsigned number of 4 or 8 bytes there. */
    byte[] read(int bytes);

    /** Writes 4 or 8 bytes of register 1 to the address in register 0. */
    byte[] write(int bytes);

    /** If the word at register 0 equals register 1, replaces it by register 2. Sets register 0 to the word it found. */
    byte[] compareAndExchange();

    /** Compares registers 0 and 1. The distance counts from the end of these instructions, whose length is fixed. */
    byte[] branch(Comparison comparison, int distance);

    /** Leaves the result in register 0. */
    byte[] call();
}
