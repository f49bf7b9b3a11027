package dev.rocprofsys.agent.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rocprofsys.core.buffer.MemoryBudget;
import dev.rocprofsys.core.event.Name;
import java.util.List;
import org.junit.jupiter.api.Test;

class StackTest {
    private final Methods methods = new Methods(new MemoryBudget(1 << 20));

    @Test
    void theOutlineHasTheUsersFramesWhatTheyCallAndTheInnermost() {
        assertThat(outline("java.lang.Thread.run org.apache.catalina.Valve.invoke com.acme.Shop.order"
                        + " org.hibernate.Session.find org.h2.Table.scan java.util.TreeMap.get memcpy"))
                .containsExactly("~Shop.order", "~Session.find", "~TreeMap.get");
    }

    @Test
    void aDeepStackKeepsItsEnds() {
        assertThat(outline("A.a B.b C.c D.d E.e E.e F.f G.g H.h java.util.List.sort java.util.TimSort.merge"))
                .containsExactly("~A.a", "~B.b", "~E.e", "~F.f", "~G.g", "~H.h", "~List.sort", "~TimSort.merge");
    }

    @Test
    void librariesStandInWhereTheUserHasNoFrame() {
        assertThat(outline("java.lang.Thread.run org.apache.maven.Cli.main org.apache.maven.Build.run"))
                .containsExactly("~Cli.main", "~Build.run");
    }

    @Test
    void theJvmsOwnThreadsHaveNone() {
        assertThat(outline("thread_native_entry CompileBroker::compile")).isEmpty();
    }

    private List<String> outline(String frames) {
        Stack stack = new Stack(true);
        for (String frame : frames.split(" ", -1)) {
            int dot = frame.lastIndexOf('.');
            stack.push(
                    dot < 0
                            ? methods.nativeFunction(frame)
                            : methods.java(frame.substring(0, dot), frame.substring(dot + 1)),
                    0);
        }
        return stack.outline().stream().map(Name::text).toList();
    }
}
