package dev.rocprofsys.agent.stack;

import dev.rocprofsys.agent.stack.Method.Role;
import dev.rocprofsys.core.event.Name;
import java.util.ArrayList;
import java.util.List;

/** Chooses the few frames of a stack that the timeline draws: the user's own, what they call, and the innermost. */
final class Outline {
    private static final int MAX_OWN_FRAMES = 6;

    /** These say which job a thread is at, and the innermost frames say where in that job. */
    private static final int OUTERMOST_KEPT = 2;

    private Outline() {}

    /** Both lists have the outermost frame first. A stack without Java frames has no outline. */
    static List<Name> of(List<Method> javaFrames, Role own) {
        List<Name> labels = new ArrayList<>();
        int innermostOwn = -1;
        for (int i = 0; i < javaFrames.size(); i++) {
            if (javaFrames.get(i).role() == own) {
                innermostOwn = i;
                add(javaFrames.get(i), labels);
                if (labels.size() > MAX_OWN_FRAMES) {
                    labels.remove(OUTERMOST_KEPT);
                }
            }
        }
        if (innermostOwn >= 0 && innermostOwn + 1 < javaFrames.size()) {
            add(javaFrames.get(innermostOwn + 1), labels);
        }
        if (!javaFrames.isEmpty()) {
            add(javaFrames.get(javaFrames.size() - 1), labels);
        }
        return labels;
    }

    /** A method that calls itself is drawn once. */
    private static void add(Method method, List<Name> labels) {
        if (labels.isEmpty()
                || !labels.get(labels.size() - 1).text().equals(method.label().text())) {
            labels.add(method.label());
        }
    }
}
