package dev.rocprofsys.agent.weave;

import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.settings.Environment;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Woven classes from earlier runs, in one file for each agent build, JDK and choice of probes. Their bytes become part of {@code
 * java.base}, so the folder is used only if it is this user's alone. Any trouble with it just means weaving again.
 */
final class WovenCache {
    /** The jar's directory is at its end, and has a checksum of every entry. */
    private static final int FINGERPRINT_BYTES = 1 << 14;

    /** Another agent may hand us different bytes in each run. */
    private static final int MAX_ENTRIES = 512;

    private static final long MAX_AGE_MILLIS = 30L * 24 * 60 * 60 * 1000;

    private static final String CLASS_NAMES = "classes with sites";

    private final @Nullable Path file;
    private final Map<String, byte[]> entries = new ConcurrentHashMap<>();

    WovenCache(@Nullable Path file) {
        this.file = file;
        try {
            if (file != null && OutputFiles.isPrivate(Objects.requireNonNull(file.getParent()))) {
                read(file);
            }
        } catch (IOException | UnsupportedOperationException unusable) {
            entries.clear();
        }
    }

    static WovenCache of(File agentJar, String probes) throws IOException {
        File folder = new File(Environment.variables().getOrDefault("XDG_CACHE_HOME", ""));
        if (!folder.isAbsolute()) {
            folder = new File(Environment.variables().getOrDefault("HOME", System.getProperty("user.home")), ".cache");
        }
        String variant = System.getProperty("java.home") + System.getProperty("java.vm.version") + probes;
        String name = "rocprof-sys/woven-" + fingerprint(agentJar) + "-" + Integer.toHexString(variant.hashCode());
        return new WovenCache(folder.isAbsolute() ? new File(folder, name).toPath() : null);
    }

    byte @Nullable [] get(String type, byte[] original) {
        return entries.get(key(type, original));
    }

    void put(String type, byte[] original, byte[] woven) {
        entries.put(key(type, original), woven);
    }

    /** The classes that have sites, if all of the JDK's are here. Knowing them spares a run the table of sites. */
    @Nullable
    List<String> classNames() {
        byte[] names = entries.get(CLASS_NAMES);
        return names == null ? null : List.of(new String(names, StandardCharsets.UTF_8).split(" ", -1));
    }

    void setClassNames(List<String> names) {
        entries.put(CLASS_NAMES, String.join(" ", names).getBytes(StandardCharsets.UTF_8));
    }

    void save() {
        if (file == null || entries.size() > MAX_ENTRIES) {
            return;
        }
        Path folder = Objects.requireNonNull(file.getParent());
        Path draft = folder.resolve(file.getFileName() + "." + System.nanoTime());
        try {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            if (OutputFiles.isPrivate(folder)) {
                deleteOldFiles(folder);
                write(draft);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException | UnsupportedOperationException unusable) {
            draft.toFile().delete();
        }
    }

    private void read(Path source) throws IOException {
        byte[] bytes;
        try (InputStream in = new FileInputStream(source.toFile())) {
            bytes = in.readAllBytes();
        }
        int length = bytes.length - Long.BYTES;
        if (length < 0 || ByteBuffer.wrap(bytes).getLong(length) != checksum(bytes, length)) {
            return;
        }
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes, 0, length));
        while (in.available() > 0) {
            entries.put(in.readUTF(), in.readNBytes(in.readInt()));
        }
    }

    private void write(Path target) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            out.writeUTF(entry.getKey());
            out.writeInt(entry.getValue().length);
            out.write(entry.getValue());
        }
        out.writeLong(checksum(bytes.toByteArray(), bytes.size()));
        try (OutputStream destination = new FileOutputStream(target.toFile())) {
            bytes.writeTo(destination);
        }
    }

    private static void deleteOldFiles(Path folder) {
        for (File old : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            if (old.getName().startsWith("woven-")
                    && old.lastModified() < System.currentTimeMillis() - MAX_AGE_MILLIS) {
                old.delete();
            }
        }
    }

    private static String fingerprint(File jar) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(jar, "r")) {
            byte[] tail = new byte[(int) Math.min(in.length(), FINGERPRINT_BYTES)];
            in.seek(in.length() - tail.length);
            in.readFully(tail);
            return Long.toHexString(checksum(tail, tail.length));
        }
    }

    private static String key(String type, byte[] original) {
        return type + " " + original.length + " " + checksum(original, original.length);
    }

    private static long checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return crc.getValue();
    }
}
