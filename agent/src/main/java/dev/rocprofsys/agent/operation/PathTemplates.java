package dev.rocprofsys.agent.operation;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Turns a request's target into a path that many requests share. A segment becomes {@code *} if it looks like an id or
 * a token, or if too many others have come in its place, as users' names do.
 */
final class PathTemplates {
    static final int MAX_SIBLINGS = 64;

    private static final int MAX_NODES = 4096;
    private static final int MAX_SEGMENTS = 10;
    private static final int LONGEST_WORD = 40;
    private static final String ANY = "*";

    private static final class Node {
        final String path;
        final Map<String, Node> children = new ConcurrentHashMap<>();

        Node(String path) {
            this.path = path;
        }
    }

    private final Node root = new Node("");
    private final AtomicInteger nodes = new AtomicInteger();

    /** Returns null if there is no room for a new path. One that the server does not have gets a quarter of the room. */
    @Nullable
    String of(String target, boolean exists) {
        int end = indexOfAny("?#", target, 0, target.length());
        int slash = startOfPath(target, end);
        Node node = root;
        for (int depth = 0; node != null && slash < end && depth < MAX_SEGMENTS; depth++) {
            int next = indexOfAny("/", target, slash + 1, end);
            // A semicolon begins parameters, such as the session's id.
            int limit = indexOfAny(";", target, slash + 1, next);
            boolean variable = looksLikeId(target, slash + 1, limit);
            node = child(node, variable ? ANY : target.substring(slash + 1, limit), exists);
            slash = next;
        }
        return node == null ? null : node == root ? "/" : node.path;
    }

    private @Nullable Node child(Node parent, String segment, boolean exists) {
        Node child = parent.children.get(segment);
        if (child != null) {
            return child;
        }
        int share = exists ? 1 : 4;
        if (parent.children.size() >= MAX_SIBLINGS / share && !segment.equals(ANY)) {
            return exists ? child(parent, ANY, true) : null;
        }
        if (nodes.get() < MAX_NODES / share
                && parent.children.putIfAbsent(segment, new Node(parent.path + "/" + segment)) == null) {
            nodes.incrementAndGet();
        }
        return parent.children.get(segment);
    }

    /** A request to a proxy has a scheme and a host first, and perhaps a password. */
    private static int startOfPath(String target, int end) {
        int slash = indexOfAny("/", target, 0, end);
        return slash > 0 && target.startsWith("://", slash - 1) ? indexOfAny("/", target, slash + 2, end) : slash;
    }

    /** Words have few capitals, at most one digit, as in {@code v2} and {@code oauth2}, and no escapes. */
    private static boolean looksLikeId(String text, int from, int to) {
        int digits = 0;
        int capitals = 0;
        boolean hexadecimal = true;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits++;
            } else if (c >= 'A' && c <= 'Z') {
                capitals++;
            } else if ((c < 'a' || c > 'z') && c != '-' && c != '_' && c != '.') {
                return true;
            }
            hexadecimal &= Character.digit(c, 16) >= 0;
        }
        int length = to - from;
        return length > LONGEST_WORD
                || digits > 1
                || (digits == 1 && (length > 12 || capitals > 1 || Character.isDigit(text.charAt(from))))
                || (length >= 8 && (hexadecimal || 4 * capitals > length));
    }

    private static int indexOfAny(String characters, String text, int from, int to) {
        int index = from;
        while (index < to && characters.indexOf(text.charAt(index)) < 0) {
            index++;
        }
        return Math.min(index, to);
    }
}
