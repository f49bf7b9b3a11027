package dev.rocprofsys.analysis.finding;

import dev.rocprofsys.analysis.measure.Conduct;
import dev.rocprofsys.analysis.measure.Run;
import dev.rocprofsys.analysis.numbers.Tally;
import dev.rocprofsys.analysis.numbers.Units;
import dev.rocprofsys.analysis.timeline.CallStack;
import dev.rocprofsys.analysis.timeline.Label;
import dev.rocprofsys.analysis.timeline.Track;
import dev.rocprofsys.analysis.timeline.WaitSite;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Phrases that several rules use. */
final class Words {
    private static final int MAX_NAMES = 3;

    private Words() {}

    static String quoted(String name) {
        return '"' + name + '"';
    }

    /** The name that a thread shares with its peers. */
    static String family(Track thread) {
        return thread.name().replaceAll("\\d+", "N");
    }

    static String threads(Collection<Track> threads) {
        List<String> names = threads.stream().map(Track::name).distinct().toList();
        if (threads.stream().allMatch(thread -> thread.tid() == 0)) {
            return "virtual threads";
        } else if (names.size() <= MAX_NAMES) {
            return names.stream().map(Words::quoted).collect(Collectors.joining(names.size() == 2 ? " and " : ", "));
        }
        return Units.count(threads.size(), "thread") + " such as " + quoted(names.get(0));
    }

    /** As in {@code " in Db.query"}, or nothing if the stacks have no frame of the program's. */
    static String in(Run run, Tally<CallStack> stacks) {
        String brief = run.places().brief(stacks);
        return brief.isEmpty() ? "" : " in " + brief;
    }

    /** As in {@code "sleeping in Db.query"}. */
    static String doing(Run run, Conduct conduct) {
        return (conduct.mostlyBlocks() ? blocking(conduct.blockedSites()) : "computing")
                + in(run, conduct.mainStacks());
    }

    static String blocking(Tally<WaitSite> sites) {
        if (sites.keys().isEmpty()) {
            return "blocked";
        }
        WaitSite site = sites.ranked().get(0);
        if (site.isSleep()) {
            return "sleeping";
        }
        boolean hasPeer = site.kind().isForOutsideWorld() && !site.target().isEmpty();
        return "waiting for " + site.call() + (hasPeer ? " (" + site.target() + ")" : "");
    }

    /** Without samples, the name of a slice is the nearest thing to a place. */
    static List<String> placeOr(List<String> sampled, Label label) {
        if (!sampled.isEmpty()) {
            return sampled;
        }
        String code = label.name().replaceFirst("^(task|parallel) ", "");
        return List.of(label.detail().isEmpty() ? code : label.detail() + "." + code);
    }
}
