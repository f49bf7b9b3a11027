package dev.rocprofsys.premain;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.security.AllPermission;
import java.security.CodeSource;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.util.function.UnaryOperator;

/**
 * Loads the agent and its libraries, which the application can neither load nor scan. Its own versions never displace
 * ours, nor ours its.
 */
final class PrivateLoader extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final PrivateFiles files;
    private final ProtectionDomain domain;
    private Object jnaAdapter;

    PrivateLoader(ClassLoader parent) throws IOException, URISyntaxException {
        super(parent);
        CodeSource source = PrivateLoader.class.getProtectionDomain().getCodeSource();
        this.files = new PrivateFiles(new File(source.getLocation().toURI()));
        Permissions permissions = new Permissions();
        permissions.add(new AllPermission());
        this.domain = new ProtectionDomain(source, permissions);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.")) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            // Ours come first, since other agents put their libraries on the boot class path.
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineOrDelegate(name, resolve);
        }
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        try {
            byte[] bytes = files.read(name);
            return bytes == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(bytes);
        } catch (IOException e) {
            return null;
        }
    }

    private Class<?> defineOrDelegate(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes;
        try {
            bytes = files.read(name.replace('.', '/').concat(".class"));
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
        if (bytes == null) {
            return super.loadClass(name, resolve);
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
}
