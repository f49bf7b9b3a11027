package dev.rocprofsys.cli.launch;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** The jars and folders that a {@code java} command would load classes from. */
final class ClassPath {
    /** No class comes near this, but an entry of a damaged jar may have no end. */
    private static final int MAX_CLASS_BYTES = 64 << 20;

    private final Set<Path> entries = new LinkedHashSet<>();

    private ClassPath() {}

    static ClassPath of(JavaArguments java) throws IOException {
        ClassPath path = new ClassPath();
        if (java.isJar()) {
            path.add(Path.of(java.classPath()).toRealPath());
        } else if (!java.command().get(0).contains("/") || !java.classPath().equals(".")) {
            for (String entry : java.classPath().split(File.pathSeparator, -1)) {
                path.addEntry(entry);
            }
        }
        if (!java.modulePath().isEmpty()) {
            for (String entry : java.modulePath().split(File.pathSeparator, -1)) {
                path.add(Path.of(entry));
                path.addJarsIn(Path.of(entry));
            }
        }
        return path;
    }

    /** Null for a source file, or a module whose main class is not spelt out. */
    static @Nullable String mainClassOf(JavaArguments java) throws IOException {
        String main = java.command().get(0);
        if (java.isJar()) {
            Attributes manifest = manifestOf(Path.of(main));
            // Spring Boot's main class is its own loader.
            String start = manifest.getValue("Start-Class");
            return start != null ? start : manifest.getValue(Attributes.Name.MAIN_CLASS);
        }
        boolean unnamed = main.endsWith(".java") || (!java.modulePath().isEmpty() && !main.contains("/"));
        return unnamed ? null : main.substring(main.indexOf('/') + 1);
    }

    /** Gives the place and bytes of each class file, in the order of the search. Jars within jars count too. */
    void forEachClass(BiConsumer<String, byte[]> action) throws IOException {
        for (Path entry : entries) {
            if (Files.isDirectory(entry)) {
                readFolder(entry, action);
            } else {
                readJar(entry, action);
            }
        }
    }

    private void addEntry(String entry) throws IOException {
        if (new File(entry).getName().equals("*")) {
            addJarsIn(Path.of(entry.substring(0, entry.length() - 1)));
        } else {
            add(Path.of(entry));
        }
    }

    private void addJarsIn(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path jar :
                        files.filter(file -> isJar(file.toString())).sorted().toList()) {
                    add(jar);
                }
            }
        }
    }

    /** As the JVM does, this passes over what does not exist. */
    private void add(Path entry) throws IOException {
        if (Files.exists(entry) && entries.add(entry.toRealPath()) && Files.isRegularFile(entry)) {
            String urls = Objects.requireNonNullElse(manifestOf(entry).getValue(Attributes.Name.CLASS_PATH), "");
            for (String url : urls.split(" ", -1)) {
                if (!url.isEmpty()) {
                    String name = url.replaceFirst("^file:", "")
                            .replaceAll("%(?!\\p{XDigit}{2})", "%25")
                            .replace("+", "%2B");
                    add(entry.toRealPath().resolveSibling(URLDecoder.decode(name, StandardCharsets.UTF_8)));
                }
            }
        }
    }

    private static Attributes manifestOf(Path file) throws IOException {
        try (JarFile jar = new JarFile(file.toFile())) {
            Manifest manifest = jar.getManifest();
            return manifest == null ? new Attributes() : manifest.getMainAttributes();
        } catch (ZipException e) {
            throw new IOException(file + " is not a jar: " + e.getMessage(), e);
        }
    }

    private static void readFolder(Path folder, BiConsumer<String, byte[]> action) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class") && Files.isRegularFile(path))
                    .toList()) {
                try (InputStream in = Files.newInputStream(file)) {
                    action.accept(file.toString(), in.readNBytes(MAX_CLASS_BYTES));
                }
            }
        }
    }

    private static void readJar(Path file, BiConsumer<String, byte[]> action) throws IOException {
        try (JarFile jar = new JarFile(file.toFile(), false, JarFile.OPEN_READ, Runtime.version())) {
            for (JarEntry entry : jar.versionedStream().toList()) {
                String place = file + "!/" + entry.getName();
                try (InputStream in = jar.getInputStream(entry)) {
                    if (place.endsWith(".class")) {
                        action.accept(place, in.readNBytes(MAX_CLASS_BYTES));
                    } else if (isJar(place)) {
                        readInnerJar(place, new ZipInputStream(in), action);
                    }
                }
            }
        }
    }

    private static void readInnerJar(String place, ZipInputStream jar, BiConsumer<String, byte[]> action)
            throws IOException {
        for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
            if (entry.getName().endsWith(".class")) {
                action.accept(place + "!/" + entry.getName(), jar.readNBytes(MAX_CLASS_BYTES));
            }
        }
    }

    private static boolean isJar(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".jar");
    }
}
