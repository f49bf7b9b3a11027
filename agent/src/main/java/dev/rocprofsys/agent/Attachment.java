package dev.rocprofsys.agent;

import dev.rocprofsys.agent.internals.JdkInternals;
import dev.rocprofsys.core.AgentThread;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.Privileged;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.output.Program;
import dev.rocprofsys.core.recording.AttachLink;
import dev.rocprofsys.core.recording.AttachLink.Kind;
import dev.rocprofsys.core.settings.Configuration;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.net.URISyntaxException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A recording of a JVM that runs already, for as long as the {@code attach} command stays connected. */
public final class Attachment extends AgentThread {
    private static final long THREADS_END_MILLIS = 3_000;

    private static final AtomicReference<@Nullable Attachment> CURRENT = new AtomicReference<>();

    /** Only {@link #start}, which the JVM calls on one thread, uses it. */
    private static boolean ownsBridge;

    private final AttachLink link;
    private final Instrumentation instrumentation;
    private @Nullable Session unfinished;

    private Attachment(AttachLink link, Instrumentation instrumentation) {
        super("attachment");
        this.link = link;
        this.instrumentation = instrumentation;
    }

    public static void start(@Nullable String socket, Instrumentation instrumentation) {
        new Privileged<Boolean>() {
            @Override
            public Boolean run() {
                try {
                    startNow(socket, instrumentation);
                } catch (IOException e) {
                    Messages.warn("Not tracing: " + e);
                }
                return true;
            }
        }.call();
    }

    private static void startNow(@Nullable String socket, Instrumentation instrumentation) throws IOException {
        if (socket == null) {
            throw new IOException("attach with: java -jar rocprof-sys.jar attach PID");
        }
        AttachLink link = new AttachLink(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
        Attachment attachment = new Attachment(link, instrumentation);
        if (!ownsBridge && JdkInternals.isBridgeDefined()) {
            refuse(link, "it was started with the agent, which is recording it");
            return;
        }
        if (!ownsBridge) {
            JdkInternals jdk = new JdkInternals(instrumentation);
            jdk.defineBridge();
            jdk.runAfterShutdownHooks(Attachment::finishAtExit);
            ownsBridge = true;
        }
        if (CURRENT.compareAndSet(null, attachment)) {
            attachment.start();
        } else {
            refuse(link, "another attach command is recording it");
        }
    }

    @Override
    public void run() {
        try {
            Messages.redirect(line -> link.tell(Kind.MESSAGE, line));
            record(new Configuration(link.receiveSettings()));
        } catch (IOException e) {
            link.tell(Kind.REFUSED, String.valueOf(e.getMessage()));
        } catch (URISyntaxException | UnmodifiableClassException | RuntimeException | Error e) {
            link.tell(Kind.REFUSED, e.toString());
        } finally {
            CURRENT.set(null);
            close(link);
        }
    }

    private void record(Configuration configuration)
            throws IOException, URISyntaxException, UnmodifiableClassException {
        Messages.setVerbosity(configuration.verbosity());
        Program program = Program.current();
        Session session = new Session(configuration, program, OutputFiles.create(configuration, program), null);
        try {
            synchronized (this) {
                unfinished = session;
                session.attach(instrumentation, Agent.jar());
            }
            link.tell(Kind.STARTED, program.tag());
            link.awaitStop();
        } finally {
            finish();
            session.detach(instrumentation);
            awaitOtherThreads();
        }
    }

    /** The command and the JVM's exit may both ask. The later one waits for the files. */
    private synchronized void finish() {
        Session session = unfinished;
        unfinished = null;
        if (session != null) {
            session.finalizer().run();
        }
    }

    private void awaitOtherThreads() {
        Thread[] threads = new Thread[2 * GROUP.activeCount()];
        int count = GROUP.enumerate(threads);
        for (int i = 0; i < count; i++) {
            if (threads[i] instanceof AgentThread other && other != this) {
                LockSupport.unpark(other);
                other.endsWithin(THREADS_END_MILLIS);
            }
        }
    }

    private static void finishAtExit() {
        Attachment current = CURRENT.get();
        if (current != null) {
            current.finish();
        }
    }

    private static void refuse(AttachLink link, String reason) {
        link.tell(Kind.REFUSED, reason);
        close(link);
    }

    private static void close(AttachLink link) {
        try {
            link.close();
        } catch (IOException e) {
            // There is nobody left to tell.
        }
    }
}
