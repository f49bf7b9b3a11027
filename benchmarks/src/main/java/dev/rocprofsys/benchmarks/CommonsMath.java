package dev.rocprofsys.benchmarks;

import dev.rocprofsys.benchmarks.harness.Lab;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** 990 source files for the compilers. */
final class CommonsMath {
    private CommonsMath() {}

    /** Unpacks them into a new folder. */
    static Path sources(Lab lab) throws IOException {
        Path folder = lab.newFolder();
        try (FileSystem zip = FileSystems.newFileSystem(lab.peer("commons-math3-sources.jar"));
                Stream<Path> entries = Files.walk(zip.getPath("org"))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, folder.resolve(entry.toString()));
            }
        }
        return folder;
    }

    static List<String> javacArguments(Lab lab) throws IOException {
        try (Stream<Path> files = Files.walk(sources(lab))) {
            Stream<String> options = Stream.of(
                    "-nowarn",
                    "-proc:none",
                    "-encoding",
                    "UTF-8",
                    "-d",
                    lab.newFolder().toString());
            return Stream.concat(options, files.map(Path::toString).filter(file -> file.endsWith(".java")))
                    .toList();
        }
    }
}
