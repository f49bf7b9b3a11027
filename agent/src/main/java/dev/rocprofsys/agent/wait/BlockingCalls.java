package dev.rocprofsys.agent.wait;

import dev.rocprofsys.core.event.StackSample;
import dev.rocprofsys.core.event.WaitKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells from a stack what a thread waits for, where no hook has: in a call from before an attach, or the JDK's own poller. */
final class BlockingCalls {
    private BlockingCalls() {}

    /** Whether a thread that blocks here only waits for work. The outermost frame comes first. */
    static boolean isIdle(List<StackSample.Frame> frames) {
        boolean idle = false;
        String caller = "";
        for (StackSample.Frame frame : frames) {
            String method = frame.name().text();
            if (method.endsWith(".ThreadPoolExecutor.getTask")
                    || method.endsWith(".QueuedThreadPool$Runner.idleJobPoll")
                    || method.equals("java.util.concurrent.ForkJoinPool.awaitWork")
                    || method.equals("sun.nio.ch.SelectorImpl.lockAndDoSelect")
                    || method.equals("sun.nio.ch.Poller.subPollerLoop")
                    || (method.equals("java.lang.Object.wait") && caller.equals("java.util.TimerThread.mainLoop"))) {
                idle = true;
            } else if (method.equals("sun.nio.ch.SelectorImpl.processReadyEvents")) {
                // A selector that is given an action runs it from here.
                idle = false;
            }
            caller = method;
        }
        return idle;
    }

    /** The kind of the outermost call that is known to block, or null. */
    static @Nullable WaitKind kindOf(KnownStack stack) {
        for (StackSample.Frame frame : stack.frames()) {
            WaitKind kind = kindOf(frame.name().text());
            if (kind != null) {
                return kind;
            }
        }
        return null;
    }

    private static @Nullable WaitKind kindOf(String method) {
        return switch (method) {
            case "java.lang.Thread.join" -> WaitKind.JOIN;
            case "java.lang.ProcessImpl.waitFor" -> WaitKind.PROCESS;
            case "java.lang.Object.wait" -> WaitKind.NOTIFICATION;
            case "java.lang.Thread.sleep" -> WaitKind.SLEEP;
            case "sun.nio.ch.NioSocketImpl.read",
                    "sun.nio.ch.SocketChannelImpl.read",
                    "sun.nio.ch.SocketChannelImpl.blockingRead",
                    "sun.nio.ch.DatagramChannelImpl.read",
                    "sun.nio.ch.DatagramChannelImpl.receive",
                    "sun.nio.ch.DatagramChannelImpl.blockingReceive" -> WaitKind.SOCKET_READ;
            case "sun.nio.ch.NioSocketImpl.write",
                    "sun.nio.ch.SocketChannelImpl.write",
                    "sun.nio.ch.SocketChannelImpl.blockingWriteFully" -> WaitKind.SOCKET_WRITE;
            case "sun.nio.ch.NioSocketImpl.connect",
                    "sun.nio.ch.SocketChannelImpl.connect",
                    "sun.nio.ch.SocketChannelImpl.blockingConnect" -> WaitKind.SOCKET_CONNECT;
            case "sun.nio.ch.NioSocketImpl.accept",
                    "sun.nio.ch.ServerSocketChannelImpl.accept",
                    "sun.nio.ch.ServerSocketChannelImpl.blockingAccept" -> WaitKind.SOCKET_ACCEPT;
            case "java.io.FileInputStream.read", "sun.nio.ch.FileChannelImpl.read" -> WaitKind.FILE_READ;
            case "java.io.FileOutputStream.write", "sun.nio.ch.FileChannelImpl.write" -> WaitKind.FILE_WRITE;
            default -> null;
        };
    }
}
