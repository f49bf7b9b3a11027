package dev.rocprofsys.causal.store;

import dev.rocprofsys.causal.results.Location;
import dev.rocprofsys.causal.results.Results;
import dev.rocprofsys.core.Messages;
import dev.rocprofsys.core.output.OutputFiles;
import dev.rocprofsys.core.secrets.UrlSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** One run's way into the files that runs share. */
public final class Store {
    private final ResultFiles files;
    private final CozFile coz;
    private final JsonFile json;
    private final long epochOfNanoTime = ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - System.nanoTime();
    private long firstStart;
    private long runtime;

    /** The files are tried at once, so that a bad path shows early. */
    public Store(ResultFiles files, boolean reset) throws IOException {
        this.files = files;
        if (reset) {
            for (Path file : List.of(files.coz(), files.json(), files.text())) {
                Files.deleteIfExists(file);
            }
        }
        OutputFiles.createNew(files.coz());
        long startup = sinceEpoch(System.nanoTime());
        coz = new CozFile(files.coz(), startup);
        json = new JsonFile(files.json(), startup);
    }

    public ResultFiles files() {
        return files;
    }

    public long sinceEpoch(long nanoTime) {
        return epochOfNanoTime + nanoTime;
    }

    /** The samples are those of the whole run so far. */
    public void add(Outcome outcome, Map<Location, Long> samples) throws IOException {
        firstStart = firstStart == 0 ? outcome.start() : firstStart;
        runtime = outcome.start() + outcome.elapsed() - firstStart;
        coz.add(outcome);
        json.add(outcome, runtime, samples);
    }

    public void finish(Map<Location, Long> samples) throws IOException {
        coz.finish(runtime, samples);
    }

    /** The results of this run and of all earlier ones. */
    public Results results() throws IOException {
        return Results.read(files.coz());
    }

    static String shareable(String name) {
        return Messages.oneLine(UrlSecrets.mask(name));
    }
}
