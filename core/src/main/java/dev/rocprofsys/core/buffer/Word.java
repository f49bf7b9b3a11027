package dev.rocprofsys.core.buffer;

import dev.rocprofsys.core.event.Name;

/**
 * The layout of a buffer. Each record starts with a word that has its kind in the low bits. An event is followed by
 * its attributes, in the same chunk.
 *
 * <pre>
 * BEGIN, INSTANT  time    | category id and name id | text
 * END             time
 * COUNTER         time    | unit id and name id | text | value
 * AMEND           depth
 * FORK            time    | depth | arrow
 * CPU_TIME        the thread's, at the BEGIN or END that follows
 * LONG, DOUBLE,
 * BOOLEAN         key id  | text | value
 * TEXT            key id  | text | value id | text
 * ARROW_IN, _OUT          | arrow
 * FORKS, PROFILE_ONLY
 * </pre>
 *
 * Text is present only for an id of 0: its length, then four characters to a word.
 */
final class Word {
    static final int BEGIN = 0;
    static final int END = 1;
    static final int INSTANT = 2;
    static final int COUNTER = 3;
    static final int AMEND = 4;
    static final int FORK = 5;
    static final int CPU_TIME = 7;

    static final int LONG = 8;
    static final int DOUBLE = 9;
    static final int BOOLEAN = 10;
    static final int TEXT = 11;
    static final int ARROW_IN = 12;
    static final int ARROW_OUT = 13;
    static final int FORKS = 14;
    static final int PROFILE_ONLY = 15;

    static final int CHARS_PER_WORD = 4;

    private static final int KIND_BITS = 4;

    private Word() {}

    /** The 60 bits of payload hold 18 years of {@link System#nanoTime}. */
    static long of(int kind, long payload) {
        return payload << KIND_BITS | kind;
    }

    static long ids(Name qualifier, Name name) {
        return (long) qualifier.id() << Integer.SIZE | name.id();
    }

    static int kind(long word) {
        return (int) word & ((1 << KIND_BITS) - 1);
    }

    static long payload(long word) {
        return word >> KIND_BITS;
    }

    static boolean isAttribute(long word) {
        return kind(word) >= LONG;
    }

    static int textWords(Name name) {
        return name.isInterned() ? 0 : textWords(name.text());
    }

    static int textWords(String text) {
        return 1 + (textLength(text) + CHARS_PER_WORD - 1) / CHARS_PER_WORD;
    }

    static int textLength(String text) {
        return Math.min(text.length(), Name.MAX_LENGTH);
    }
}
