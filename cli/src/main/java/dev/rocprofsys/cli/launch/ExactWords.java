package dev.rocprofsys.cli.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Passes on words that the JVM could not decode, as it cannot any but ASCII in a container without a locale.
 * ProcessBuilder would make question marks of them, so a shell rebuilds them from the bytes that the kernel has kept.
 */
final class ExactWords {
    private static final char UNDECODED = '\uFFFD';

    private ExactWords() {}

    static List<String> of(List<String> command) throws IOException {
        if (String.join(" ", command).indexOf(UNDECODED) < 0) {
            return command;
        }
        String line = Files.readString(Path.of("/proc/self/cmdline"), ISO_8859_1);
        List<String> raw = List.of(line.substring(0, line.length() - 1).split("\0", -1));
        StringBuilder script = new StringBuilder("exec");
        // The command's words are the last of the launcher's own, apart from the agent's flag.
        int next = raw.size() - 1;
        for (int i = command.size() - 1; i >= 0; i--) {
            String word = command.get(i);
            boolean isOwn = next > 0 && asciiOf(raw.get(next)).equals(asciiOf(word));
            if (!isOwn && word.indexOf(UNDECODED) >= 0) {
                throw new IOException("Cannot pass on " + word + " in this locale; set LC_ALL=C.UTF-8");
            }
            script.insert("exec".length(), " '" + (isOwn ? raw.get(next--) : word).replace("'", "'\"'\"'") + "'");
        }
        return List.of("/bin/sh", "-c", "eval \"$(printf \"$1\")\"", "sh", forPrintf(script));
    }

    private static String asciiOf(String word) {
        return word.replaceAll("\\P{ASCII}", "");
    }

    private static String forPrintf(CharSequence bytes) {
        StringBuilder format = new StringBuilder();
        bytes.chars().forEach(b -> format.append(b > 127 || b == '%' || b == '\\' ? "\\%03o".formatted(b) : (char) b));
        return format.toString();
    }
}
