package dev.rocprofsys.benchmarks.programs;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.spi.ToolProvider;

/** A real program that every JDK has: {@code javap}, over some large classes again and again. */
public final class Disassembly {
    private static final long NANOS = 20_000_000_000L;
    private static final String[] ARGUMENTS = {
        "-v", "-p", "java.lang.String", "java.math.BigDecimal", "java.util.regex.Pattern", "java.util.Arrays"
    };

    private Disassembly() {}

    public static void main(String[] args) {
        ToolProvider javap = ToolProvider.findFirst("javap").orElseThrow();
        PrintWriter out = new PrintWriter(Writer.nullWriter());
        for (long end = System.nanoTime() + NANOS; System.nanoTime() < end; ) {
            if (javap.run(out, out, ARGUMENTS) != 0) {
                throw new IllegalStateException("javap failed");
            }
        }
    }
}
