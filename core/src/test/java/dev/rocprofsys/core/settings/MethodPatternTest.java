package dev.rocprofsys.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MethodPatternTest {
    private final MethodPattern.ListType type = new MethodPattern.ListType();

    @ParameterizedTest
    @CsvSource({
        "com.acme.*, com.acme.Db, query, true",
        "com.acme.*, com.acme.deep.Db$Row, <init>, true",
        "com.acme.*, com.acmex.Db, query, false",
        "com.acme.Db, com.acme.Db, lambda$query$0, true",
        "com.acme.Db, com.acme.Db$Row, get, false",
        "com.acme.Db, comXacme.Db, query, false",
        "com.acme.Db$Row, com.acme.Db$Row, get, true",
        "com.acme.Db::query*, com.acme.Db, queryAll, true",
        "com.acme.Db :: query, com.acme.Db, query, true",
        "com.acme.Db::query, com.acme.Db, queryAll, false",
        "com.acme.Db::new, com.acme.Db, <init>, true",
        "/Db::q/, com.acme.Db, query, true",
        "/Db\\.query$/, com.acme.Db, query, true",
        "/^Db/, com.acme.Db, query, false"
    })
    void selects(String pattern, String className, String method, boolean expected) {
        assertThat(type.parse(pattern))
                .singleElement()
                .matches(parsed -> parsed.matches(className, method) == expected);
    }

    @Test
    void aRegularExpressionMayHoldTheSeparators() {
        assertThat(type.format(type.parse("a.B,, /x{1,2} y/ ;\r\n c.*"))).isEqualTo("a.B,/x{1,2} y/,c.*");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/open", "/(/", "a::", "a::b::c", "com/acme/Db", "Db::query()"})
    void aMistakeIsNamed(String pattern) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> type.parse(pattern))
                .withMessageContaining(pattern);
    }
}
