package dev.rocprofsys.agent.probe;

import dev.rocprofsys.core.event.Name;
import dev.rocprofsys.core.output.Secrets;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A child's command as the trace shows it, with its secrets masked. */
final class ChildCommand {
    private final List<String> words;

    ChildCommand(List<String> command) {
        List<String> copy = new ArrayList<>();
        for (Object word : command.toArray()) {
            // A null is the application's mistake, and the JDK is about to say so.
            String text = word instanceof String string ? string : "null";
            copy.add(text.substring(0, Math.min(text.length(), Name.MAX_LENGTH)));
        }
        words = Secrets.mask(copy);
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
