package dev.rocprofsys.applications;

import java.io.IOException;
import java.util.spi.ToolProvider;

/** The JDK's compiler, with its own arguments. */
public final class Javac {
    private Javac() {}

    public static void main(String[] args) throws IOException {
        int status = ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, args);
        Footprint.print();
        System.exit(status);
    }
}
