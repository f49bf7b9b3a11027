package dev.rocprofsys.e2e.programs;

import dev.rocprofsys.api.Profiler;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Threads that block on a peer, a pipe, the clock or a monitor. Each blocked thread is called "blocked" or is virtual. */
public final class Blocking {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final long DELAY_MILLIS = 100;

    private Blocking() {}

    public static void socket() throws Exception {
        talk(false);
    }

    public static void virtualSocket() throws Exception {
        talk(true);
    }

    public static void channel() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
                SocketChannel client = SocketChannel.open(server.getLocalSocketAddress());
                Socket peer = server.accept()) {
            blockUntil(
                    false,
                    () -> client.read(ByteBuffer.allocate(8)),
                    () -> peer.getOutputStream().write(1));
            blockUntil(
                    false,
                    () -> client.write(ByteBuffer.allocate(32 << 20)),
                    () -> peer.getInputStream().skipNBytes(32 << 20));
            blockUntil(false, () -> server.accept().close(), () -> new Socket(LOOPBACK, server.getLocalPort()).close());
        }
    }

    public static void datagram() throws Exception {
        try (DatagramChannel channel = DatagramChannel.open().bind(new InetSocketAddress(LOOPBACK, 0));
                DatagramChannel sender = DatagramChannel.open().bind(new InetSocketAddress(LOOPBACK, 0))) {
            blockUntil(
                    false,
                    () -> channel.receive(ByteBuffer.allocate(8)),
                    () -> sender.send(ByteBuffer.allocate(1), channel.getLocalAddress()));
        }
    }

    /** Parks as Guava's futures do. */
    public static void librarysFuture() throws Exception {
        Future<?> future = new CompletableFuture<Void>() {};
        AnyThread.runOn(1, false, "blocked", () -> LockSupport.parkNanos(future, DELAY_MILLIS * 1_000_000));
    }

    public static void selector() throws Exception {
        try (Selector selector = Selector.open()) {
            blockUntil(false, selector::select, selector::wakeup);
        }
    }

    public static void selectorsAction() throws Exception {
        Pipe pipe = Pipe.open();
        try (Selector selector = Selector.open()) {
            pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            Runnable handler = Play.unchecked(() -> Thread.sleep(5));
            blockUntil(
                    false,
                    () -> selector.select(key -> handler.run()),
                    () -> pipe.sink().write(ByteBuffer.allocate(1)));
        }
    }

    public static void file() throws Exception {
        new ProcessBuilder("mkfifo", "fifo").start().waitFor();
        Thread reader = Play.start("blocked", () -> {
            try (InputStream in = new FileInputStream("fifo")) {
                in.read();
            }
        });
        try (OutputStream out = Files.newOutputStream(Path.of("fifo"))) {
            Thread.sleep(DELAY_MILLIS);
            out.write(1);
        }
        reader.join();
    }

    public static void sleep() throws Exception {
        AnyThread.runOn(1, false, "blocked", () -> {
            Thread.sleep(5);
            Thread.currentThread().interrupt();
            Play.expect(InterruptedException.class, () -> {
                Thread.sleep(60_000);
                return null;
            });
            new Semaphore(0).tryAcquire(1, TimeUnit.SECONDS);
        });
    }

    public static void impatientJoin() throws Exception {
        Semaphore gate = new Semaphore(0);
        AnyThread.runOn(
                1, false, "blocked", () -> Play.start("slow", gate::acquire).join(20));
        gate.release();
    }

    public static void virtualSleep() throws Exception {
        Object monitor = new Object();
        AnyThread.runOn(1, true, "blocked", () -> {
            Thread.sleep(5);
            synchronized (monitor) {
                Thread.sleep(5);
            }
            Thread.sleep(5);
        });
    }

    public static void monitor() throws Exception {
        contend(false);
    }

    public static void virtualMonitor() throws Exception {
        contend(true);
    }

    private static void contend(boolean virtual) throws Exception {
        Object monitor = new Object();
        Thread blocked;
        synchronized (monitor) {
            blocked = AnyThread.start(virtual, "blocked", () -> {
                synchronized (monitor) {
                    Profiler.mark("entered");
                }
            });
            Play.until(() -> blocked.getState() == Thread.State.BLOCKED);
            Thread.sleep(3 * DELAY_MILLIS);
        }
        blocked.join();
    }

    private static void talk(boolean virtual) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
                Socket client = new Socket(LOOPBACK, server.getLocalPort());
                Socket peer = server.accept()) {
            Profiler.counter(virtual ? "virtualSocket" : "socket", server.getLocalPort());
            blockUntil(
                    virtual,
                    () -> client.getInputStream().read(new byte[8]),
                    () -> peer.getOutputStream().write(new byte[3]));
        }
    }

    private static void blockUntil(boolean virtual, Play.Step blocking, Play.Step ending) throws Exception {
        Thread blocked = AnyThread.start(virtual, "blocked", blocking);
        Thread.sleep(DELAY_MILLIS);
        ending.run();
        blocked.join();
    }
}
