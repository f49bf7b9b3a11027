package dev.rocprofsys.applications;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Netty's HTTP server. Each request goes from an event loop to a pool, and its answer back to the loop. */
public final class NettyServer {
    private NettyServer() {}

    static final class Items extends SimpleChannelInboundHandler<HttpRequest> {
        private final ExecutorService workers;

        Items(ExecutorService workers) {
            this.workers = workers;
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // A client that gets no answer fails.
        protected void channelRead0(ChannelHandlerContext context, HttpRequest request) {
            workers.execute(() -> context.writeAndFlush(answer(request)));
        }

        private static FullHttpResponse answer(HttpRequest request) {
            List<String> pages =
                    new QueryStringDecoder(request.uri()).parameters().get("page");
            byte[] body = Catalogue.json(Objects.requireNonNull(pages).get(0));
            FullHttpResponse response = new DefaultFullHttpResponse(
                    request.protocolVersion(), HttpResponseStatus.OK, Unpooled.wrappedBuffer(body));
            HttpUtil.setContentLength(response, body.length);
            return response;
        }
    }

    public static void main(String[] args) throws Exception {
        EventLoopGroup loops = new MultiThreadIoEventLoopGroup(2, NioIoHandler.newFactory());
        ExecutorService workers = Executors.newFixedThreadPool(2);
        Channel server = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new HttpServerCodec(), new Items(workers));
                    }
                })
                .bind(Clients.HOST, 0)
                .sync()
                .channel();
        Clients.load(((InetSocketAddress) server.localAddress()).getPort());
        workers.shutdown();
        loops.shutdownGracefully(0, 30, TimeUnit.SECONDS).sync();
    }
}
