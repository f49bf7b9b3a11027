package dev.rocprofsys.core.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rocprofsys.core.event.Sink;
import dev.rocprofsys.core.event.TrackSink;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TraceAndProfileTest {
    private final List<String> calls = new ArrayList<>();

    /** A default method that it inherited would vanish from the trace whenever a profile is on. */
    @Test
    void itPassesOnEveryKindOfEvent() {
        assertThat(TraceAndProfile.class.getMethods())
                .extracting(method -> method.getDeclaringClass().getName())
                .doesNotContain(Sink.class.getName());
        assertThat(TraceAndProfile.BothTracks.class.getMethods())
                .extracting(method -> method.getDeclaringClass().getName())
                .doesNotContain(TrackSink.class.getName());
    }

    @Test
    void anEventThatIsOfferedAgainReachesTheProfileOnce() throws IOException {
        TrackSink both = new TraceAndProfile.BothTracks(noting("profile"), noting("trace"));

        assertThatThrownBy(() -> both.end(1)).isInstanceOf(OutOfMemoryError.class);
        both.end(1);
        both.end(2);

        assertThat(calls).containsExactly("profile 1", "heap full", "trace 1", "profile 2", "trace 2");
    }

    /** The second call of all finds the heap full. */
    private TrackSink noting(String name) {
        return (TrackSink) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {TrackSink.class}, (proxy, method, arguments) -> {
                    if (calls.size() == 1) {
                        calls.add("heap full");
                        throw new OutOfMemoryError();
                    }
                    return calls.add(name + " " + arguments[0]);
                });
    }
}
