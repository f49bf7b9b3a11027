package dev.rocprofsys.cli.flags;

import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Reads {@code -PTD} as three flags. Each may have a value, so picocli would take {@code TD} as the value of {@code -P}. */
record Clusters(String letters) implements IParameterPreprocessor {
    @Override
    public boolean preprocess(Stack<String> words, CommandSpec command, ArgSpec argument, Map<String, Object> info) {
        // The next word is on top, at the end. A first word that is no flag starts the user's command.
        boolean hasFlags = !words.isEmpty() && words.peek().startsWith("-");
        for (int i = words.size() - 1; hasFlags && i >= 0 && !words.get(i).equals("--"); i--) {
            if (words.get(i).matches("-[" + letters + "]{2,}")) {
                for (char letter : words.remove(i).substring(1).toCharArray()) {
                    words.add(i, "-" + letter);
                }
            }
        }
        return false;
    }
}
