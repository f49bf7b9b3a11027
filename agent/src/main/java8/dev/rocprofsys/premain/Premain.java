package dev.rocprofsys.premain;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;

/** The entry point. With its loader, it is all of the agent that the application's class path has. */
public final class Premain {
    private static final double JAVA_17 = 61;

    private Premain() {}

    public static void premain(String arguments, Instrumentation instrumentation) {
        if (Double.parseDouble(System.getProperty("java.class.version")) < JAVA_17) {
            standDown("Java 17 or later is needed, and this is " + System.getProperty("java.version"));
            return;
        }
        try {
            PrivateLoader loader = new PrivateLoader(new File(Premain.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI()));
            loader.loadClass("dev.rocprofsys.agent.Agent")
                    .getMethod("start", String.class, Instrumentation.class, File.class)
                    .invoke(null, arguments, instrumentation, loader.file());
        } catch (InvocationTargetException e) {
            standDown(e.getCause().toString());
        } catch (Exception | LinkageError e) {
            // Whatever escapes from premain aborts the JVM.
            standDown(e.toString());
        }
    }

    private static void standDown(String reason) {
        System.err.println("[rocprof-sys] Not tracing: " + reason);
    }
}
