package dev.rocprofsys.core.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    private static final String SECRET = "hunter2";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "app --password hunter2 --verbose",
                "app --password=hunter2 input.txt",
                "app --db-password hunter2",
                "java -DadminPass=hunter2 -Dencryption.key=hunter2 Main",
                "java -Dfs.azure.account.key.acct.dfs.core.windows.net=hunter2 Main",
                "app --client-secret hunter2",
                "app --api-key hunter2",
                "java -Dapi.token=hunter2 Main",
                "java -Djavax.net.ssl.keyStorePassword=hunter2 Main",
                "java -Dspark.hadoop.fs.s3a.secret.key=hunter2 Main",
                "keytool -list -storepass hunter2",
                "env PGPASSWORD=hunter2 psql",
                "env MYSQL_PWD=hunter2 mysql",
                "env DB_PASS=hunter2 app",
                "env AWS_SECRET_ACCESS_KEY=hunter2 aws",
                "env GITHUB_TOKEN=hunter2 gh",
                "curl -u alice:hunter2 https://example.com",
                "curl --user=alice:hunter2 https://example.com",
                "curl https://example.com/?access_token=hunter2",
                "java -Djwt.key=hunter2 -Dsonar.login=hunter2 -Ddb.pw=hunter2 Main",
                "app alice:hunter2@host",
                "app jdbc:postgresql://db/shop?password=hunter2"
            })
    void onlyTheSecretOfACommandIsMasked(String command) {
        String expected = command.replace(SECRET, Secrets.MASK);

        assertThat(Secrets.mask(command)).isEqualTo(expected);
        assertThat(Secrets.mask(words(command))).isEqualTo(words(expected));
        assertThat(Secrets.mask(List.of("sh", "-c", command))).containsExactly("sh", "-c", expected);
        assertThat(Secrets.mask(expected)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "app --password 'open hunter2' && echo done",
                "app --password \"open hunter2\" && echo done",
                "app --password open\\ hunter2 && echo done",
                "app --password \"open\\\"hunter2\" && echo done",
                "app --password 'it'\\''s hunter2' && echo done",
                "app '--password' 'hunter2' && echo done",
                "app --password=$(echo hunter2) && echo done",
                "app --header 'Bearer hunter2hunter2' done",
                "git clone https://ghp_0123456789hunter2@example.com/done",
                "export TOKEN='hunter2'; echo done",
                "curl -H 'Authorization: Bearer hunter2' done",
                "curl -H 'Cookie: session=hunter2' done",
                "curl -H \"X-Api-Key: hunter2\" done",
                "curl -u 'alice:open hunter2' done",
                "curl -d '{\"user\": \"alice\", \"password\": \"hunter2\"}' done",
                "psql postgres://alice:p@hunter2@db/done",
                "psql postgres://alice:a/hunter2@db/done",
                "app jdbc:sqlserver://db;user=sa;password=hunter2 done"
            })
    void aScriptLosesItsSecretAndKeepsItsEnd(String script) {
        assertThat(Secrets.mask(List.of("bash", "-lc", script)).get(2))
                .doesNotContain(SECRET)
                .endsWith("done");
    }

    @Test
    void aWordIsMaskedWithItsBlanks() {
        assertThat(Secrets.mask(List.of("--password", "open sesame", "-Dsecret=open sesame", "file")))
                .containsExactly("--password", "***", "-Dsecret=***", "file");
    }

    /** Package registries hand out tokens of a thousand characters and more, for use in just such an address. */
    @ParameterizedTest
    @ValueSource(strings = {"--token %s", "TOKEN=%s", "https://%s@example.com/simple"})
    void aLongTokenIsMaskedWhole(String template) {
        assertThat(Secrets.mask(template.replace("%s", SECRET.repeat(200))))
                .isEqualTo(template.replace("%s", Secrets.MASK));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "llm --max-tokens=100 --tokenizer bpe",
                "app --bypass cache --passes=3 --compass north",
                "git log --author=alice@example.com",
                "git clone git@example.com:acme/repo.git",
                "curl http://localhost:8080/users/@alice",
                "ssh alice@example.com -p 22",
                "sort -u --key=2 names.txt",
                "app --primary-key id --keyspace shop",
                "app --no-password --verbose",
                "cat docs/password-policy.md",
                "java com.acme.TokenService::refresh"
            })
    void harmlessCommandsStayAsTheyAre(String command) {
        assertThat(Secrets.mask(command)).isEqualTo(command);
        assertThat(Secrets.mask(words(command))).isEqualTo(words(command));
    }

    @ParameterizedTest
    @CsvSource({
        "password, true",
        "DB_PASSWORD, true",
        "apiKey, true",
        "accessToken, true",
        "Authorization, true",
        "authorizationHeader, true",
        "apiKeyValue, true",
        "jwt, true",
        "TOKENS, false",
        "tokens, false",
        "author, false",
        "key, false",
        "passes, false",
        "rows, false"
    })
    void keysAreJudgedByTheirName(String key, boolean secret) {
        assertThat(Secrets.isSecretKey(key)).isEqualTo(secret);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            OPTIONS (user 'u', password "it's") AS x | OPTIONS (user '***', password '***') AS x
            IDENTIFIED BY 'a''b\\'c' AS x             | IDENTIFIED BY '***' AS x
            Ada's job, and Bob's                     | Ada's job, and Bob's
            """)
    void aStatementLosesItsQuotedValues(String statement, String masked) {
        assertThat(Secrets.maskStatement(statement)).isEqualTo(masked);
    }

    /** Quadratic time would take hours at this length, and recursion would overflow the stack. */
    @ParameterizedTest
    @ValueSource(strings = {"password", "password=", "token.", "-", " -", "a:", "a:@", "-u ", " ", "\\", "\"'"})
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void repetitiveTextIsMaskedToItsEnd(String piece) {
        String text = "--token " + piece.repeat(500_000 / piece.length()) + " x --password " + SECRET;

        assertThat(Secrets.mask(text).contains(SECRET)).isFalse();
    }

    private static List<String> words(String command) {
        return List.of(command.split(" "));
    }
}
