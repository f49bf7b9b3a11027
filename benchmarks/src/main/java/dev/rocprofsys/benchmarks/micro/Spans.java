package dev.rocprofsys.benchmarks.micro;

import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import io.perfmark.PerfMark;
import java.util.Collection;
import java.util.concurrent.atomic.LongAdder;
import jdk.jfr.Event;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** What other tracers have in place of a region. Each fails if its tracer turns out not to be recording. */
public class Spans {
    @StackTrace(false)
    static final class Work extends Event {
        String name = "work";
    }

    @State(Scope.Benchmark)
    public static class Jfr {
        private final Recording recording = new Recording();

        @Setup
        public void start() {
            recording.enable(Work.class);
            recording.start();
            require(new Work().isEnabled(), "JFR");
        }

        @TearDown
        public void stop() {
            recording.close();
        }
    }

    @State(Scope.Benchmark)
    public static class Marks {
        @Setup
        public void start() {
            require(PerfMark.setEnabled(true), "PerfMark");
        }
    }

    @State(Scope.Benchmark)
    public static class Sdk {
        /** The default queue overflows at this rate, and a span that is dropped costs less. */
        private static final int QUEUE_SIZE = 1 << 18;

        private final CountingExporter exporter = new CountingExporter();
        private final SdkTracerProvider provider = SdkTracerProvider.builder()
                .addSpanProcessor(BatchSpanProcessor.builder(exporter)
                        .setMaxQueueSize(QUEUE_SIZE)
                        .build())
                .build();
        private final Tracer tracer = provider.get("benchmark");
        private long started;

        @TearDown
        public void stop() {
            provider.close();
            require(exporter.spans.sum() == started, "OpenTelemetry");
        }
    }

    @Benchmark
    public void jfr(Turns turns, Jfr jfr, Blackhole blackhole) {
        if (turns.floor) {
            Turns.readClockTwice(blackhole);
        } else {
            Work event = new Work();
            event.begin();
            event.commit();
        }
    }

    @Benchmark
    public void perfMark(Turns turns, Marks marks, Blackhole blackhole) {
        if (turns.floor) {
            Turns.readClockTwice(blackhole);
        } else {
            PerfMark.startTask("work");
            PerfMark.stopTask();
        }
    }

    @Benchmark
    public void openTelemetry(Turns turns, Sdk sdk, Blackhole blackhole) {
        if (turns.floor) {
            Turns.readClockTwice(blackhole);
        } else {
            sdk.started++;
            sdk.tracer.spanBuilder("work").startSpan().end();
        }
    }

    private static void require(boolean recorded, String tracer) {
        if (!recorded) {
            throw new IllegalStateException(tracer + " does not record every span");
        }
    }

    private static final class CountingExporter implements SpanExporter {
        final LongAdder spans = new LongAdder();

        @Override
        public CompletableResultCode export(Collection<SpanData> batch) {
            spans.add(batch.size());
            return CompletableResultCode.ofSuccess();
        }

        @Override
        public CompletableResultCode flush() {
            return CompletableResultCode.ofSuccess();
        }

        @Override
        public CompletableResultCode shutdown() {
            return CompletableResultCode.ofSuccess();
        }
    }
}
