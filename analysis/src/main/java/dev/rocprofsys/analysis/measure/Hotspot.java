package dev.rocprofsys.analysis.measure;

import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.timeline.Samples;
import dev.rocprofsys.analysis.timeline.Timeline;
import dev.rocprofsys.analysis.timeline.Track;
import java.util.List;
import java.util.stream.Stream;

/** The CPU time of a method itself, with the native code that it calls. Samples without Java go by their thread. */
public record Hotspot(String name, long ns, long samples) {
    public static final String COMPILER = "(JIT compiler)";

    /** The hottest first. */
    public static List<Hotspot> all(Timeline timeline) {
        Tally<String> time = new Tally<>();
        Tally<String> samples = new Tally<>();
        for (Track track : timeline.tracks()) {
            for (Samples.Sample sample : track.samples(Samples.Source.CPU).all()) {
                String name = sample.stack().hasJava() || sample.stack().isUnsampled()
                        ? sample.stack().method().function()
                        : threadKind(track);
                time.add(name, sample.weight());
                samples.add(name, 1);
            }
        }
        return time.ranked().stream()
                .map(name -> new Hotspot(name, time.get(name), samples.get(name)))
                .toList();
    }

    public static boolean isOptimisingCompiler(Track track) {
        return track.name().startsWith("C2 Comp");
    }

    /** The kernel takes 15 characters of a name, of which JDK 27 gives seven to its start. */
    public static String threadKind(Track track) {
        String name = track.name();
        if (name.startsWith("C1 Comp") || isOptimisingCompiler(track)) {
            return COMPILER;
        }
        boolean collector =
                Stream.of("GC Thre", "G1 ", "ZWorker", "XWorker", "Shenand").anyMatch(name::startsWith);
        return collector ? "(garbage collector)" : "(native threads)";
    }
}
