package dev.rocprofsys.cli.avail;

import dev.rocprofsys.cli.flags.UserSettings;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Configuration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "avail",
        description = "Lists the settings, and what this machine can measure.",
        abbreviateSynopsis = true,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class AvailCommand implements Callable<Integer> {
    enum Format {
        TXT,
        JSON
    }

    @Spec
    CommandSpec spec;

    @Option(
            names = {"-S", "--settings"},
            description = "The settings and their values here. The default.")
    boolean settings;

    @Option(
            names = {"-c", "--categories", "--list-categories"},
            description = "The categories of events.")
    boolean categories;

    @Option(
            names = {"-C", "--components"},
            description = "What a profile can measure.")
    boolean components;

    @Option(
            names = {"-H", "--hw-counters"},
            description = "The CPU counters for PAPI_EVENTS, each tried here, and the GPUs' for ROCM_EVENTS.")
    boolean counters;

    @Option(
            names = {"-g", "--gpus"},
            description = "This machine's GPUs.")
    boolean gpus;

    @Option(
            names = {"--list-keys", "--expand-keys"},
            description = "The keys of output names, expanded for this command.")
    boolean keys;

    @Option(
            names = {"-a", "--all"},
            description = "All of the above.")
    boolean all;

    @Option(
            names = {"-r", "--filter"},
            arity = "1..*",
            paramLabel = "REGEX",
            description = "Only rows that match one of these.")
    List<String> filters = List.of();

    @Option(
            names = {"-i", "--ignore-case"},
            description = "Match in any case.")
    boolean ignoreCase;

    @Option(
            names = {"-A", "--available"},
            description = "Only the counters that work here.")
    boolean available;

    @Option(names = "--alphabetical", description = "Sort the rows.")
    boolean alphabetical;

    @Option(
            names = {"-b", "--brief"},
            description = "Only the names.")
    boolean brief;

    @Option(
            names = {"-d", "--description"},
            description = "With -b, also the descriptions.")
    boolean descriptions;

    @Option(
            names = {"-v", "--value"},
            description = "With -b, also the values.")
    boolean values;

    @Option(names = "--advanced", description = "Accepted; no setting is hidden.")
    boolean advanced;

    @Option(
            names = {"-M", "--markdown"},
            description = "Print Markdown.")
    boolean markdown;

    @Option(names = "--csv", description = "Print CSV.")
    boolean csv;

    @Option(
            names = {"-O", "--output"},
            paramLabel = "FILE",
            description = "Print to this file.")
    @Nullable
    Path output;

    @Option(
            names = {"-G", "--generate-config"},
            arity = "0..1",
            fallbackValue = "rocprof-sys-config",
            paramLabel = "FILE",
            description = "Write the settings as a config file, by default ${FALLBACK-VALUE}.cfg.")
    @Nullable
    String config;

    @Option(
            names = {"-F", "--config-format"},
            arity = "1..*",
            paramLabel = "txt|json",
            description = "Its form, if its name does not tell.")
    List<Format> formats = List.of();

    @Option(names = "--force", description = "Overwrite existing files.")
    boolean force;

    @Override
    public Integer call() throws IOException {
        if (csv && markdown) {
            throw new ParameterException(spec.commandLine(), "Choose one of --csv and --markdown");
        }
        List<Pattern> patterns = filters.stream().map(this::compile).toList();
        Configuration configuration = UserSettings.load(spec, List.of());
        configuration.warnings().forEach(Messages::warn);
        if (config != null) {
            write(configFiles(config, configuration));
            return 0;
        }
        String text = tables(configuration).stream()
                .map(table -> narrow(table, patterns))
                .map(table -> csv ? table.csv() : markdown ? table.markdown() : table.text())
                .collect(Collectors.joining("\n"));
        if (output != null) {
            write(Map.of(output, text));
        } else {
            spec.commandLine().getOut().append(text).flush();
        }
        return 0;
    }

    private List<Table> tables(Configuration configuration) {
        List<Table> tables = new ArrayList<>();
        if (all || settings || !(categories || components || counters || gpus || keys)) {
            tables.add(Listings.settings(configuration));
        }
        if (all || categories) {
            tables.add(Listings.categories());
        }
        if (all || components) {
            tables.add(Listings.components());
        }
        if (all || counters) {
            tables.add(Listings.counters());
            Table gpuCounters = Listings.gpuCounters();
            if (!gpuCounters.rows().isEmpty()) {
                tables.add(gpuCounters);
            }
        }
        if (all || gpus) {
            tables.add(Listings.gpus());
        }
        if (all || keys) {
            tables.add(Listings.keys(configuration));
        }
        return tables;
    }

    private Table narrow(Table whole, List<Pattern> patterns) {
        Table table = available ? whole.available() : whole;
        if (brief) {
            table = table.only(List.of(descriptions ? Table.DESCRIPTION : "", values ? Table.VALUE : ""));
        }
        if (!patterns.isEmpty()) {
            table = table.where(
                    row -> patterns.stream().anyMatch(pattern -> row.stream().anyMatch(pattern.asPredicate())));
        }
        return alphabetical ? table.sorted() : table;
    }

    private Pattern compile(String regex) {
        try {
            return Pattern.compile(regex, ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
        } catch (PatternSyntaxException e) {
            throw new ParameterException(
                    spec.commandLine(), "Bad value in --filter " + regex + ": " + e.getDescription());
        }
    }

    /** A name with an extension is kept, unless it has to serve two formats. */
    private Map<Path, String> configFiles(String name, Configuration configuration) throws IOException {
        Format implied = name.toLowerCase(Locale.ROOT).endsWith(".json") ? Format.JSON : Format.TXT;
        String stem = name.replaceFirst("(?<=[^/])\\.[^./]+$", "");
        Map<Path, String> files = new LinkedHashMap<>();
        for (Format format : formats.isEmpty() ? List.of(implied) : formats) {
            boolean json = format == Format.JSON;
            files.put(
                    Path.of(format == implied && !stem.equals(name) ? name : stem + (json ? ".json" : ".cfg")),
                    json ? ConfigWriter.json(configuration) : ConfigWriter.text(configuration));
        }
        return files;
    }

    private void write(Map<Path, String> files) throws IOException {
        for (Path file : files.keySet()) {
            if (Files.isRegularFile(file) && !force) {
                throw new IOException(file + " exists; --force overwrites it");
            }
        }
        for (Map.Entry<Path, String> file : files.entrySet()) {
            Files.writeString(file.getKey(), file.getValue());
            Messages.info("Wrote " + file.getKey());
        }
    }
}
