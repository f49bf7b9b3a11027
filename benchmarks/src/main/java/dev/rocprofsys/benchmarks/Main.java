package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import dev.rocprofsys.benchmarks.harness.Table;
import java.util.List;

/** Runs the benchmarks that are named, or all, on this JVM. Prints a Markdown table, and exits 1 if a target fails. */
public final class Main {
    private static final List<Measurement> ALL = List.of(
            new RegionCost(),
            new DisabledCost(),
            new SustainedRate(),
            new StartUp(),
            new LauncherCost(),
            new Finalization(),
            new DiskUse(),
            new ReportScale(),
            new FindingCosts(),
            new AttachRecovery(),
            new CounterCost(),
            new KernelRecords(),
            new MethodCost(),
            new CompilerSlowdown(),
            ApplicationCost.h2(),
            ApplicationCost.lucene(),
            ApplicationCost.javac(),
            new ServerThroughput(),
            new RequestLatencies(),
            new ServiceGate(),
            new SampledShares(),
            new HottestMethods(),
            new CausalAccuracy(),
            new CausalCost(),
            new TaskCost(),
            new PatternSlowdown(),
            new ParkedThreadCost(),
            new ForkJoinSlowdown(),
            new OpenClLaunchCost(),
            new OpenClClock(),
            new MpiCallCost(),
            new MergeRate(),
            new SkewedClocks(),
            new VirtualThreadMemory(),
            new AbandonedTaskMemory());

    private Main() {}

    public static void main(String[] args) throws Exception {
        List<String> known = ALL.stream().map(Measurement::name).toList();
        List<String> chosen = args.length == 0 ? known : List.of(args);
        if (!known.containsAll(chosen)) {
            System.err.println("Usage: java [-Drounds=N] [-Dagent=JAR] -jar benchmarks.jar [name...]");
            System.err.println("Names: " + String.join(" ", known));
            System.exit(2);
        }
        Table table = new Table(System.out);
        try (Lab lab = new Lab()) {
            table.printHeader();
            for (String name : chosen) {
                ALL.get(known.indexOf(name)).run(lab).forEach(row -> table.print(name, row));
            }
        }
        table.printFooter();
        System.exit(table.allTargetsHold() ? 0 : 1);
    }
}
