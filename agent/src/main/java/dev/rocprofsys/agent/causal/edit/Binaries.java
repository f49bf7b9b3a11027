package dev.rocprofsys.agent.causal.edit;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Tells the application's own code from its libraries: it is in the jar of the main class, or in no jar of its own. */
final class Binaries {
    /** A class, or a module with or without its class. */
    private final String main;

    private volatile @Nullable String mainPath;

    /** The command is what the launcher was told to run. */
    Binaries(String command) {
        main = new File(command).isFile() ? mainClassOf(command) : command;
    }

    /** Null for a generated class. */
    static @Nullable String pathOf(@Nullable ProtectionDomain domain) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        URL location = source == null ? null : source.getLocation();
        return location == null ? null : location.toString().replace("%20", " ");
    }

    /** The main class loads before the others in its jar. */
    boolean isMain(String className, Module module, String path) {
        if (className.equals(main.replace('/', '.')) || main.split("/", 2)[0].equals(module.getName())) {
            mainPath = path;
        }
        // Spring Boot and servlet containers keep an application's classes in BOOT-INF and WEB-INF.
        return path.equals(mainPath)
                || !(path.contains(".jar") || path.startsWith("jrt:"))
                || path.contains("-INF/classes");
    }

    private static String mainClassOf(String archive) {
        try (JarFile jar = new JarFile(archive)) {
            Manifest manifest = Objects.requireNonNullElse(jar.getManifest(), new Manifest());
            return Objects.requireNonNullElse(manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS), "")
                    .strip();
        } catch (IOException notAnArchive) {
            // A source file, or one that happens to be named like the main class.
            return archive;
        }
    }
}
