package dev.rocprofsys.core.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlSecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OkHttp https://me:x@host/ reader      | OkHttp https://***@host/ reader
            https://token@host                    | https://***@host
            postgres://me:a/b@c@db/shop           | postgres://***@db/shop
            mongodb://me:x@[::1]:27017/db         | mongodb://***@[::1]:27017/db
            amqp://a:x@one,amqp://b:y@two         | amqp://***@one,amqp://***@two
            GET /orders?id=7&sig=x=y&all took     | GET /orders?id=***&sig=***&all took
            login?password=x&page=2               | login?password=***&page=2
            https://host/done#access_token=x      | https://host/done#access_token=***
            jdbc:sqlserver://db;user=sa;pw=a&b    | jdbc:sqlserver://db;user=***;pw=***
            postgres://app:2024#Xy@db/shop        | postgres://***@db/shop
            postgres://app:2024/Xy@db/shop        | postgres://***@db/shop
            redis://db:6379/0?mail=a@b            | redis://db:6379/0?mail=***
            jdbc:mysql://(host=h,password=p)/db   | jdbc:mysql://(host=h,password=***)/db
            jdbc:teradata://h/PASSWORD=p,TMODE=a  | jdbc:teradata://h/PASSWORD=***,TMODE=a
            http://host:8080?mail=a@b             | http://host:8080?mail=***
            jdbc:h2:mem:shop;PASSWORD=x           | jdbc:h2:mem:shop;PASSWORD=***
            jdbc:oracle:thin:scott/tiger@//db/x   | jdbc:oracle:thin:***@//db/x
            """)
    void theUserAndTheQueryValuesAreMasked(String name, String masked) {
        assertThat(UrlSecrets.mask(name)).isEqualTo(masked);
        assertThat(UrlSecrets.mask(masked)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pass:1",
                "auth:login",
                "parse token: identifier",
                "build:app@v2",
                "pass=2",
                "token=EOF; key=a",
                "Worker@1a2b3c",
                "alice@example.com",
                "http://localhost:8080/users/@alice",
                "http://[::1]/@alice",
                "jdbc:oracle:thin:@db:1521",
                "SELECT * FROM a WHERE id=? AND b=?",
                "ready?n=1",
                "  a/b  = c\t"
            })
    void otherNamesStayWhole(String name) {
        assertThat(UrlSecrets.mask(name)).isEqualTo(name);
    }

    @Test
    void noTextIsAnError() {
        Random random = new Random(1);
        String[] pieces = {"://", "@", "?", "=", "&", ";", "#", ":", "/", " ", "a", "1", "jdbc:", "jdbc:oracle:", "]"};
        for (int round = 0; round < 50_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(9), 0, pieces.length).forEach(piece -> text.append(pieces[piece]));

            assertThat(UrlSecrets.mask(text + " s://me:hunter2@h/?k=hunter2")).endsWith(" s://***@h/?k=***");
        }
    }

    /** Quadratic time would take hours at this length. */
    @ParameterizedTest
    @ValueSource(strings = {"://", "a://b:c", "?a", "&", "/?a=", "@", " ", "jdbc:;"})
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void repetitiveTextIsMaskedToItsEnd(String piece) {
        assertThat(UrlSecrets.mask(piece.repeat(500_000) + " /?a=b").endsWith("a=***"))
                .isTrue();
    }
}
