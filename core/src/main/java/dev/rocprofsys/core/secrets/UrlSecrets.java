package dev.rocprofsys.core.secrets;

/**
 * Masks the user part and the query values of each URL in a text, and nothing else. Names go through this, since thread
 * pools and HTTP clients put addresses in them. It runs for every new name, so it has no regular expression.
 */
public final class UrlSecrets {
    private static final String AFTER_SCHEME = "://";
    private static final String ORACLE = "jdbc:oracle:";

    private UrlSecrets() {}

    public static String mask(String text) {
        boolean mayBeUrl = text.indexOf(':') >= 0 || text.indexOf('?') >= 0;
        if (!mayBeUrl || (text.indexOf('@') < 0 && text.indexOf('=') < 0)) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int start = 0;
        for (int end = 0; end <= text.length(); end++) {
            if (end == text.length() || Character.isWhitespace(text.charAt(end))) {
                masked.append(maskJdbcProperties(maskParameters(maskUsers(text.substring(start, end)))));
                masked.append(text, end, Math.min(end + 1, text.length()));
                start = end + 1;
            }
        }
        return masked.toString();
    }

    /** One word may hold several URLs, as a list of servers does. */
    private static String maskUsers(String word) {
        StringBuilder masked = new StringBuilder();
        int start = 0;
        for (int scheme = word.indexOf(AFTER_SCHEME); scheme >= 0; scheme = word.indexOf(AFTER_SCHEME, start)) {
            String before = word.substring(start, scheme);
            masked.append(start == 0 ? maskOracleUser(before) : maskUser(before, isWeb(word, start)))
                    .append(AFTER_SCHEME);
            start = scheme + AFTER_SCHEME.length();
        }
        return masked + (start == 0 ? maskOracleUser(word) : maskUser(word.substring(start), isWeb(word, start)));
    }

    private static boolean isWeb(String word, int address) {
        return word.startsWith("http://", address - "http://".length())
                || word.startsWith("https://", address - "https://".length());
    }

    /** Takes what follows a URL's {@code ://}. */
    private static String maskUser(String address, boolean isWeb) {
        int hostEnd = indexOfAny(address, "/?#;", 0);
        // People leave slashes in passwords unescaped. A colon that no port follows gives such a password away.
        // Digits may begin a password too, unless a parameter follows them, or a path on the web, which may hold an @.
        String host = address.substring(0, hostEnd);
        String ends = isWeb || host.indexOf(':') < 0 ? "/=" : "=";
        int limit = hasPassword(host) ? address.length() : indexOfAny(address, ends, hostEnd);
        int userEnd = address.lastIndexOf('@', limit);
        return userEnd < 0 ? address : Secrets.MASK + address.substring(userEnd);
    }

    private static boolean hasPassword(String host) {
        int colon = host.lastIndexOf(':');
        if (colon < 0 || host.endsWith("]")) {
            return false;
        }
        for (int i = colon + 1; i < host.length(); i++) {
            if (!Character.isDigit(host.charAt(i))) {
                return true;
            }
        }
        return colon + 1 == host.length();
    }

    /** Oracle's URLs have no {@code ://} before the user: {@code jdbc:oracle:thin:scott/tiger@db}. */
    private static String maskOracleUser(String word) {
        int scheme = word.indexOf(ORACLE);
        int user = scheme < 0 ? 0 : word.indexOf(':', scheme + ORACLE.length()) + 1;
        int userEnd = word.lastIndexOf('@');
        return user > 0 && userEnd > user ? word.substring(0, user) + Secrets.MASK + word.substring(userEnd) : word;
    }

    /** A full URL may also have parameters after {@code ;} or {@code #}, as those of JDBC and OAuth do. */
    private static String maskParameters(String word) {
        int scheme = word.contains("jdbc:") ? word.indexOf("jdbc:") : word.indexOf(AFTER_SCHEME);
        int query = Math.min(indexOfAny(word, "?", 0), scheme < 0 ? word.length() : indexOfAny(word, ";#", scheme));
        // Without a path or a scheme, only a telling key shows that "a?b=c" is a URL.
        boolean isUrl = indexOfAny(word, "/:", 0) < query;
        StringBuilder masked = new StringBuilder().append(word, 0, query);
        for (int start = query, end; start < word.length(); start = end) {
            end = indexOfAny(word, word.charAt(query) == ';' ? ";" : "&", start + 1);
            String parameter = word.substring(start, end);
            int value = parameter.indexOf('=') + 1;
            boolean secret = value > 0 && (isUrl || Secrets.isSecretKey(parameter.substring(1, value - 1)));
            masked.append(secret ? parameter.substring(0, value) + Secrets.MASK : parameter);
        }
        return masked.toString();
    }

    /** Some drivers take a list in place of the host or the path: {@code jdbc:mysql://(host=db,password=x)/shop}. */
    private static String maskJdbcProperties(String word) {
        int scheme = word.indexOf("jdbc:");
        if (scheme < 0) {
            return word;
        }
        StringBuilder masked = new StringBuilder().append(word, 0, scheme);
        for (int start = scheme, end; start < word.length(); start = end) {
            end = indexOfAny(word, ",()", start + 1);
            String property = word.substring(start, end);
            int value = property.indexOf('=') + 1;
            boolean secret = value > 0
                    && !property.startsWith(Secrets.MASK, value)
                    && Secrets.isSecretKey(property.substring(0, value - 1));
            masked.append(secret ? property.substring(0, value) + Secrets.MASK : property);
        }
        return masked.toString();
    }

    /** Returns the text's length if it has none of the characters. */
    private static int indexOfAny(String text, String characters, int from) {
        int index = from;
        while (index < text.length() && characters.indexOf(text.charAt(index)) < 0) {
            index++;
        }
        return index;
    }
}
