package dev.rocprofsys.premain;

/** The entry point of {@code java -jar}. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        if (!Premain.isJavaRecentEnough()) {
            System.err.println("[rocprof-sys] " + Premain.javaTooOld());
            System.exit(1);
        }
        new PrivateLoader(ClassLoader.getSystemClassLoader())
                .loadClass("dev.rocprofsys.cli.Cli")
                .getMethod("main", String[].class)
                .invoke(null, (Object) arguments);
    }
}
