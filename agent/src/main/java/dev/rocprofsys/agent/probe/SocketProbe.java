package dev.rocprofsys.agent.probe;

import dev.rocprofsys.agent.bridge.ParkEvents;
import dev.rocprofsys.agent.bridge.SocketEvents;
import dev.rocprofsys.agent.wait.ThreadWaits;
import dev.rocprofsys.agent.wait.WaitingThreads;
import dev.rocprofsys.agent.wait.Waits;
import dev.rocprofsys.core.event.WaitKind;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.SelectableChannel;
import org.jspecify.annotations.Nullable;

/** Blocking on the network, and an event loop's idle time. */
public final class SocketProbe extends SocketEvents {
    private final Waits waits;
    private final WaitingThreads threads;

    public SocketProbe(Waits waits, WaitingThreads threads) {
        this.waits = waits;
        this.threads = threads;
    }

    @Override
    public long reading(InetAddress peer, int port) {
        return waits.begin(WaitKind.SOCKET_READ, peer, port, ParkEvents.NO_TIMEOUT);
    }

    @Override
    public void read(long since, InetAddress peer, int port, int bytes) {
        waits.end(since, WaitKind.SOCKET_READ, peer, port, bytes);
    }

    @Override
    public long writing(InetAddress peer, int port) {
        return waits.begin(WaitKind.SOCKET_WRITE, peer, port, ParkEvents.NO_TIMEOUT);
    }

    @Override
    public void written(long since, InetAddress peer, int port, int bytes) {
        waits.end(since, WaitKind.SOCKET_WRITE, peer, port, bytes);
    }

    @Override
    public long channelReading(SelectableChannel channel, @Nullable SocketAddress peer) {
        return channel.isBlocking() ? begin(WaitKind.SOCKET_READ, peer) : 0;
    }

    @Override
    public void channelRead(long since, @Nullable SocketAddress peer) {
        end(since, WaitKind.SOCKET_READ, peer);
    }

    @Override
    public long channelWriting(SelectableChannel channel, @Nullable SocketAddress peer) {
        return channel.isBlocking() ? begin(WaitKind.SOCKET_WRITE, peer) : 0;
    }

    @Override
    public void channelWritten(long since, @Nullable SocketAddress peer) {
        end(since, WaitKind.SOCKET_WRITE, peer);
    }

    @Override
    public long connecting(@Nullable SocketAddress peer) {
        return begin(WaitKind.SOCKET_CONNECT, peer);
    }

    @Override
    public void connected(long since, @Nullable SocketAddress peer) {
        end(since, WaitKind.SOCKET_CONNECT, peer);
    }

    @Override
    public long accepting() {
        return begin(WaitKind.SOCKET_ACCEPT, null);
    }

    @Override
    public void accepted(long since) {
        end(since, WaitKind.SOCKET_ACCEPT, null);
    }

    @Override
    public long lookingUp(String host) {
        return waits.begin(WaitKind.NAME_LOOKUP, host, 0, ParkEvents.NO_TIMEOUT);
    }

    @Override
    public void lookedUp(long since, String host) {
        waits.end(since, WaitKind.NAME_LOOKUP, host, 0, 0);
    }

    @Override
    public boolean selecting(long timeout) {
        ThreadWaits self = timeout == 0 ? null : threads.currentWaits();
        return self != null && self.idle().begin(true);
    }

    @Override
    public void selected() {
        ThreadWaits self = threads.currentWaits();
        if (self != null) {
            self.idle().end();
        }
    }

    private long begin(WaitKind kind, @Nullable SocketAddress peer) {
        return waits.begin(kind, addressOf(peer), portOf(peer), ParkEvents.NO_TIMEOUT);
    }

    private void end(long since, WaitKind kind, @Nullable SocketAddress peer) {
        waits.end(since, kind, addressOf(peer), portOf(peer), 0);
    }

    private static @Nullable InetAddress addressOf(@Nullable SocketAddress peer) {
        return peer instanceof InetSocketAddress internet ? internet.getAddress() : null;
    }

    private static int portOf(@Nullable SocketAddress peer) {
        return peer instanceof InetSocketAddress internet ? internet.getPort() : 0;
    }
}
