package dev.rocprofsys.applications;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.launch.Framework;

/**
 * Felix, whose bundles get nothing but {@code java.*} from the JVM's loaders. It starts a bundle, updates it and stops.
 * The argument is the jar of Commons Lang, which is a bundle too.
 */
public final class FelixFramework {
    private static final String ACTIVATOR = "dev/rocprofsys/applications/bundle/Activator.class";
    private static final String MANIFEST = """
            Manifest-Version: 1.0
            Bundle-ManifestVersion: 2
            Bundle-SymbolicName: greeter
            Bundle-Activator: dev.rocprofsys.applications.bundle.Activator
            Import-Package: org.osgi.framework,org.apache.commons.lang3
            """;

    private FelixFramework() {}

    public static void main(String[] args) throws Exception {
        Framework felix = new FrameworkFactory()
                .newFramework(Map.of(
                        "org.osgi.framework.bootdelegation", "",
                        "felix.bootdelegation.implicit", "false",
                        "org.osgi.framework.storage.clean", "onFirstInit"));
        felix.start();
        BundleContext context = felix.getBundleContext();
        context.installBundle(Path.of(args[0]).toUri().toString()).start();
        Bundle greeter = context.installBundle("greeter", greeter());
        greeter.start();
        greeter.update(greeter());
        felix.stop();
        System.out.println("stopped with event " + felix.waitForStop(0).getType());
    }

    private static InputStream greeter() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Manifest manifest = new Manifest(new ByteArrayInputStream(MANIFEST.getBytes(StandardCharsets.UTF_8)));
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest);
                InputStream activator = ClassLoader.getSystemResourceAsStream(ACTIVATOR)) {
            jar.putNextEntry(new JarEntry(ACTIVATOR));
            activator.transferTo(jar);
        }
        return new ByteArrayInputStream(bytes.toByteArray());
    }
}
