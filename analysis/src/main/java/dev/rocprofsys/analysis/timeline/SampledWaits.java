package dev.rocprofsys.analysis.timeline;

import dev.rocprofsys.core.event.WaitKind;
import dev.rocprofsys.perfetto.read.TraceVisitor.Frame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Traces of the first release have slices only for waits for completion, and show the others in samples of wall time.
 * This turns those samples into summed waits, so that the rest of the analysis reads one form.
 */
final class SampledWaits {
    private static final Pattern SLEEP = Pattern.compile("java\\.lang\\.Thread\\.sleep");
    private static final Pattern PARK = Pattern.compile(
            "jdk\\.internal\\.misc\\.Unsafe\\.park|java\\.lang\\.Object\\.wait|sun\\.nio\\.ch\\.EPoll\\.wait");
    private static final Pattern ACCEPT = Pattern.compile("sun\\.nio\\.ch\\.(Net|NioSocketImpl)\\.accept");
    private static final Pattern LOCK = Pattern.compile(
            "java\\.util\\.concurrent\\.locks\\.\\w+Lock(\\$\\w+)?\\.(lock|tryLock|acquire(Read|Write))");
    private static final Pattern FILE =
            Pattern.compile("java\\.io\\.(File(In|Out)putStream|RandomAccessFile)\\.(read|write)"
                    + "|java\\.io\\.FileDescriptor\\.sync|sun\\.nio\\.ch\\.\\w*File\\w+\\.(p?readv?|p?writev?|force)0");
    private static final Pattern SOCKET = Pattern.compile(
            "java\\.net\\.Inet\\w+\\.lookup|sun\\.nio\\.ch\\.(Net\\.(poll|connect)|\\w+\\.(readv?|writev?)0)");
    private static final Pattern MONITOR = Pattern.compile("ObjectMonitor::[eE]nter");
    private static final Pattern IDLE =
            Pattern.compile("java\\.util\\.concurrent\\.(ThreadPoolExecutor\\.getTask|ForkJoinPool\\.awaitWork)");

    private SampledWaits() {}

    static void addTo(Track thread, Slices slices, WaitSites sites) {
        Map<CallStack, Optional<WaitKind>> kinds = new HashMap<>();
        for (Samples.Sample sample : thread.samples(Samples.Source.WALL).all()) {
            int slice = slices.at(thread, sample.time());
            kinds.computeIfAbsent(sample.stack(), stack -> Optional.ofNullable(kindOf(stack)))
                    .filter(kind -> !slices.is(slice, Role.WAIT))
                    .ifPresent(kind -> {
                        int site = sites.numberOf(new WaitSite(kind, kind.sliceName(), "", sample.stack(), false));
                        long from = sample.time() - sample.weight() / 2;
                        thread.log(sites).addWaits(from, from + sample.weight(), sample.weight(), 1, site, 0);
                    });
        }
    }

    private static @Nullable WaitKind kindOf(CallStack stack) {
        String method = stack.method().function();
        if (stack.calls(IDLE)) {
            return null;
        } else if (SLEEP.matcher(method).lookingAt()) {
            return WaitKind.SLEEP;
        } else if (stack.calls(ACCEPT)) {
            return WaitKind.SOCKET_ACCEPT;
        } else if (FILE.matcher(method).lookingAt()) {
            return WaitKind.FILE_READ;
        } else if (SOCKET.matcher(method).lookingAt()) {
            return WaitKind.SOCKET_READ;
        } else if (PARK.matcher(method).lookingAt()) {
            return stack.calls(LOCK) ? WaitKind.LOCK : WaitKind.PARK;
        }
        return stack.calls(MONITOR) || waitsInStrippedJvm(stack.nativeFrames()) ? WaitKind.MONITOR : null;
    }

    /** Without the JVM's symbols, a monitor shows only as a wait on a condition, straight below Java code. */
    private static boolean waitsInStrippedJvm(List<Frame> frames) {
        return frames.size() > 1
                && frames.get(0).function().equals("libjvm.so")
                && frames.get(1).function().startsWith("pthread_cond_");
    }
}
