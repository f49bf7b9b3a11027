package dev.rocprofsys.nativebridge.machine;

/** How two signed words compare. */
enum Comparison {
    EQUAL,
    UNEQUAL,
    LESS,
    AT_LEAST;

    Comparison negated() {
        return switch (this) {
            case EQUAL -> UNEQUAL;
            case UNEQUAL -> EQUAL;
            case LESS -> AT_LEAST;
            case AT_LEAST -> LESS;
        };
    }
}
