package dev.rocprofsys.agent.weave;

/** A value that a site passes to its hook: the receiver, one of its fields, an argument, or null. */
public record Operand(Kind kind, int index, String field) {
    public static final Operand NOTHING = new Operand(Kind.NOTHING, 0, "");
    public static final Operand THIS = new Operand(Kind.THIS, 0, "");

    /** Marks a site that calls {@code Hook.intercept}. */
    static final Operand ALL_ARGUMENTS = new Operand(Kind.ARGUMENT, -1, "");

    /** Marks a site that calls {@code Hook.call}. */
    static final Operand WHOLE_CALL = new Operand(Kind.ARGUMENT, -2, "");

    /** Marks a site that only asks {@code Hook.skips}, and only when it has run out of heap. */
    static final Operand FULL_HEAP = new Operand(Kind.ARGUMENT, -3, "");

    /** Where the value comes from. */
    public enum Kind {
        NOTHING,
        THIS,
        ARGUMENT,
        FIELD
    }

    public static Operand argument(int index) {
        return new Operand(Kind.ARGUMENT, index, "");
    }

    public static Operand field(String name) {
        return new Operand(Kind.FIELD, 0, name);
    }
}
