package dev.rocprofsys.agent.operation;

import dev.rocprofsys.core.buffer.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Names requests. Clients choose their methods and paths, so there is a limit to what either can add. */
final class Endpoints {
    static final int MAX_ENDPOINTS = 500;

    /** What a server answers to a path that it does not have, depending on whether a login guards it. */
    private static final Set<Integer> REFUSALS = Set.of(401, 403, 404);

    private static final String OTHER_PATH = "[other]";
    private static final String OTHER_METHOD = "OTHER";
    private static final Set<String> METHODS =
            Set.of("GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS", "TRACE", "CONNECT", "QUERY");

    private final Names names;
    private final PathTemplates templates = new PathTemplates();
    private final Map<String, Map<String, Endpoint>> byMethodAndPath = new HashMap<>();
    private final AtomicInteger size = new AtomicInteger();

    Endpoints(Names names) {
        this.names = names;
        for (String method : METHODS) {
            byMethodAndPath.put(method, new ConcurrentHashMap<>());
        }
        byMethodAndPath.put(OTHER_METHOD, new ConcurrentHashMap<>());
    }

    Endpoint of(Exchange exchange) {
        String method = METHODS.contains(exchange.method) ? exchange.method : OTHER_METHOD;
        Map<String, Endpoint> byPath = Objects.requireNonNull(byMethodAndPath.get(method));
        // A scanner that tries paths at random must leave room for those that exist.
        boolean exists = exchange.status < 400 || !REFUSALS.contains(exchange.status);
        String path = exchange.route != null ? exchange.route : templates.of(exchange.target, exists);
        Endpoint known = path == null ? null : byPath.get(path);
        if (known != null) {
            return known;
        }
        // Routes are the program's own, so paths cannot take all of their room.
        int room = exchange.route != null ? 2 * MAX_ENDPOINTS : exists ? MAX_ENDPOINTS : MAX_ENDPOINTS / 5;
        path = path != null && size.get() < room ? path : OTHER_PATH;
        known = byPath.get(path);
        if (known == null && byPath.putIfAbsent(path, new Endpoint(names.of(method + " " + path))) == null) {
            size.incrementAndGet();
        }
        return Objects.requireNonNull(byPath.get(path));
    }

    List<Endpoint> all() {
        List<Endpoint> all = new ArrayList<>();
        for (Map<String, Endpoint> byPath : byMethodAndPath.values()) {
            all.addAll(byPath.values());
        }
        return all;
    }
}
