package dev.rocprofsys.causal.experiment;

import static dev.rocprofsys.core.settings.Settings.CAUSAL;

import dev.rocprofsys.causal.results.Location;
import dev.rocprofsys.core.settings.CausalLists;
import dev.rocprofsys.core.settings.CausalSettings;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Setting;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The code that experiments may speed up. Exclusion wins. */
public final class Scope {
    private final boolean byLine;
    private final boolean skipsMadeUp;
    private final List<Pattern> binaries;
    private final List<Pattern> excludedBinaries;
    private final List<Pattern> sources;
    private final List<Pattern> excludedSources;
    private final List<Pattern> functions;
    private final List<Pattern> excludedFunctions;

    public Scope(Configuration configuration) {
        byLine = configuration.get(CAUSAL.unit).equals("line");
        skipsMadeUp = configuration.get(CAUSAL.functionExcludeDefaults);
        binaries = regexes(configuration, CAUSAL.binaryScope);
        excludedBinaries = regexes(configuration, CAUSAL.binaryExclude);
        sources = regexes(configuration, CAUSAL.sourceScope);
        excludedSources = regexes(configuration, CAUSAL.sourceExclude);
        functions = regexes(configuration, CAUSAL.functionScope);
        excludedFunctions = regexes(configuration, CAUSAL.functionExclude);
    }

    public boolean byLine() {
        return byLine;
    }

    /** Whether bridges, accessors and other synthetic methods are left out. */
    public boolean skipsMadeUp() {
        return skipsMadeUp;
    }

    /** Whether the user has named functions or sources, and not left the choice to the samples. */
    public boolean isNamed() {
        return !sources.isEmpty() || !functions.isEmpty();
    }

    public boolean includesBinary(String path, boolean isMain) {
        // Any pattern for the placeholder's own text matches the main binary.
        String alias = isMain ? CausalSettings.MAIN_BINARY : path;
        return (binaries.isEmpty() || finds(binaries, path, alias)) && !finds(excludedBinaries, path, alias);
    }

    /**
     * The function or line that this spot belongs to, or null if it is out of scope.
     *
     * @param fileName without its folder, where the class file has it
     * @param line not above 0 if it is unknown
     */
    public @Nullable Location locate(String className, String method, @Nullable String fileName, int line) {
        String path = className.replace('.', '/');
        String file = fileName == null ? path + ".class" : path.substring(0, path.lastIndexOf('/') + 1) + fileName;
        // Speeding up main is speeding up everything, and a class is initialized only once.
        boolean pointless = method.equals("<clinit>") || (byLine ? line <= 0 : method.equals("main"));
        return !pointless && includes(className, method, file, line)
                ? new Location(className + "." + method, file, byLine ? line : 0)
                : null;
    }

    /** For a place from an earlier run, which may have had another scope. */
    boolean includes(Location place) {
        int dot = place.function().lastIndexOf('.');
        return dot > 0
                && byLine == (place.line() > 0)
                && includes(
                        place.function().substring(0, dot),
                        place.function().substring(dot + 1),
                        place.file(),
                        place.line());
    }

    private boolean includes(String className, String method, String file, int line) {
        String dotted = className + "." + method;
        String reference = className + "::" + method;
        String fileAndLine = file + ":" + line;
        return (functions.isEmpty() || finds(functions, dotted, reference))
                && !finds(excludedFunctions, dotted, reference)
                && (sources.isEmpty() || findsAtEnd(sources, file, fileAndLine))
                && !findsAtEnd(excludedSources, file, fileAndLine);
    }

    private static boolean finds(List<Pattern> patterns, String spelling, String otherSpelling) {
        for (Pattern pattern : patterns) {
            if (pattern.matcher(spelling).find()
                    || pattern.matcher(otherSpelling).find()) {
                return true;
            }
        }
        return false;
    }

    private static boolean findsAtEnd(List<Pattern> patterns, String spelling, String otherSpelling) {
        return patterns.stream().anyMatch(pattern -> ends(spelling, pattern) || ends(otherSpelling, pattern));
    }

    /** An anchor added to the pattern's text would be swallowed by a quotation or a comment that is left open. */
    private static boolean ends(String text, Pattern pattern) {
        Matcher matcher = pattern.matcher(text).useAnchoringBounds(false).useTransparentBounds(true);
        return IntStream.range(0, text.length())
                .anyMatch(start -> matcher.region(start, text.length()).matches());
    }

    private static List<Pattern> regexes(Configuration configuration, Setting<String> setting) {
        return Lists.parse(configuration, setting, CausalLists::regexes);
    }
}
