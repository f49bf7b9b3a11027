package dev.rocprofsys.perfetto.testing;

/** A broken rule of the format. Perfetto itself passes over most of these in silence and draws something wrong. */
final class BadTrace extends AssertionError {
    BadTrace(String message, Throwable cause) {
        super(message, cause);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    static void require(boolean rule, String fault, Object... details) {
        if (!rule) {
            throw new BadTrace(fault.formatted(details), null);
        }
    }
}
