package dev.rocprofsys.agent.operation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathTemplatesTest {
    private final PathTemplates templates = new PathTemplates();

    @ParameterizedTest
    @CsvSource({
        "/, /",
        "*, /",
        "/api/v2/orders/, /api/v2/orders/",
        "/orders/7/items/1234, /orders/*/items/*",
        "/oauth2/authorizationCode, /oauth2/authorizationCode",
        "/index.html?user=ada#top, /index.html",
        "/search?q=/a/b, /search",
        "/cart;jsessionid=abcdef/items, /cart/items",
        "/users/ada@example.com, /users/*",
        "/files/550e8400-e29b-41d4-a716-446655440000, /files/*",
        "/commits/deadbeef, /commits/*",
        "/reset/xKqPzLmWvBnRtYuI, /reset/*",
        "/tags/a%20b, /tags/*",
        "http://ada:hush@example.com/orders?id=1, /orders",
        "http://ada:hush@example.com, /"
    })
    void keepsWordsAndNothingElse(String target, String expected) {
        assertThat(templates.of(target, true)).isEqualTo(expected);
    }

    @Test
    void namesInOnePlaceSoonBecomeOne() {
        Random random = new Random(1);
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < 10_000; i++) {
            seen.add(templates.of("/users/" + word(random) + "/orders", true));
        }
        assertThat(seen).hasSize(PathTemplates.MAX_SIBLINGS + 1).contains("/users/*/orders");
    }

    @Test
    void pathsThatDoNotExistLeaveRoomForThoseThatDo() {
        Random random = new Random(2);
        for (int i = 0; i < 10_000; i++) {
            templates.of("/" + word(random) + "/" + word(random), false);
        }
        assertThat(templates.of("/orders/latest", true)).isEqualTo("/orders/latest");
    }

    private static String word(Random random) {
        return random.ints(6, 'g', 'z').mapToObj(Character::toString).collect(Collectors.joining());
    }
}
