package dev.rocprofsys.cli.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code java} command runs.
 *
 * @param command the jar, main class or module, then its arguments
 * @param isJar whether that is a jar, which is then the whole class path
 */
record JavaArguments(List<String> command, boolean isJar, String classPath, String modulePath) {
    private static final Set<String> WITH_OTHER_VALUE = Set.of(
            "--add-modules",
            "--add-opens",
            "--add-exports",
            "--add-reads",
            "--patch-module",
            "--limit-modules",
            "--upgrade-module-path",
            "--enable-native-access",
            "--source");

    static boolean isJava(String word) {
        return new File(word).getName().equals("java");
    }

    /** Looks behind such commands as {@code env} and {@code mpirun}. Null if the words show no Java program. */
    static @Nullable JavaArguments in(List<String> words) {
        for (int i = 0; i < words.size(); i++) {
            if (isJava(words.get(i))) {
                return parse(new ArrayDeque<>(words.subList(i + 1, words.size())));
            }
        }
        return null;
    }

    private static @Nullable JavaArguments parse(Deque<String> words) {
        String classPath = System.getenv().getOrDefault("CLASSPATH", ".");
        String modulePath = "";
        boolean isJar = false;
        while (!words.isEmpty()) {
            String word = words.pop();
            String[] flag = word.startsWith("--") ? word.split("=", 2) : new String[] {word};
            if (flag.length == 2) {
                words.push(flag[1]);
            }
            if (word.startsWith("@")) {
                prepend(wordsInFile(word.substring(1)), words);
            } else if (!word.startsWith("-")) {
                words.push(word);
                isJar |= word.endsWith(".jar");
                return new JavaArguments(List.copyOf(words), isJar, isJar ? word : classPath, modulePath);
            } else if (!words.isEmpty()) {
                switch (flag[0]) {
                    case "-jar" -> isJar = true;
                    case "-cp", "-classpath", "--class-path" -> classPath = words.pop();
                    case "-p", "--module-path" -> modulePath = words.pop();
                    case "--module" -> {}
                    default -> {
                        if (flag.length == 2 || WITH_OTHER_VALUE.contains(word)) {
                            words.pop();
                        }
                    }
                }
            }
        }
        return null;
    }

    private static void prepend(List<String> first, Deque<String> words) {
        for (int i = first.size() - 1; i >= 0; i--) {
            words.push(first.get(i));
        }
    }

    /** Only a regular file is read: a pipe would be empty by the time that {@code java} wants it. */
    private static List<String> wordsInFile(String name) {
        List<String> words = new ArrayList<>();
        try {
            String text = new File(name).isFile() ? Files.readString(Path.of(name)) : "";
            Pattern.compile("#.*|(?:\"[^\"]*+\"|'[^']*+'|[^\\s\"']++)++")
                    .matcher(text)
                    .results()
                    .map(word -> word.group().replaceAll("\"([^\"]*+)\"|'([^']*+)'", "$1$2"))
                    .filter(word -> !word.startsWith("#") && !word.startsWith("@"))
                    .forEach(words::add);
        } catch (IOException | InvalidPathException unreadable) {
            // The JVM will say so.
        }
        return words;
    }
}
