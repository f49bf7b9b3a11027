package dev.rocprofsys.core.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Masks what a list of words takes for a secret. That misses some secrets and hits some harmless text, so it is only for
 * arguments that the user has asked to store. Names go through {@link UrlSecrets} instead.
 */
public final class Secrets {
    public static final String MASK = "***";

    /** Text with none of these skips the patterns, which a typical program then never has to compile. */
    private static final String[] HINTS = {
        "pass",
        "pw",
        "login",
        "cookie",
        "signature",
        "secret",
        "token",
        "jwt",
        "credential",
        "key",
        "auth",
        "bearer",
        "@",
        "-u"
    };

    private Secrets() {}

    public static String mask(String text) {
        String masked = UrlSecrets.mask(text);
        if (!hasHint(text)) {
            return masked;
        }
        for (Pattern pattern : Patterns.IN_TEXT) {
            masked = pattern.matcher(masked).replaceAll("$1" + MASK);
        }
        return masked;
    }

    /** Masks SQL. No key need come before a password there, so every quoted value goes. */
    public static String maskStatement(String statement) {
        return mask(Patterns.LITERAL.matcher(statement).replaceAll("'" + MASK + "'"));
    }

    /** Masks a command, whose words may hold blanks. */
    public static List<String> mask(List<String> words) {
        List<String> masked = new ArrayList<>();
        String previous = "";
        for (String word : words) {
            masked.add(maskWord(previous, word));
            previous = word;
        }
        return masked;
    }

    /** Whether the value of a variable or an annotation with this name is a secret. */
    public static boolean isSecretKey(String key) {
        return hasHint(key) && Patterns.KEY_ALONE.matcher(key).find();
    }

    /** The same for a value that is a number, which is harmless under a key such as {@code token_count} or {@code pass}. */
    public static boolean isKeyOfSecretNumber(String key) {
        return hasHint(key) && Patterns.KEY_OF_NUMBER.matcher(key).find();
    }

    private static String maskWord(String previous, String word) {
        if (previous.startsWith("-") && !previous.contains("=") && !word.startsWith("--") && isSecretKey(previous)) {
            return MASK;
        }
        if ((previous.equals("-u") || previous.equals("--user")) && word.contains(":")) {
            return word.substring(0, word.indexOf(':') + 1) + MASK;
        }
        int equals = word.indexOf('=');
        boolean script = previous.startsWith("-") && previous.endsWith("c") && !word.startsWith("-");
        if (equals > 0 && !script && word.lastIndexOf(' ', equals) < 0 && isSecretKey(word.substring(0, equals))) {
            return mask(word.substring(0, equals)) + "=" + MASK;
        }
        return mask(word);
    }

    private static boolean hasHint(String text) {
        String lowerCase = text.toLowerCase(Locale.ROOT);
        for (String hint : HINTS) {
            if (lowerCase.contains(hint)) {
                return true;
            }
        }
        return false;
    }

    /** Every repetition is bounded or possessive, so that the time is linear in the text. */
    private static final class Patterns {
        private static final String KEY = "(?:(?:password|passwd|passphrase|secret|credential)[\\w.-]{0,40}+"
                + "|(?:token|jwt|(?:api|access|private|account|signing|license|encryption|master)[_.-]?key|authorization|cookie|signature)"
                + "(?:(?:[_.-]|(?-i:(?<=[a-z])(?=[A-Z])))[\\w.-]{1,80})?"
                + "|(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z]))|store|key|db|pg|ssh)(?:pass|pwd?|auth)|\\.(?:key|login))";

        private static final String QUOTED = "(?:\"(?:[^\"\\\\]++|\\\\.?){0,256}+\"?|'[^']*+'?)";

        /** A shell word: quoted and unquoted parts, with escapes. An unclosed quote runs to the end. */
        private static final String VALUE = "(?:" + QUOTED + "(?:" + QUOTED + "|\\\\.|[^\\s\"'\\\\,;&|}]++){0,256}+"
                + "|\\$\\([^)]*+\\)?|(?:[^\\s\\\\]++|\\\\.?){1,256}+)";

        /** An apostrophe within a word begins none. */
        static final Pattern LITERAL = compile("(?<![\\w\\\\])([\"'])(?:[^\"'\\\\]++|\\\\.?|\\1\\1|(?!\\1).)*+\\1?");

        static final Pattern KEY_ALONE = compile(KEY + "$");

        static final Pattern KEY_OF_NUMBER =
                compile("(?:password|passwd|passphrase|passcode|pwd|secret|token|api[_.-]?key)$");

        /** The first group is kept, and the rest of the match is the secret. */
        static final List<Pattern> IN_TEXT = List.of(
                compile("(" + KEY + "[\"']?\\s{0,8}[=:](?!:)\\s{0,8}(?:(?:bearer|basic|token) )?)" + VALUE),
                compile("((?<![\\w.-])-[\\w.-]{0,60}?" + KEY + "[\"']?\\s{1,8}+)(?!--)" + VALUE),
                compile("((?<!\\S)(?:-u|--user)[ =][\"'][^\\s:]{1,64}+:)[^\"']++"),
                compile("((?<!\\S)(?:-u|--user)[ =][^\\s:\"']{1,64}+:)" + VALUE),
                compile("((?-i:Bearer) )[\\w.~+/=-]{8,}+"),
                compile("((?<=[\\w/]):)(?!//|\\d{1,5}/)(?:(?!://)\\S){1,256}(?=@[\\w\\[])"));

        private static Pattern compile(String regex) {
            return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
        }
    }
}
