package dev.rocprofsys.core.settings;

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

    private final Map<String, Object> values = new HashMap<>();
    private final Map<String, String> sources = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();

    /** Later assignments win. */
    public Configuration(List<Assignment> assignments) {
        for (Assignment assignment : assignments) {
            Setting<?> setting = Settings.named(assignment.name());
            if (setting != null) {
                assign(setting, assignment);
            } else {
                warnOfUnimplemented(assignment);
            }
        }
        warnOfMistypedCategories(Settings.ENABLE_CATEGORIES);
        warnOfMistypedCategories(Settings.DISABLE_CATEGORIES);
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

    private <T> void assign(Setting<T> setting, Assignment assignment) {
        values.remove(setting.name());
        sources.remove(setting.name());
        try {
            values.put(setting.name(), setting.type().parse(assignment.value()));
            sources.put(setting.name(), assignment.source());
        } catch (IllegalArgumentException e) {
            warnings.add("Bad value in " + assignment.describe() + ": " + e.getMessage() + ". Using " + text(setting));
        }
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
