package dev.rocprofsys.agent.operation;

import dev.rocprofsys.agent.internals.PrivateField;
import dev.rocprofsys.agent.table.WeakIdentityMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Requests of the JDK's {@code HttpServer}. Its module may be absent, so it too is known only by reflection. */
public final class JdkServer {
    private static final int SERVER_ERROR = 500;
    private static final int FIRST_FINAL_STATUS = 200;

    private static final Getter METHOD = new Getter("getRequestMethod");
    private static final Getter TARGET = new Getter("getRequestURI");
    private static final Getter STATUS = new Getter("getResponseCode");

    private final Exchanges exchanges;
    /** The requests whose handlers have left the answer to another thread, by the server's inner object. */
    private final WeakIdentityMap<Exchange> unanswered = new WeakIdentityMap<>();

    /** Each filter passes the site again. */
    @SuppressWarnings("ThreadLocalUsage") // It belongs to one recording.
    private final ThreadLocal<@Nullable Exchange> outermost = new ThreadLocal<>();

    JdkServer(Exchanges exchanges) {
        this.exchanges = exchanges;
    }

    /** Tells whether {@link #leave} must follow. */
    public boolean enter(Object request) {
        if (outermost.get() != null || !exchanges.areRecorded()) {
            return false;
        }
        Exchange exchange = exchanges.begin(true);
        exchange.method = METHOD.textOf(request);
        exchange.target = String.valueOf(TARGET.of(request));
        outermost.set(exchange);
        return true;
    }

    @SuppressWarnings("ThreadLocalSetNull") // Removing the entry would make each request allocate another.
    public void leave(Object request, boolean failed) {
        Exchange exchange = Objects.requireNonNull(outermost.get());
        outermost.set(null);
        int status = STATUS.numberOf(request);
        Object inner = failed || status >= FIRST_FINAL_STATUS ? null : PrivateField.read(request, "impl");
        if (inner == null) {
            exchange.status = failed ? SERVER_ERROR : status;
            exchanges.end(exchange);
            exchanges.leave(exchange);
        } else {
            exchanges.leave(exchange);
            unanswered.putIfAbsent(inner, exchange);
            // The other thread may have answered just before the request was there to be found.
            answered(inner, STATUS.numberOf(request));
        }
    }

    public void answered(Object inner, int status) {
        Exchange exchange = status < FIRST_FINAL_STATUS ? null : unanswered.remove(inner);
        if (exchange != null) {
            exchange.status = status;
            exchanges.end(exchange);
        }
    }
}
