package dev.rocprofsys.core.settings;

import java.util.List;

/**
 * The part of the registry that steers causal profiling. The lists of speedups and of regular expressions are text
 * here, so that other runs need not load their parsers, which are in {@link CausalLists}.
 */
public final class CausalSettings {
    /** Stands for the application's own code in {@link #binaryScope}. */
    public static final String MAIN_BINARY = "%MAIN%";

    public final Setting<String> mode = Settings.add(
            "MODE",
            new ValueType.Choice(List.of("trace", "sampling", "causal")),
            "trace",
            "causal runs experiments and writes no trace; sampling is the same as trace, which samples by default");
    public final Setting<Boolean> use = Settings.flag("USE_CAUSAL", false, "The same as MODE=causal");

    public final Setting<String> unit = Settings.add(
            "CAUSAL_MODE",
            new ValueType.Choice(List.of("function", "func", "line")),
            "function",
            "What an experiment speeds up: a function or a line");
    public final Setting<List<MethodPattern>> progress = Settings.add(
            "CAUSAL_PROGRESS",
            new MethodPattern.ListType(),
            List.of(),
            "Methods whose return is a progress point, spelt as in INSTRUMENT");
    public final Setting<Boolean> endToEnd =
            Settings.flag("CAUSAL_END_TO_END", false, "Make the whole run one experiment, which measures its length");
    public final Setting<Double> delay =
            Settings.add("CAUSAL_DELAY", new ValueType.Decimal(0, 1e9), 0.0, "Seconds before the first experiment");
    public final Setting<Double> duration = Settings.add(
            "CAUSAL_DURATION",
            new ValueType.Decimal(0, 1e9),
            0.0,
            "Experiment for this many seconds; 0 means to the end");

    public final Setting<String> fixedSpeedup = Settings.text(
            "CAUSAL_FIXED_SPEEDUP",
            "",
            "The speedups to try, in percent, as in 0,10,20-50 or 0-40:10; repeats add weight");
    public final Setting<Long> speedupDivisions =
            Settings.whole("CAUSAL_SPEEDUP_DIVISIONS", 5, 1, 100, "The step between speedups where none are fixed");
    public final Setting<Boolean> scaleTimeBySpeedup = Settings.flag(
            "CAUSAL_SCALE_EXPERIMENT_TIME_BY_SPEEDUP", false, "Stretch an experiment by its speedup, to twice at 100%");
    public final Setting<Long> randomSeed = Settings.whole(
            "CAUSAL_RANDOM_SEED", 0, 0, Long.MAX_VALUE, "Unless 0, makes the sequence of speedups repeatable");

    public final Setting<String> file =
            Settings.text("CAUSAL_FILE", "experiments", "The name of the results in the folder causal");
    public final Setting<Boolean> fileReset =
            Settings.flag("CAUSAL_FILE_RESET", false, "Replace earlier results of that name, and do not add to them");

    public final Setting<String> binaryScope = Settings.text(
            "CAUSAL_BINARY_SCOPE",
            MAIN_BINARY,
            "Regular expressions for the jars and folders to experiment on; %MAIN% is the application's own");
    public final Setting<String> binaryExclude =
            Settings.text("CAUSAL_BINARY_EXCLUDE", "", "Regular expressions for jars and folders to leave out");
    public final Setting<String> sourceScope = Settings.text(
            "CAUSAL_SOURCE_SCOPE", "", "Regular expressions for the end of com/acme/Db.java or com/acme/Db.java:42");
    public final Setting<String> sourceExclude =
            Settings.text("CAUSAL_SOURCE_EXCLUDE", "", "Regular expressions for files and lines to leave out");
    public final Setting<String> functionScope =
            Settings.text("CAUSAL_FUNCTION_SCOPE", "", "Regular expressions to search for in com.acme.Db.query");
    public final Setting<String> functionExclude =
            Settings.text("CAUSAL_FUNCTION_EXCLUDE", "", "Regular expressions for functions to leave out");
    public final Setting<Boolean> functionExcludeDefaults = Settings.flag(
            "CAUSAL_FUNCTION_EXCLUDE_DEFAULTS", true, "Leave out the methods that a compiler made up, except lambdas");

    CausalSettings() {}

    /** Whether this is a causal run. */
    public boolean isOn(Configuration configuration) {
        return configuration.get(use) || configuration.get(mode).equals("causal");
    }
}
