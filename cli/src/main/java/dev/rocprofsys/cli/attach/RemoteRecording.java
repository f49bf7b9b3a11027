package dev.rocprofsys.cli.attach;

import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.recording.AttachLink;
import dev.rocprofsys.core.recording.AttachLink.News;
import dev.rocprofsys.core.settings.Assignment;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Prints what the attached agent says, and stops it when the time is up or at Ctrl-C. */
final class RemoteRecording {
    private static final long MAX_STOP_SECONDS = 60;

    private final AttachLink link;
    private final @Nullable Duration duration;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    RemoteRecording(AttachLink link, @Nullable Duration duration) {
        this.link = link;
        this.duration = duration;
    }

    /** Returns once the agent has left. */
    void run(List<Assignment> settings) throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stopOnSignal));
        try {
            send(settings);
            for (News news = link.receiveNews(); news != null; news = link.receiveNews()) {
                switch (news.kind()) {
                    case MESSAGE -> Messages.warn(news.text());
                    case STARTED -> started(news.text());
                    case REFUSED -> throw new IOException(news.text());
                }
            }
            ended.complete(true);
        } finally {
            ended.complete(false);
        }
    }

    private void send(List<Assignment> settings) throws IOException {
        try {
            link.sendSettings(settings);
        } catch (IOException e) {
            // An agent that refuses to record closes the link without reading the settings.
            News refusal = link.receiveNews();
            throw refusal == null ? e : new IOException(refusal.text(), e);
        }
    }

    private void started(String program) {
        if (duration == null) {
            Messages.info("Recording " + program + " until Ctrl-C");
        } else {
            CompletableFuture.delayedExecutor(duration.toNanos(), TimeUnit.NANOSECONDS)
                    .execute(this::stop);
        }
    }

    private void stopOnSignal() {
        if (!ended.isDone()) {
            stop();
            if (ended.completeOnTimeout(false, MAX_STOP_SECONDS, TimeUnit.SECONDS)
                    .join()) {
                // This is how a recording is meant to end.
                Runtime.getRuntime().halt(0);
            }
        }
    }

    private void stop() {
        try {
            link.askToStop();
        } catch (IOException e) {
            // The agent has left already.
        }
    }
}
