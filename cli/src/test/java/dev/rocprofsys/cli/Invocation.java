package dev.rocprofsys.cli;

import dev.rocprofsys.core.Messages;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/** What a command did in this JVM. */
record Invocation(int status, String stdout, List<String> messages) {
    static Invocation of(String... words) {
        List<String> messages = new ArrayList<>();
        StringWriter stdout = new StringWriter();
        Messages.redirect(messages::add);
        int status = Cli.commandLine(words).setOut(new PrintWriter(stdout)).execute(words);
        return new Invocation(status, stdout.toString(), messages);
    }
}
