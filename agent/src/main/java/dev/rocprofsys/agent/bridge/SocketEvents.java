package dev.rocprofsys.agent.bridge;

import dev.rocprofsys.agent.site.After;
import dev.rocprofsys.agent.site.Before;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.nio.channels.SelectableChannel;
import java.util.function.Consumer;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * Blocking on the network. Each event before a call returns a value other than 0, such as the time, if the event after
 * it is to be given that.
 */
public abstract class SocketEvents extends Hook {
    private static final String SOCKET = "sun/nio/ch/NioSocketImpl.";
    private static final String CHANNEL = "sun/nio/ch/SocketChannelImpl.";
    private static final String SERVER = "sun/nio/ch/ServerSocketChannelImpl.";
    private static final String DATAGRAMS = "sun/nio/ch/DatagramChannelImpl.";

    @Before(SOCKET + "read([")
    public abstract long reading(@Advice.FieldValue("address") InetAddress peer, @Advice.FieldValue("port") int port);

    @After(of = "reading")
    public abstract void read(
            @Advice.Enter long since,
            @Advice.FieldValue("address") InetAddress peer,
            @Advice.FieldValue("port") int port,
            @Advice.Return int bytes);

    @Before(SOCKET + "write([")
    public abstract long writing(@Advice.FieldValue("address") InetAddress peer, @Advice.FieldValue("port") int port);

    @After(of = "writing")
    public abstract void written(
            @Advice.Enter long since,
            @Advice.FieldValue("address") InetAddress peer,
            @Advice.FieldValue("port") int port,
            @Advice.Argument(2) int bytes);

    @Before({
        CHANNEL + "read(",
        CHANNEL + "blockingRead(",
        DATAGRAMS + "read(",
        DATAGRAMS + "receive(Ljava/nio/ByteBuffer;)",
        DATAGRAMS + "blockingReceive("
    })
    public abstract long channelReading(
            @Advice.This SelectableChannel channel, @Advice.FieldValue("remoteAddress") @Nullable SocketAddress peer);

    @After(of = "channelReading")
    public abstract void channelRead(
            @Advice.Enter long since, @Advice.FieldValue("remoteAddress") @Nullable SocketAddress peer);

    @Before({CHANNEL + "write(", CHANNEL + "blockingWriteFully("})
    public abstract long channelWriting(
            @Advice.This SelectableChannel channel, @Advice.FieldValue("remoteAddress") @Nullable SocketAddress peer);

    @After(of = "channelWriting")
    public abstract void channelWritten(
            @Advice.Enter long since, @Advice.FieldValue("remoteAddress") @Nullable SocketAddress peer);

    @Before({SOCKET + "connect(Ljava/net/SocketAddress;", CHANNEL + "connect(", CHANNEL + "blockingConnect("})
    public abstract long connecting(@Advice.Argument(0) @Nullable SocketAddress peer);

    @After(of = "connecting")
    public abstract void connected(@Advice.Enter long since, @Advice.Argument(0) @Nullable SocketAddress peer);

    @Before({SOCKET + "accept(", SERVER + "accept(", SERVER + "blockingAccept("})
    public abstract long accepting();

    @After(of = "accepting")
    public abstract void accepted(@Advice.Enter long since);

    @Before("java/net/InetAddress.getAddressesFromNameService(")
    public abstract long lookingUp(@Advice.Argument(0) String host);

    @After(of = "lookingUp")
    public abstract void lookedUp(@Advice.Enter long since, @Advice.Argument(0) String host);

    /** A timeout of 0 means that it does not block. */
    @Before("sun/nio/ch/SelectorImpl.lockAndDoSelect(")
    public abstract boolean selecting(@Advice.Argument(1) long timeout);

    /** Netty's native transports wait for their sockets without a selector. */
    @Before(
            optional = {
                "io/netty/channel/epoll/Native.epollWait(Lio/netty/channel/unix/FileDescriptor;",
                "io/netty/channel/uring/SubmissionQueue.submitAndGet(",
                "io/netty/channel/uring/SubmissionQueue.submitAndWait(",
                "io/netty/incubator/channel/uring/IOUringSubmissionQueue.submitAndWait("
            })
    public final boolean polling() {
        return selecting(-1);
    }

    /** A selector that is given an action runs it before it returns. */
    @Before("sun/nio/ch/SelectorImpl.processReadyEvents(")
    public final void handling(@Advice.Argument(2) @Nullable Consumer<?> action) {
        if (action != null) {
            selected();
        }
    }

    @After(of = {"selecting", "polling"})
    public abstract void selected();
}
