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
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A step of the build: {@code java Pack.java FOLDER JAR...} fills the folder with what the jar is to hold. */
class Pack {
    private static final String VISIBLE = "dev/rocprofsys/premain/";

    /** As in {@code PrivateFiles}, which describes the layout. */
    private static final int SLOTS = 1 << 13;

    private static final String OUT_OF_LINE = "Ldev/rocprofsys/core/OutOfLine;";

    /** HotSpot's {@code FreqInlineSize}. */
    private static final int LARGEST_INLINED = 325;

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
                        hidden.put(entry.getName(), isOurClass(entry.getName()) ? padded(bytes) : bytes);
                    }
                }
            }
        }
        write(folder.resolve(VISIBLE + "private.bin"), pack(hidden));
    }

    private static boolean isOurClass(String name) {
        return name.startsWith("dev/rocprofsys/") && name.endsWith(".class");
    }

    /** Makes the methods that are annotated with {@code OutOfLine} too long to inline. */
    private static byte[] padded(byte[] classFile) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, 0);
        boolean changed = false;
        for (MethodNode method : type.methods) {
            if (method.invisibleAnnotations != null
                    && method.invisibleAnnotations.stream().anyMatch(each -> each.desc.equals(OUT_OF_LINE))) {
                // Nothing leads here, but the verifier still wants a frame, and an end.
                method.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
                for (int i = 0; i < LARGEST_INLINED; i++) {
                    method.visitInsn(Opcodes.NOP);
                }
                method.visitInsn(Opcodes.ATHROW);
                method.maxStack = Math.max(method.maxStack, 1);
                changed = true;
            }
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return changed ? writer.toByteArray() : classFile;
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
