package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.OperationEvents;
import dev.rocprofsys.agent.operation.Servers;
import dev.rocprofsys.agent.operation.Tests;
import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.recording.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Requests and tests. What records them loads with the first of each. */
public final class OperationProbe extends OperationEvents {
    private final Recording recording;
    private final Threads threads;
    private volatile @Nullable Servers servers;
    private volatile @Nullable Tests tests;

    public OperationProbe(Recording recording, Threads threads) {
        this.recording = recording;
        this.threads = threads;
    }

    @Override
    public boolean servicing(@Nullable Object request) {
        return request != null && servers().servlets.enter(request);
    }

    @Override
    public void serviced(Object request, Object response, @Nullable Throwable failure) {
        servers().servlets.leave(request, response, failure != null);
    }

    @Override
    public boolean holderServicing(@Nullable Object request) {
        return servicing(request);
    }

    @Override
    public void holderServiced(Object request, Object response, @Nullable Throwable failure) {
        serviced(request, response, failure);
    }

    @Override
    public boolean handling(@Nullable Object exchange) {
        return exchange != null && servers().jdk.enter(exchange);
    }

    @Override
    public void handled(Object exchange, @Nullable Throwable failure) {
        servers().jdk.leave(exchange, failure != null);
    }

    @Override
    public void headersSent(Object exchange, int status) {
        servers().jdk.answered(exchange, status);
    }

    @Override
    public void decoded(Object decoder, Object context, List<?> messages) {
        for (int i = 0; i < messages.size(); i++) {
            servers().netty.decoded(decoder, context, messages.get(i));
        }
    }

    @Override
    public void delivered(Object decoder) {
        Servers known = servers;
        if (known != null) {
            known.netty.delivered(decoder);
        }
    }

    @Override
    public void encoding(Object context, Object message) {
        Servers known = servers;
        if (known != null) {
            known.netty.encoding(context, message);
        }
    }

    @Override
    public void testStarted(Object descriptor) {
        tests().begin(descriptor);
    }

    @Override
    public void testFinished(Object descriptor, Object result) {
        tests().end(descriptor, result);
    }

    @Override
    public long fixtureStarting(Object invocation) {
        return tests().beginFixture(invocation);
    }

    @Override
    public void fixtureEnded(long slice) {
        tests().endFixture((int) slice);
    }

    private Servers servers() {
        Servers known = servers;
        return known != null ? known : startServers();
    }

    private Tests tests() {
        Tests known = tests;
        return known != null ? known : startTests();
    }

    private synchronized Servers startServers() {
        servers = servers != null ? servers : new Servers(recording, threads);
        return servers;
    }

    private synchronized Tests startTests() {
        tests = tests != null ? tests : new Tests(threads);
        return tests;
    }
}
