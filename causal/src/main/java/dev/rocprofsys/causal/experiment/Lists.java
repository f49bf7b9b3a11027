package dev.rocprofsys.causal.experiment;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.settings.Configuration;
import dev.rocprofsys.core.settings.Setting;
import java.util.List;
import java.util.function.Function;

/** Treats a bad list as the registry treats any bad value: one warning, and the default applies. */
final class Lists {
    private Lists() {}

    static <T> List<T> parse(Configuration configuration, Setting<String> setting, Function<String, List<T>> parser) {
        try {
            return parser.apply(configuration.get(setting));
        } catch (IllegalArgumentException e) {
            Messages.warn("Bad value in " + setting.variable() + "=" + configuration.get(setting) + " (from "
                    + configuration.source(setting) + "): " + e.getMessage() + ". Using the default");
            return parser.apply(setting.defaultValue());
        }
    }
}
