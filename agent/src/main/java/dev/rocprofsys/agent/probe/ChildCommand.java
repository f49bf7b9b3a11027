package dev.rocprofsys.agent.probe;

import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.secrets.Secrets;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A child's command as the trace shows it: its program, and only on request its arguments, which are then masked. */
final class ChildCommand {
    private final List<String> words;

    ChildCommand(List<String> command, boolean withArguments) {
        List<String> copy = new ArrayList<>();
        for (Object word : command.toArray()) {
            // A null is the application's mistake, and the JDK is about to say so.
            String text = word instanceof String string ? string : "null";
            copy.add(text.substring(0, Math.min(text.length(), Name.MAX_LENGTH)));
        }
        words = withArguments || copy.isEmpty() ? Secrets.mask(copy) : List.of(withoutArguments(copy.get(0)));
    }

    String program() {
        String path = words.isEmpty() ? "" : words.get(0);
        return path.substring(path.lastIndexOf(File.separatorChar) + 1);
    }

    /** Quoted as for a shell, so that one can tell where each word ends. */
    String text() {
        StringJoiner text = new StringJoiner(" ");
        for (String word : words) {
            text.add(isPlain(word) ? word : "'" + word.replace("'", "'\\''") + "'");
        }
        return text.toString();
    }

    /** Programs often pass a whole command line, or {@code NAME=value}, as the first word by mistake. */
    private static String withoutArguments(String program) {
        for (int i = 0; i < program.length(); i++) {
            if (Character.isWhitespace(program.charAt(i)) || program.charAt(i) == '=') {
                return new File(program).isFile() ? program : program.substring(0, i);
            }
        }
        return program;
    }

    private static boolean isPlain(String word) {
        String unmasked = word.replace(Secrets.MASK, "_");
        for (int i = 0; i < unmasked.length(); i++) {
            if (!Character.isLetterOrDigit(unmasked.charAt(i)) && "_-+=/.,:@%".indexOf(unmasked.charAt(i)) < 0) {
                return false;
            }
        }
        return !word.isEmpty();
    }
}
