package dev.rocprofsys.nativebridge.machine;

import dev.rocprofsys.nativebridge.NativeException;
import dev.rocprofsys.nativebridge.runtime.Libc;
import dev.rocprofsys.nativebridge.runtime.Pages;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Builds a C function whose arguments and result are words. Every value lives in the stack frame, which costs a few
 * nanoseconds and leaves nothing to allocate but slots.
 *
 * <pre>{@code
 * NativeRoutine f = NativeRoutine.ofWords();
 * f.when(f.argument(0).is(0), () -> f.returns(-1));
 * f.returns(f.argument(0).wordAt(8));
 * long function = f.install();
 * }</pre>
 */
public final class NativeRoutine {
    /** AArch64 makes a frame with one instruction, whose operand has 12 bits. */
    private static final int MAX_SLOTS = 510;

    final InstructionSet isa = InstructionSet.ofThisMachine();
    private final List<Value> arguments = new ArrayList<>();
    private ByteArrayOutputStream code = new ByteArrayOutputStream();
    private int slots;

    private NativeRoutine() {
        for (int register = 0; register < InstructionSet.REGISTERS; register++) {
            arguments.add(keep(register));
        }
    }

    public static NativeRoutine ofWords() {
        return new NativeRoutine();
    }

    /** For a function that first takes a struct of over 16 bytes by value. Argument 0 is the address of that struct. */
    public static NativeRoutine ofStructAndWords() {
        NativeRoutine routine = new NativeRoutine();
        if (!routine.isa.passesStructByAddress()) {
            routine.arguments.add(0, routine.compute(routine.isa.addressOfStruct()));
        }
        return routine;
    }

    public Value argument(int index) {
        return arguments.get(index);
    }

    public Value constant(long value) {
        return new Value(this, true, value);
    }

    public Value variable(Value initial) {
        initial.loadInto(0);
        return keep(0);
    }

    /** Puts the values side by side in the frame, and returns the address of the first. */
    public Value array(List<Value> values) {
        int first = slots;
        values.forEach(this::variable);
        return compute(isa.addressOfSlot(first));
    }

    /** Calls a function of the C library. */
    public Value callLibc(String function, Value... values) {
        return constant(Libc.addressOf(function)).call(values);
    }

    public void when(Value.Condition condition, Runnable body) {
        ByteArrayOutputStream outer = code;
        code = new ByteArrayOutputStream();
        body.run();
        byte[] skipped = code.toByteArray();
        code = outer;
        apply(isa.branch(condition.comparison.negated(), skipped.length), condition.left, condition.right);
        apply(skipped);
    }

    /** Runs the body at least once. */
    public void repeatUntil(Supplier<Value.Condition> body) {
        int start = code.size();
        Value.Condition done = body.get();
        done.left.loadInto(0);
        done.right.loadInto(1);
        int end = code.size() + isa.branch(done.comparison, 0).length;
        apply(isa.branch(done.comparison.negated(), start - end));
    }

    /** Adds 1 to the word at an address, atomically, and returns the sum. */
    public Value increment(Value address) {
        Value sum = variable(constant(0));
        repeatUntil(() -> {
            Value old = address.wordAt(0);
            sum.assign(old.plus(1));
            return address.compareAndExchange(old, sum).is(old);
        });
        return sum;
    }

    public void returns(long result) {
        returns(constant(result));
    }

    public void returns(Value result) {
        apply(isa.leave(), result);
    }

    /** Returns a function pointer that stays valid for good. A routine that reaches its end returns 0. */
    public long install() throws NativeException {
        returns(0);
        if (slots > MAX_SLOTS) {
            throw new IllegalStateException("a routine has " + slots + " values");
        }
        ByteArrayOutputStream function = new ByteArrayOutputStream();
        function.writeBytes(isa.enter(slots));
        function.writeBytes(code.toByteArray());
        return Pages.ofCode(function.toByteArray());
    }

    /** Loads the operands into the first registers, and adds the instructions. */
    void apply(byte[] instructions, Value... operands) {
        for (int register = 0; register < operands.length; register++) {
            operands[register].loadInto(register);
        }
        code.writeBytes(instructions);
    }

    /** As {@link #apply}, for instructions that leave a result in register 0. */
    Value compute(byte[] instructions, Value... operands) {
        apply(instructions, operands);
        return keep(0);
    }

    private Value keep(int register) {
        apply(isa.store(register, slots));
        return new Value(this, false, slots++);
    }
}
