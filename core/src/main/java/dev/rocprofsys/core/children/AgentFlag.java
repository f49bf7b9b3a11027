package dev.rocprofsys.core.children;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The {@code -javaagent} flag, and the two places where a child can get it. */
public final class AgentFlag {
    private static final String PREFIX = "-javaagent:";
    private static final String VARIABLE = "JAVA_TOOL_OPTIONS";

    private final String flag;
    private final String quoted;
    private final String jarName;

    /** The {@code jarName} is the one that the user knows, which a plain copy of the jar does not have. */
    public AgentFlag(Path jar, String jarName) {
        this.flag = PREFIX + jar;
        // The JVM joins quoted parts as a shell does, and has no escapes.
        this.quoted = "'" + flag.replace("'", "'\"'\"'") + "'";
        this.jarName = jarName;
    }

    /** Whether the application or the user has asked for the agent already, perhaps with arguments. */
    public boolean isIn(String[] command, Map<String, String> environment) {
        for (String word : command) {
            if (word.startsWith(PREFIX) && namesJar(word)) {
                return true;
            }
        }
        String options = environment.getOrDefault(VARIABLE, "");
        return options.contains(PREFIX) && namesJar(options);
    }

    /** Puts the flag after the word {@code java}, which has that index. */
    public String[] addTo(String[] command, int java) {
        List<String> words = new ArrayList<>(List.of(command));
        words.add(java + 1, flag);
        return words.toArray(new String[0]);
    }

    /** Reaches JVMs at any depth, but each of them then prints "Picked up JAVA_TOOL_OPTIONS" on stderr. */
    public void addTo(Map<String, String> environment) {
        String options = environment.get(VARIABLE);
        environment.put(VARIABLE, options == null ? quoted : options + " " + quoted);
    }

    /** Takes back what an ancestor added, so that each spawn is decided afresh. */
    public void removeFrom(Map<String, String> environment) {
        String options = environment.getOrDefault(VARIABLE, "");
        if (options.equals(quoted)) {
            environment.remove(VARIABLE);
        } else if (options.contains(quoted)) {
            environment.put(VARIABLE, options.replace(" " + quoted, "").replace(quoted, ""));
        }
    }

    private boolean namesJar(String text) {
        return text.contains("/" + jarName) || text.contains(PREFIX + jarName);
    }
}
