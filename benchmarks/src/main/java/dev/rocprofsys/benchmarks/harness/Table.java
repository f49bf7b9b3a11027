package dev.rocprofsys.benchmarks.harness;

import java.io.PrintStream;

/** Prints rows as Markdown, as they arrive. */
public final class Table {
    private final PrintStream out;
    private boolean allTargetsHold = true;

    public Table(PrintStream out) {
        this.out = out;
    }

    public void printHeader() {
        out.printf(
                "JDK %s, %s %s, %d processors.%n%n",
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
        printLine("Benchmark", "What", "Figure", "Ratio", "Spread", "Target", "Holds");
        out.println("|---|---|--:|--:|--:|---|---|");
    }

    public void print(String benchmark, Row row) {
        allTargetsHold &= row.verdict() != Row.Verdict.FAILS;
        String holds = switch (row.verdict()) {
            case NO_TARGET -> "";
            case HOLDS -> "yes";
            case FAILS -> "**no**";
        };
        printLine(benchmark, row.what(), row.figure(), row.ratio(), row.spread(), row.target(), holds);
    }

    public void printFooter() {
        out.print("""

                Each figure is the median of several JVMs, and the spread is their range. Absolute times drift between
                runs, so each ratio comes from interleaved measurements: an operation and its floor take turns in one
                JVM, and whole programs take turns in rounds.
                """);
    }

    public boolean allTargetsHold() {
        return allTargetsHold;
    }

    private void printLine(String... cells) {
        out.println("| " + String.join(" | ", cells) + " |");
    }
}
