package dev.rocprofsys.example;

import java.util.Random;
import java.util.StringJoiner;

record Book(int number, String text) {
    private static final int VOCABULARY = 2_000;

    /** Makes up the same text in every run. As in a real language, a few words are very common. */
    static Book write(int number, int words) {
        Random random = new Random(number);
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < words; i++) {
            int word = (int) Math.pow(VOCABULARY, random.nextDouble());
            text.add(Integer.toString(word, Character.MAX_RADIX));
        }
        return new Book(number, text.toString());
    }

    String title() {
        return "volume " + number;
    }
}
