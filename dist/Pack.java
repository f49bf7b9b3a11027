import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A step of the build: {@code java Pack.java FOLDER JAR...} fills the folder with what the jar is to hold. */
class Pack {
    private static final String VISIBLE = "dev/rocprofsys/premain/";

    /** As in {@code PrivateFiles}, which describes the layout. */
    private static final int SLOTS = 1 << 13;

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        Map<String, byte[]> hidden = new TreeMap<>();
        for (int i = 1; i < args.length; i++) {
            try (ZipFile jar = new ZipFile(new File(args[i]))) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    if (entry.isDirectory()) {
                        continue;
                    }
                    byte[] bytes = jar.getInputStream(entry).readAllBytes();
                    if (entry.getName().startsWith(VISIBLE)) {
                        write(folder.resolve(entry.getName()), bytes);
                    } else {
                        hidden.put(entry.getName(), bytes);
                    }
                }
            }
        }
        write(folder.resolve(VISIBLE + "private.bin"), pack(hidden));
    }

    private static byte[] pack(Map<String, byte[]> files) throws IOException {
        if (files.size() > SLOTS * 3 / 4) {
            throw new IOException(files.size() + " files need more slots");
        }
        int[] table = new int[SLOTS];
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(new byte[SLOTS * Integer.BYTES]);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            int slot = file.getKey().hashCode() & (SLOTS - 1);
            while (table[slot] != 0) {
                slot = (slot + 1) & (SLOTS - 1);
            }
            table[slot] = out.size();
            out.writeInt(file.getKey().length());
            out.writeInt(file.getValue().length);
            out.writeBytes(file.getKey());
            out.write(file.getValue());
        }
        ByteBuffer result = ByteBuffer.wrap(bytes.toByteArray());
        result.asIntBuffer().put(table);
        return result.array();
    }

    private static void write(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, bytes);
    }
}
