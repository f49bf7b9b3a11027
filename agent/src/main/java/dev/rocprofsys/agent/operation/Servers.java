package dev.rocprofsys.agent.operation;

import dev.rocprofsys.agent.thread.Threads;
import dev.rocprofsys.core.recording.Recording;

/** The seams at which requests are seen, wired together for the probe. */
public final class Servers {
    public final Servlets servlets;
    public final JdkServer jdk;
    public final NettyCodec netty;

    public Servers(Recording recording, Threads threads) {
        Endpoints endpoints = new Endpoints(recording.buffers().names());
        Exchanges exchanges = new Exchanges(threads, endpoints);
        this.servlets = new Servlets(exchanges);
        this.jdk = new JdkServer(exchanges);
        this.netty = new NettyCodec(exchanges);
        recording.add(new RequestCounts(recording, exchanges, endpoints));
    }
}
