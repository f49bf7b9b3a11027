package dev.rocprofsys.core.settings;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.event.Categories;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The value of every setting, and a warning for each mistake in them. */
public final class Configuration {
    private static final int TYPO_DISTANCE = 2;

    private static final Map<String, Setting<?>> BY_OLD_NAME = Map.of(
            "USE_PERFETTO", Settings.TRACE,
            "USE_TIMEMORY", Settings.PROFILE,
            "USE_THREAD_SAMPLING", Settings.USE_PROCESS_SAMPLING,
            "OUTPUT_FILE", Settings.PERFETTO_FILE,
            "USE_ROCM_SMI", Settings.USE_AMD_SMI,
            "ROCM_SMI_METRICS", Settings.AMD_SMI_METRICS);

    private final Map<String, Object> values = new HashMap<>();
    private final Map<String, String> sources = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private final Map<String, String> exports = new HashMap<>();

    /** Later assignments win, but as in the native tool, an old name never wins over the new one. Reads no file. */
    public Configuration(List<Assignment> assignments) {
        for (Assignment assignment : assignments) {
            Setting<?> renamed = BY_OLD_NAME.get(assignment.name());
            if (renamed != null) {
                assign(renamed, assignment);
            }
        }
        for (Assignment assignment : assignments) {
            Setting<?> setting = Settings.named(assignment.name());
            if (setting != null) {
                assign(setting, assignment);
            } else if (!BY_OLD_NAME.containsKey(assignment.name())) {
                warnOfUnimplemented(assignment);
            }
        }
        if (get(Settings.USE_ROCPD)) {
            // The rocpd file is made from the trace.
            values.put(Settings.TRACE.name(), true);
        }
        warnOfMistypedCategories(Settings.ENABLE_CATEGORIES);
        warnOfMistypedCategories(Settings.DISABLE_CATEGORIES);
    }

    /** Adds what the config files hold besides settings. */
    public void noteFiles(List<String> theirFaults, Map<String, String> theirExports) {
        faults.addAll(theirFaults);
        warnings.addAll(0, theirFaults);
        exports.putAll(theirExports);
    }

    @SuppressWarnings("unchecked") // Only the setting's own type puts values under its name.
    public <T> T get(Setting<T> setting) {
        return (T) values.getOrDefault(setting.name(), setting.defaultValue());
    }

    /** The value as a user would type it. */
    public <T> String text(Setting<T> setting) {
        return setting.type().format(get(setting));
    }

    /** The text of the setting with that full name, or an empty one if there is none. */
    public String text(String variable) {
        Setting<?> setting = variable.startsWith(Setting.PREFIX)
                ? Settings.named(variable.substring(Setting.PREFIX.length()))
                : null;
        return setting == null ? "" : text(setting);
    }

    /** Where the value came from, or null if it is the default. */
    public @Nullable String source(Setting<?> setting) {
        return sources.get(setting.name());
    }

    public List<String> warnings() {
        return Collections.unmodifiableList(warnings);
    }

    /** Whether any setting asks for ROCm or native OpenMP. Other runs are spared the classes for those. */
    public boolean tracesNativeRuntimes() {
        return get(Settings.USE_NATIVE_OMPT)
                || get(Settings.USE_RCCLP)
                || !get(Settings.ROCM_DOMAINS).isEmpty()
                || !get(Settings.ROCM_EVENTS).isEmpty()
                || !get(Settings.GPU_PERF_COUNTERS).isEmpty();
    }

    /** The value of VERBOSE, or what LOG_LEVEL puts in its place. */
    public long verbosity() {
        return switch (get(Settings.LOG_LEVEL)) {
            case "info" -> get(Settings.VERBOSE);
            case "trace", "debug" -> 1;
            default -> -1;
        };
    }

    /** Applies the verbosity, and prints the warnings. */
    public void report() {
        Messages.setVerbosity(verbosity());
        if (get(Settings.LOG_LEVEL).equals("off")) {
            Messages.mute();
        }
        for (String warning : warnings) {
            Messages.warn(warning);
        }
        if (verbosity() >= 1) {
            for (Setting<?> setting : Settings.all()) {
                String source = source(setting);
                Messages.detail(
                        setting.variable() + " = " + text(setting) + (source == null ? "" : " (from " + source + ")"));
            }
        }
    }

    /** Those of the warnings that are about a config file, or a line of one, that could not be read. */
    public List<String> faults() {
        return Collections.unmodifiableList(faults);
    }

    /** What config files add to the environment. Only a launcher can do that. */
    public Map<String, String> exports() {
        return Collections.unmodifiableMap(exports);
    }

    public Configuration withoutExports() {
        for (String variable : exports.keySet()) {
            warnings.add("Not exporting " + variable + " (from a config file): only a launcher can");
        }
        return this;
    }

    private <T> void assign(Setting<T> setting, Assignment assignment) {
        values.remove(setting.name());
        sources.remove(setting.name());
        if (assignment.value().isEmpty() && setting.type() instanceof IndexList) {
            // So the native tool's files spell the default, be it all or none.
            return;
        }
        try {
            String text = setting.type() instanceof ValueType.Choices list
                    ? usableWords(setting, list, assignment)
                    : assignment.value();
            if (text == null) {
                return;
            }
            values.put(setting.name(), setting.type().parse(text));
            sources.put(setting.name(), assignment.source());
        } catch (IllegalArgumentException e) {
            warnings.add("Bad value in " + assignment.describe() + ": " + e.getMessage() + ". Using " + text(setting));
        }
    }

    /** Warns of each word that is not a choice. Returns the other words, or null if all were left out. */
    private @Nullable String usableWords(Setting<?> setting, ValueType.Choices list, Assignment assignment) {
        List<String> words = new ValueType.Words().parse(assignment.value());
        List<String> usable = new ArrayList<>();
        for (String word : words) {
            String plain = word.toLowerCase(Locale.ROOT);
            if (list.choices().contains(plain)) {
                usable.add(plain);
            } else {
                warnings.add("Ignoring " + word + " in " + assignment.describe() + ": "
                        + (ForeignSettings.includesWord(setting, word)
                                ? "this agent does not have that feature"
                                : "the nearest choice is " + Spelling.nearest(plain, list.choices())));
            }
        }
        return usable.isEmpty() && !words.isEmpty() ? null : String.join(",", usable);
    }

    private void warnOfUnimplemented(Assignment assignment) {
        if (!ForeignSettings.includes(assignment.name())) {
            List<String> known = new ArrayList<>(Settings.names());
            known.addAll(ForeignSettings.names());
            known.removeIf(
                    name -> Settings.named(name) == null && Spelling.distance(assignment.name(), name) > TYPO_DISTANCE);
            warnings.add("Unknown setting " + assignment.describe() + "; the nearest is " + Setting.PREFIX
                    + Spelling.nearest(assignment.name(), known));
        } else if (ForeignSettings.asksForMissingFeature(assignment.name(), assignment.value())) {
            warnings.add("Ignoring " + assignment.describe() + ": this agent does not have that feature");
        }
    }

    /** An unknown category may be the application's own, so only near misses get a warning, and all still apply. */
    private void warnOfMistypedCategories(Setting<List<String>> setting) {
        for (String category : get(setting)) {
            String word = category.toLowerCase(Locale.ROOT);
            String nearest = Spelling.nearest(word, Categories.ALL);
            if (!word.equals(nearest)
                    && Spelling.distance(word, nearest) <= Math.min(TYPO_DISTANCE, word.length() / 3)) {
                warnings.add("Unknown category " + category + " in " + setting.variable() + " (from " + source(setting)
                        + "); the nearest is " + nearest);
            }
        }
    }
}
