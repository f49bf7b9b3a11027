package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import java.io.FileDescriptor;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Reading and writing files. The path is null for a pipe or a standard stream. */
public abstract class FileEvents extends Hook {
    private static final String RANDOM = "java/io/RandomAccessFile.";
    private static final String CHANNEL = "sun/nio/ch/FileChannelImpl.";

    @Before({"java/io/FileInputStream.read(", RANDOM + "read(", CHANNEL + "read("})
    public abstract boolean reading(
            @Advice.FieldValue("path") @Nullable String path, @Advice.FieldValue("fd") FileDescriptor file);

    @After(of = "reading")
    public abstract void read();

    @Before({"java/io/FileOutputStream.write(", RANDOM + "write(", CHANNEL + "write("})
    public abstract boolean writing(@Advice.FieldValue("path") @Nullable String path);

    @Before(CHANNEL + "force(")
    public abstract boolean forcing(@Advice.FieldValue("path") @Nullable String path);

    /** On JDK 17 the second of these is native. */
    @Before(value = "java/nio/MappedByteBuffer.force(", optional = "java/io/FileDescriptor.sync(")
    public final boolean forcingUnnamed() {
        return forcing(null);
    }

    @After(of = {"writing", "forcing", "forcingUnnamed"})
    public abstract void written();
}
