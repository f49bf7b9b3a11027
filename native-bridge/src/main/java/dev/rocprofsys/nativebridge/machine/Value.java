package dev.rocprofsys.nativebridge.machine;

/** A word in a {@link NativeRoutine}: a constant, or a slot of the stack frame. Each method adds code to that routine. */
public final class Value {
    /** What {@link NativeRoutine#when} and {@link NativeRoutine#repeatUntil} test. */
    public static final class Condition {
        final Value left;
        final Comparison comparison;
        final Value right;

        private Condition(Value left, Comparison comparison, Value right) {
            this.left = left;
            this.comparison = comparison;
            this.right = right;
        }
    }

    private final NativeRoutine routine;
    private final InstructionSet isa;
    private final boolean constant;
    private final long valueOrSlot;

    Value(NativeRoutine routine, boolean constant, long valueOrSlot) {
        this.routine = routine;
        this.isa = routine.isa;
        this.constant = constant;
        this.valueOrSlot = valueOrSlot;
    }

    public Value plus(long other) {
        return other == 0 ? this : plus(routine.constant(other));
    }

    public Value plus(Value other) {
        return routine.compute(isa.add(), this, other);
    }

    public Value times(long factor) {
        return routine.compute(isa.multiply(), this, routine.constant(factor));
    }

    public Value and(long mask) {
        return routine.compute(isa.and(), this, routine.constant(mask));
    }

    /** An argument of 32 bits may have anything in the rest of its register. */
    public Value asInt() {
        return and(0xffffffffL);
    }

    public Value wordAt(int offset) {
        return routine.compute(isa.read(Long.BYTES), plus(offset));
    }

    public Value intAt(int offset) {
        return routine.compute(isa.read(Integer.BYTES), plus(offset));
    }

    public void putWord(int offset, Value value) {
        routine.apply(isa.write(Long.BYTES), plus(offset), value);
    }

    public void putInt(int offset, Value value) {
        routine.apply(isa.write(Integer.BYTES), plus(offset), value);
    }

    /** Acts on the word at this address, and returns what was there. */
    public Value compareAndExchange(Value expected, Value replacement) {
        return routine.compute(isa.compareAndExchange(), this, expected, replacement);
    }

    /** Calls the function at this address, with up to five arguments. */
    public Value call(Value... arguments) {
        loadInto(InstructionSet.CALLEE);
        return routine.compute(isa.call(), arguments);
    }

    /** Only for what {@link NativeRoutine#variable} returned. */
    public void assign(Value value) {
        routine.apply(isa.store(0, (int) valueOrSlot), value);
    }

    public Condition is(long other) {
        return is(routine.constant(other));
    }

    public Condition is(Value other) {
        return new Condition(this, Comparison.EQUAL, other);
    }

    public Condition isNot(long other) {
        return new Condition(this, Comparison.UNEQUAL, routine.constant(other));
    }

    public Condition isBelow(Value other) {
        return new Condition(this, Comparison.LESS, other);
    }

    void loadInto(int register) {
        routine.apply(constant ? isa.constant(register, valueOrSlot) : isa.load(register, (int) valueOrSlot));
    }
}
