package dev.rocprofsys.agent.operation;

import dev.rocprofsys.agent.table.WeakIdentityMap;
import org.jspecify.annotations.Nullable;

/**
 * Requests that pass Netty's HTTP/1 codec, as those of Vert.x, Reactor Netty and Micronaut do. A connection's answers
 * come in the order of its requests, and its event loop both decodes and encodes.
 */
public final class NettyCodec {
    private static final int SWITCHING_PROTOCOLS = 101;
    private static final int FIRST_FINAL_STATUS = 200;

    private static final Getter CHANNEL = new Getter("channel");
    private static final Getter TARGET = new Getter("uri");
    private static final Getter METHOD = new Getter("method");
    private static final Getter NAME = new Getter("name");
    private static final Getter STATUS = new Getter("status");
    private static final Getter CODE = new Getter("code");
    /** Only the last part of a message has these. */
    private static final Getter TRAILERS = new Getter("trailingHeaders");

    /** The request whose handlers an event loop is calling. */
    private static final class Delivery {
        @Nullable
        Object decoder;

        @Nullable
        Exchange exchange;
    }

    /** A connection's unanswered requests. */
    private static final class Pipeline {
        Exchange first;
        Exchange last;

        Pipeline(Exchange only) {
            first = only;
            last = only;
        }
    }

    private final Exchanges exchanges;
    private final WeakIdentityMap<Pipeline> byChannel = new WeakIdentityMap<>();

    @SuppressWarnings("ThreadLocalUsage") // It belongs to one recording.
    private final ThreadLocal<@Nullable Delivery> deliveries = new ThreadLocal<>();

    NettyCodec(Exchanges exchanges) {
        this.exchanges = exchanges;
    }

    public void decoded(Object decoder, Object context, Object message) {
        Object channel = TARGET.appliesTo(message) && exchanges.areRecorded() ? CHANNEL.of(context) : null;
        if (channel == null) {
            return;
        }
        Delivery delivery = deliveries.get();
        if (delivery == null) {
            delivery = new Delivery();
            deliveries.set(delivery);
        }
        finish(delivery);
        Exchange exchange = exchanges.begin(false);
        exchange.method = NAME.textOf(METHOD.of(message));
        exchange.target = TARGET.textOf(message);
        delivery.decoder = decoder;
        delivery.exchange = exchange;
        Pipeline pipeline = byChannel.get(channel);
        if (pipeline == null) {
            byChannel.putIfAbsent(channel, new Pipeline(exchange));
        } else {
            pipeline.last.pipelined = exchange;
            pipeline.last = exchange;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    public void delivered(Object decoder) {
        Delivery delivery = deliveries.get();
        if (delivery != null && delivery.decoder == decoder) {
            finish(delivery);
        }
    }

    public void encoding(Object context, Object message) {
        Object channel = CHANNEL.of(context);
        Pipeline pipeline = channel == null ? null : byChannel.get(channel);
        if (channel == null || pipeline == null) {
            return;
        }
        Exchange exchange = pipeline.first;
        if (STATUS.appliesTo(message)) {
            exchange.status = CODE.numberOf(STATUS.of(message));
        }
        if (exchange.status == SWITCHING_PROTOCOLS
                || (exchange.status >= FIRST_FINAL_STATUS && TRAILERS.appliesTo(message))) {
            if (exchange.pipelined == null) {
                byChannel.remove(channel);
            } else {
                pipeline.first = exchange.pipelined;
            }
            exchanges.end(exchange);
        }
    }

    private void finish(Delivery delivery) {
        if (delivery.exchange != null) {
            exchanges.leave(delivery.exchange);
            delivery.exchange = null;
            delivery.decoder = null;
        }
    }
}
