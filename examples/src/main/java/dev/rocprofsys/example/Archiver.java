package dev.rocprofsys.example;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** A second program, which the first runs as a child. It compresses its input, and prints the size. */
public final class Archiver {
    private Archiver() {}

    public static void main(String[] args) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(compressed)) {
            System.in.transferTo(gzip);
        }
        System.out.print(compressed.size());
    }

    static long compressInChildProcess(String text) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Archiver.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (OutputStream input = child.getOutputStream()) {
            input.write(text.getBytes(StandardCharsets.UTF_8));
        }
        String size = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (child.waitFor() != 0) {
            throw new IOException("the archiver exited with " + child.exitValue());
        }
        return Long.parseLong(size);
    }
}
