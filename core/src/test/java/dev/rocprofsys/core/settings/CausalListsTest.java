package dev.rocprofsys.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CausalListsTest {
    @Test
    void speedupsKeepTheirOrderAndRepeats() {
        assertThat(CausalLists.speedups("0,0,10,20-32")).containsExactly(0, 0, 10, 20, 25, 30);
        assertThat(CausalLists.speedups(" 0 - 40 : 20; 100% ")).containsExactly(0, 20, 40, 100);
        assertThat(CausalLists.speedups("")).isEmpty();
    }

    @Test
    void badSpeedupsAreRefused() {
        for (String text : List.of("101", "-5", "30-10", "0-40:0", "0.2", "fast", "0-")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> CausalLists.speedups(text))
                    .withMessageContaining("from 0 to 100");
        }
    }

    @Test
    void regexesMayHoldCommasAndBars() {
        assertThat(CausalLists.regexes("'a{1,2}' \"b|c\"; d\t;"))
                .map(Pattern::pattern)
                .containsExactly("a{1,2}", "b|c", "d");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CausalLists.regexes("ok;(open"))
                .withMessageContaining("(open is no regular expression");
    }
}
