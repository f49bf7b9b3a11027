package dev.rocprofsys.applications;

import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** What the servers serve: pages of a hundred items, about 7 KB of JSON each. */
public final class Catalogue {
    private static final int ITEMS_PER_PAGE = 100;
    private static final JsonMapper JSON = new JsonMapper();

    /** One line of a page. */
    public record Item(int id, String name, double price, List<String> tags) {}

    private Catalogue() {}

    public static List<Item> page(int number) {
        return IntStream.range(number * ITEMS_PER_PAGE, (number + 1) * ITEMS_PER_PAGE)
                .mapToObj(id -> new Item(id, "item " + id, id * 0.25, List.of("new", "shelf " + id % 7)))
                .toList();
    }

    static byte[] json(String pageNumber) {
        return JSON.writeValueAsBytes(page(Integer.parseInt(pageNumber)));
    }
}
