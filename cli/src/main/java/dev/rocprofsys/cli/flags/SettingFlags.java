package dev.rocprofsys.cli.flags;

import dev.rocprofsys.core.settings.Assignment;
import dev.rocprofsys.core.settings.Setting;
import dev.rocprofsys.core.settings.Settings;
import dev.rocprofsys.core.settings.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Flags that stand for settings. They go by the settings' names, since some are the native tool's alone. They are
 * built without annotations and lambdas, which would each add tens of milliseconds to every launch.
 */
public final class SettingFlags {
    /** Turns the words after a flag into the values of settings, by name. */
    private interface Meaning {
        void apply(List<String> words, Map<String, String> values);
    }

    private final CommandSpec command;
    private final IdentityHashMap<OptionSpec, Meaning> meanings = new IdentityHashMap<>();

    public SettingFlags(CommandSpec command) {
        this.command = command;
        list("-c --config", "FILE", "CONFIG_FILE", ":", "Config files, text or JSON.");
    }

    /** Sets each of the settings to ON, or to the word that follows. */
    public void toggle(String names, String settings, String description) {
        add(option(names, "0..1", "on|off", description), new Joined(settings, ""));
    }

    public void value(String names, String label, String settings, String description) {
        add(option(names, "1", label, description), new Joined(settings, ""));
    }

    /** Takes several words, and may be repeated. */
    public void list(String names, String label, String settings, String separator, String description) {
        add(option(names, "1..*", label, description), new Joined(settings, separator));
    }

    /** Gives each word to the next setting, and any that are left to the last. */
    public void each(String names, String arity, String label, String switchedOn, String settings, String description) {
        add(option(names, arity, label, description), new InTurn(switchedOn, List.of(settings.split(" "))));
    }

    public void choice(String names, String arity, Chosen meaning, String description) {
        add(option(names, arity, "WORD", description + ": " + String.join(", ", meaning.words()) + "."), meaning);
    }

    /** A flag that the command reads for itself, with {@link #words}. */
    public OptionSpec other(String names, String arity, String label, String description) {
        OptionSpec option = option(names, arity, label, description).build();
        command.addOption(option);
        return option;
    }

    /** Gives each setting a flag of its own name, unless that is taken. */
    public void addOneForEachSetting() {
        command.usageMessage()
                .sortOptions(false)
                .footer("", "Each setting is a flag too, as in --sampling-freq 100. 'avail' lists them.");
        for (Setting<?> setting : Settings.all()) {
            String name = "--" + setting.name().toLowerCase(Locale.ROOT).replace('_', '-');
            if (!command.optionsMap().containsKey(name)) {
                String arity = setting.type() instanceof ValueType.Flag ? "0..1" : "1";
                add(option(name, arity, "VALUE", "").hidden(true), new Joined(setting.name(), ""));
            }
        }
    }

    public void allowClusters(String letters) {
        command.preprocessor(new Clusters(letters));
    }

    /** What the parsed flags set, in their order. */
    public List<Assignment> assignments() {
        List<Assignment> assignments = new ArrayList<>();
        Set<String> seen = new TreeSet<>();
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
            Meaning meaning = meanings.get(option);
            if (!seen.add(option.longestName())) {
                if (option.arity().max() < Integer.MAX_VALUE || meaning instanceof InTurn) {
                    throw new ParameterException(command.commandLine(), option.longestName() + " is given twice");
                }
            } else if (meaning != null) {
                assignments.addAll(assignments(option, meaning));
            }
        }
        return assignments;
    }

    public boolean isGiven(OptionSpec option) {
        return command.commandLine().getParseResult().hasMatchedOption(option);
    }

    public static List<String> words(OptionSpec option) {
        return option.originalStringValues();
    }

    /** A bad value is misuse here, though the agent would only warn of it. */
    public Assignment checked(String name, String value, OptionSpec option) {
        Assignment assignment = Assignment.of(name, value, option.longestName());
        Setting<?> setting = Settings.named(name);
        try {
            if (setting != null) {
                setting.type().parse(assignment.value());
            }
            return assignment;
        } catch (IllegalArgumentException e) {
            throw badValue(option, e);
        }
    }

    public ParameterException badValue(OptionSpec option, IllegalArgumentException reason) {
        return new ParameterException(
                command.commandLine(),
                "Bad value in " + option.longestName() + " " + String.join(" ", words(option)) + ": "
                        + reason.getMessage());
    }

    private List<Assignment> assignments(OptionSpec option, Meaning meaning) {
        Map<String, String> values = new HashMap<>();
        try {
            meaning.apply(words(option), values);
        } catch (IllegalArgumentException e) {
            throw badValue(option, e);
        }
        List<Assignment> assignments = new ArrayList<>();
        for (Map.Entry<String, String> value : values.entrySet()) {
            assignments.add(checked(value.getKey(), value.getValue(), option));
        }
        return assignments;
    }

    private void add(OptionSpec.Builder builder, Meaning meaning) {
        OptionSpec option = builder.build();
        command.addOption(option);
        meanings.put(option, meaning);
    }

    private static OptionSpec.Builder option(String names, String arity, String label, String description) {
        return OptionSpec.builder(names.split(" "))
                .arity(arity)
                .type(arity.equals("0") ? boolean.class : String[].class)
                .paramLabel(label)
                .hideParamSyntax(label.contains("["))
                .description(description);
    }

    private static void putAll(String settings, String value, Map<String, String> values) {
        for (String setting : settings.split(" ", -1)) {
            // As in NAME=value, a setting may bring a value of its own.
            String[] parts = setting.split("=", 2);
            if (!setting.isEmpty()) {
                values.put(parts[0], parts.length == 2 ? parts[1] : value);
            }
        }
    }

    private record Joined(String settings, String separator) implements Meaning {
        @Override
        public void apply(List<String> words, Map<String, String> values) {
            putAll(settings, words.isEmpty() ? "on" : String.join(separator, words), values);
        }
    }

    private record InTurn(String switchedOn, List<String> settings) implements Meaning {
        @Override
        public void apply(List<String> words, Map<String, String> values) {
            putAll(switchedOn, "on", values);
            for (int i = 0; i < Math.min(words.size(), settings.size()); i++) {
                int end = i == settings.size() - 1 ? words.size() : i + 1;
                values.put(settings.get(i), String.join(",", words.subList(i, end)));
            }
        }
    }

    /** Starts from the {@code first} values, then gives {@code value} to the settings that the words choose. */
    public record Chosen(Map<String, String> first, Map<String, String> choices, String value) implements Meaning {
        List<String> words() {
            return List.copyOf(new TreeSet<>(choices.keySet()));
        }

        @Override
        public void apply(List<String> words, Map<String, String> values) {
            values.putAll(first);
            for (String word : new ValueType.Choices(words()).parse(String.join(",", words))) {
                putAll(choices.getOrDefault(word, ""), value, values);
            }
        }
    }
}
