package dev.rocprofsys.core.recording;

import dev.rocprofsys.core.settings.Assignment;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The connection between the {@code attach} command and the agent. Settings go one way and news the other. The
 * recording lasts until the command's half closes, so a command that is killed leaves nothing running.
 */
public final class AttachLink implements Closeable {
    public enum Kind {
        MESSAGE,
        STARTED,
        REFUSED
    }

    public record News(Kind kind, String text) {}

    /** What {@code writeUTF} is sure to take. */
    private static final int MAX_NEWS_LENGTH = 20_000;

    private final SocketChannel channel;
    private final DataInputStream in;

    public AttachLink(SocketChannel channel) {
        this.channel = channel;
        this.in = new DataInputStream(Channels.newInputStream(channel));
    }

    public void sendSettings(List<Assignment> settings) throws IOException {
        List<String> words = new ArrayList<>(List.of(Integer.toString(settings.size())));
        settings.forEach(setting -> words.addAll(List.of(setting.name(), setting.value(), setting.source())));
        send(words);
    }

    public List<Assignment> receiveSettings() throws IOException {
        List<Assignment> settings = new ArrayList<>();
        for (int left = Integer.parseInt(in.readUTF()); left > 0; left--) {
            settings.add(new Assignment(in.readUTF(), in.readUTF(), in.readUTF()));
        }
        return settings;
    }

    public void tell(Kind kind, String text) {
        try {
            send(List.of(kind.name(), text.substring(0, Math.min(text.length(), MAX_NEWS_LENGTH))));
        } catch (IOException e) {
            // The command has gone, and the application's stderr is not the place.
        }
    }

    /** Returns null once the agent has left. */
    public @Nullable News receiveNews() throws IOException {
        try {
            return new News(Kind.valueOf(in.readUTF()), in.readUTF());
        } catch (EOFException e) {
            return null;
        }
    }

    public void askToStop() throws IOException {
        channel.shutdownOutput();
    }

    public void awaitStop() {
        try {
            in.read();
        } catch (IOException e) {
            // A broken link ends the recording too.
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** Not through a stream, which on JDK 17 waits for a read in progress. */
    private synchronized void send(List<String> words) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (String word : words) {
            out.writeUTF(word);
        }
        // The application's thread may bring a warning, and its interrupt would close the channel.
        boolean interrupted = Thread.interrupted();
        try {
            channel.write(ByteBuffer.wrap(bytes.toByteArray()));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
