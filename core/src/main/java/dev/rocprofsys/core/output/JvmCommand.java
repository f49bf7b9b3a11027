package dev.rocprofsys.core.output;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Picks the words of a JVM's command line that cannot hold a secret. No list of secret words could be complete. */
final class JvmCommand {
    /** The launcher's flags whose value is the next word. */
    private static final Set<String> BEFORE_A_VALUE = Set.of(
            "-cp",
            "-classpath",
            "--class-path",
            "-p",
            "--module-path",
            "--upgrade-module-path",
            "--add-modules",
            "--limit-modules",
            "--add-opens",
            "--add-exports",
            "--add-reads",
            "--patch-module",
            "--enable-native-access",
            "--source");

    private static final Set<String> SWITCH_POSITIONS = Set.of("on", "off", "auto", "all", "none", "true", "false");

    private JvmCommand() {}

    /** The launcher, the {@code -X} flags that hold a size or a switch, the names of properties, and the program. */
    static List<String> withoutArguments(List<String> jvmCommand, String main) {
        List<String> kept = new ArrayList<>();
        if (jvmCommand.size() > 1) {
            kept.add(jvmCommand.get(0));
        }
        int mainIndex = jvmCommand.indexOf(main);
        for (int i = 1; i < jvmCommand.size(); i++) {
            String word = jvmCommand.get(i);
            if (word.startsWith("-D")) {
                kept.add(word.contains("=") ? word.substring(0, word.indexOf('=')) : word);
            } else if (word.equals("-jar") || (word.startsWith("-X") && holdsSizeOrSwitch(word))) {
                kept.add(word);
            } else if (BEFORE_A_VALUE.contains(word)) {
                i++;
            } else if (mayNameTheProgram(word, mainIndex > i)) {
                // The program's own arguments follow, and may look like the JVM's flags.
                break;
            }
        }
        kept.add(main);
        return kept;
    }

    private static boolean mayNameTheProgram(String word, boolean mainComesLater) {
        return word.startsWith("@") ? !mainComesLater : !word.startsWith("-") || word.startsWith("--module=");
    }

    private static boolean holdsSizeOrSwitch(String flag) {
        if (flag.startsWith("-XX:") && !flag.contains("=")) {
            return flag.startsWith("-XX:+") || flag.startsWith("-XX:-");
        }
        int valueStart = flag.startsWith("-XX:") ? flag.indexOf('=') : 2;
        while (valueStart < flag.length() && Character.isLetter(flag.charAt(valueStart))) {
            valueStart++;
        }
        String value = flag.substring(valueStart);
        value = value.startsWith("=") || value.startsWith(":") ? value.substring(1) : value;
        return value.isEmpty() || SWITCH_POSITIONS.contains(value) || isSize(value);
    }

    /** Digits, perhaps with a point and a unit: {@code 4}, {@code 75.0}, {@code 512m}. */
    private static boolean isSize(String value) {
        for (int i = 0; i < value.length(); i++) {
            boolean isUnit = i > 0 && i == value.length() - 1 && "kKmMgGtT".indexOf(value.charAt(i)) >= 0;
            if (!isUnit && "0123456789.".indexOf(value.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }
}
