package dev.rocprofsys.premain;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Loads the agent and its libraries. The jar stores {@code a/B.class} as {@code private/a/B.class.bin}, so the
 * application can neither load nor scan them. Its own versions never displace ours, nor ours its.
 */
final class PrivateLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final ZipFile jar;
    private final ProtectionDomain domain;
    private Object jnaAdapter;

    PrivateLoader(CodeSource source) throws IOException, URISyntaxException {
        super(null);

        this.jar = new ZipFile(new File(source.getLocation().toURI()));
        Permissions permissions = new Permissions();
        permissions.add(new AllPermission());
        this.domain = new ProtectionDomain(source, permissions);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // Ours come first, since other agents put their libraries on the boot class path.
        ZipEntry entry = name.startsWith("java.") ? null : entry(name.replace('.', '/') + ".class");
        if (entry == null) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name, entry);
        }
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        ZipEntry entry = entry(name);
        try {
            return entry == null ? super.getResourceAsStream(name) : jar.getInputStream(entry);
        } catch (IOException e) {
            return null;
        }
    }

    private Class<?> define(String name, ZipEntry entry) throws ClassNotFoundException {
        byte[] bytes = new byte[(int) entry.getSize()];
        try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
            in.readFully(bytes);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
        if (name.startsWith("com.sun.jna.")) {
            bytes = jnaAdapter().apply(bytes);
        }
        return defineClass(name, bytes, 0, bytes.length, domain);
    }

    @SuppressWarnings("unchecked") // This class is compiled for Java 8, and so cannot name the adapter's type.
    private synchronized UnaryOperator<byte[]> jnaAdapter() throws ClassNotFoundException {
        if (jnaAdapter == null) {
            try {
                jnaAdapter = loadClass("dev.rocprofsys.agent.jna.JnaAdapter")
                        .getConstructor()
                        .newInstance();
            } catch (ReflectiveOperationException e) {
                throw new ClassNotFoundException("JNA", e);
            }
        }
        return (UnaryOperator<byte[]>) jnaAdapter;
    }

    private ZipEntry entry(String name) {
        return jar.getEntry("private/".concat(name).concat(".bin"));
    }
}
