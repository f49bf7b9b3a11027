package dev.rocprofsys.analysis.path;

import dev.rocprofsys.analysis.graph.Moment;
import dev.rocprofsys.analysis.graph.State;
import dev.rocprofsys.analysis.graph.WaitGraph;
import dev.rocprofsys.analysis.timeline.Slices;
import dev.rocprofsys.analysis.timeline.Timeline;
import java.util.function.Consumer;

/** A path, which is walked anew for each use since it may have tens of millions of segments. */
public interface Route {
    /** The latest segment comes first. */
    void forEach(Consumer<Segment> action);

    static Route ofRun(WaitGraph graph) {
        Timeline timeline = graph.timeline();
        Moment end = graph.finish();
        return action -> {
            if (end != null) {
                if (end.time() < timeline.end()) {
                    action.accept(new Segment(
                            end.track(),
                            Slices.NONE,
                            end.time(),
                            timeline.end(),
                            "(exiting)",
                            Segment.Kind.HAND_OFF,
                            State.WAITING));
                }
                PathWalker.walk(graph, PathWalker.Queueing.FOLLOW_WORKER, end, timeline.start(), action);
            }
        };
    }

    /** The paths of those slices, one after another. */
    static Route ofSlices(WaitGraph graph, int[] chosen) {
        Slices slices = graph.timeline().slices();
        return action -> {
            for (int slice : chosen) {
                Moment end = new Moment(slices.track(slice), slices.end(slice));
                PathWalker.walk(graph, PathWalker.Queueing.FOLLOW_SUBMISSION, end, slices.start(slice), action);
            }
        };
    }
}
